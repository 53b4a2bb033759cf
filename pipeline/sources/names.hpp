// What a path says of a source, and what the source's bakes are called.
#pragma once

#include <filesystem>

#include "formats/platform/paths.hpp"
#include "pipeline/api/files.hpp"

namespace sunbake::pipeline {

using platform::resolved;

/// With forward slashes. Unlike MinGW's generic_string(), it keeps the two that start a share.
std::string slashed(const std::filesystem::path& path);

/// Where a file of this name would be written: its folder resolved, but not a link that it is.
std::filesystem::path location_of(const std::filesystem::path& file);

/// texture_name(), behind the folders that lie between `folder` and the source. A member of
/// an archive keeps its whole path there, since that is how a game finds it.
std::filesystem::path mirrored_name(const std::filesystem::path& source,
                                    const std::filesystem::path& folder);

/// Whether Dolphin has marked it as one level of a texture whose mips differ on purpose.
bool is_arbitrary_mip(const std::filesystem::path& dump);

}  // namespace sunbake::pipeline
