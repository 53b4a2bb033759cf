// Ring files: a model as TOML that a person can edit. See docs/reference/ring-files.md.
#pragma once

#include <filesystem>
#include <vector>

#include "pipeline/api/ring_terms.hpp"

namespace sunbake::pipeline {

inline constexpr int ring_file_version = 1;
inline constexpr int max_ring_file_stops = 16384;

/// Reads the file and the detail pictures that it names. Throws Error("FILE:LINE: cause").
Model read_ring_file(const std::filesystem::path& file);

/// The pictures that the file names, as paths that open as they are. Throws if it is not TOML.
std::vector<std::filesystem::path> ring_file_pictures(const std::filesystem::path& file);

}  // namespace sunbake::pipeline
