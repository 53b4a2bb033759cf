// The bakes that a build made, and that its manifest no longer names.
#pragma once

#include <filesystem>
#include <vector>

#include "pipeline/lock/lock_file.hpp"
#include "pipeline/manifest/manifest.hpp"

namespace sunbake::pipeline {

/// Each orphan's file, and after it those of its mips. A file that somebody has changed since it
/// was baked is theirs, and no orphan.
std::vector<std::vector<std::filesystem::path>> find_orphans(const Manifest& manifest,
                                                             const LockFile& lock_file);

}  // namespace sunbake::pipeline
