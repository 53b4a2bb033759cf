// Waiting for other builds in an output folder.
#pragma once

#include <filesystem>

#include "formats/platform/folder_lock.hpp"
#include "sunbake/pipeline.hpp"

namespace sunbake::pipeline {

/// Returns once the folder is free, having made it if it is to be written. Throws Error if the run
/// is cancelled meanwhile.
platform::FolderLock wait_for_turn(const std::filesystem::path& place,
                                   platform::FolderLock::Access access, const RunOptions& options);

}  // namespace sunbake::pipeline
