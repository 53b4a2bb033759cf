// Telling sunbake's own files from everybody else's.
#pragma once

#include <filesystem>
#include <optional>

#include "pipeline/records/bake_record.hpp"

namespace sunbake::pipeline {

/// Whether the file says that sunbake wrote it as this kind. False if it cannot be read.
bool is_own(const std::filesystem::path& file, Kind kind);

/// Nothing, if the file has none that can be read.
std::optional<BakeRecord> bake_record_of(const std::filesystem::path& file);

}  // namespace sunbake::pipeline
