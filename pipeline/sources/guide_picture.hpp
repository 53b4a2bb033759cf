// Reading another upscaler's picture of a source.
#pragma once

#include <filesystem>

#include "pipeline/sources/load.hpp"

namespace sunbake::pipeline {

/// `is_flipped`: the source has been turned over. Throws Error, which names the guide.
void load_guide(const std::filesystem::path& file, bool is_flipped, LoadedSource& loaded);

}  // namespace sunbake::pipeline
