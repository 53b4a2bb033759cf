// What a texture's name and folders say of whether it is an effect.
#pragma once

#include <filesystem>
#include <optional>

#include "pipeline/scan/effect_pixels.hpp"

namespace sunbake::pipeline {

/// The least that a picture of this name must look like an effect, to be taken for one. Nothing,
/// if the name rules it out. `has_base` is whether another picture has the name less its last word.
std::optional<Look> look_needed(const std::filesystem::path& name, bool has_base);

}  // namespace sunbake::pipeline
