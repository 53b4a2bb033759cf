// Content hashes: XXH3, 128 bits, as 32 hexadecimal digits.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "pipeline/api/files.hpp"

namespace sunbake::pipeline {

/// Of the files' bytes, end to end. What cannot be read as a plain file or an archive's member adds
/// nothing.
std::string hash_files(std::span<const std::filesystem::path> files);

}  // namespace sunbake::pipeline
