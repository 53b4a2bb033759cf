// Finding sources by pattern.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "pipeline/sources/name_index.hpp"
#include "sunbake/archive.hpp"

namespace sunbake::pipeline {

inline constexpr const char* any_folders = "**";

/// Matches every source below a folder.
inline constexpr const char* everything_below = "**/*";

/// Remembers what it lists, so that a thousand patterns cost little more than one.
class SourceFinder {
 public:
  explicit SourceFinder(std::vector<std::filesystem::path> skipped_folders = {})
      : skipped_folders_(std::move(skipped_folders)) {}

  /// The pictures and ring files below `folder` that match a shell pattern, in either case, sorted.
  /// Each starts with `folder`, which may be empty for the current one, or an archive, or a folder
  /// in one. `**` is any number of folders. Hidden names, the layers of the
  /// ring files found and the skipped folders are left out. Throws if a folder cannot be listed.
  std::vector<std::filesystem::path> find(const std::filesystem::path& folder,
                                          const std::filesystem::path& pattern);

  /// As find(), of archives.
  std::vector<std::filesystem::path> find_archives(const std::filesystem::path& folder,
                                                   const std::filesystem::path& pattern);

  /// An archive stands for the folders in it.
  const std::set<std::filesystem::path>& listed_folders() const { return listed_folders_; }

  /// The pictures in those folders whose extensions tell of a format that nothing here reads.
  const std::set<std::filesystem::path>& unread_pictures() const { return unread_pictures_; }

 private:
  enum class Depth { one, any };
  struct Listing {
    NameIndex sources;
    NameIndex folders;
    NameIndex archives;
  };
  struct Entries {
    std::filesystem::path top;
    std::set<std::filesystem::path> links;  ///< Those that have been followed.
    std::vector<std::filesystem::path> sources;
    std::vector<std::filesystem::path> folders;
    std::vector<std::filesystem::path> archives;
  };

  void match(const std::filesystem::path& folder, std::span<const std::filesystem::path> parts,
             NameIndex Listing::*kind, std::set<std::filesystem::path>& found);
  const Listing& listing_of(const std::filesystem::path& folder, Depth depth);
  void list(const std::filesystem::path& folder, Depth depth, Entries& entries);
  static bool enters(const std::filesystem::path& folder, Entries& entries);
  void list_members(const Archive& archive, const std::filesystem::path& folder, Depth depth,
                    Entries& entries);
  void add_file(const std::filesystem::path& file, Entries& entries);
  bool is_skipped(const std::filesystem::path& folder) const;

  std::vector<std::filesystem::path> skipped_folders_;
  std::map<std::pair<std::filesystem::path, Depth>, Listing> listings_;
  std::set<std::filesystem::path> listed_folders_;
  std::set<std::filesystem::path> unread_pictures_;
  std::vector<Archive> open_archives_;  ///< So that each is listed once.
};

/// A bake is no source, unless it is named.
std::vector<std::filesystem::path> without_bakes(std::vector<std::filesystem::path> files);

}  // namespace sunbake::pipeline
