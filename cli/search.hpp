// Finding sources by pattern.
#pragma once

#include <filesystem>
#include <vector>

namespace sunbake::cli {

/// Matches every source below a folder.
inline constexpr const char* everything_below = "**/*";

/// Whether the text holds *, ? or [.
bool has_wildcard(const std::filesystem::path& pattern);

struct Search {
  std::vector<std::filesystem::path> sources;  ///< Sorted; each starts with the folder searched.
  std::vector<std::filesystem::path> folders;  ///< Those that were listed.
};

/// The pictures and ring files below `folder` that match a shell pattern, in either case. `**` is
/// any number of folders, and follows no links. Hidden names, the layers of the ring files found
/// and `skipped_folders` are left out. Throws if a folder cannot be listed.
Search find_sources(const std::filesystem::path& folder, const std::filesystem::path& pattern,
                    const std::vector<std::filesystem::path>& skipped_folders);

}  // namespace sunbake::cli
