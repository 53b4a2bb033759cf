// What can be learnt of a ring file without reading its pictures. It throws if it is not TOML.
#pragma once

#include <filesystem>
#include <vector>

#include "pipeline/api/ring_document.hpp"

namespace sunbake::pipeline {

inline constexpr int ring_file_version = 1;

/// The detail pictures that it names, as paths that open as they are.
std::vector<std::filesystem::path> ring_file_pictures(const std::filesystem::path& file);

}  // namespace sunbake::pipeline
