// Where a run's outputs go: a folder, or an archive that takes the old one's place at the end.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "sunbake/archive.hpp"
#include "sunbake/write.hpp"

namespace sunbake::pipeline {

/// Whether `-o` of this name makes an archive: it has the extension of one, and is no folder.
bool names_archive(const std::filesystem::path& output);

/// That of the lock file, and of the wait for other runs: an archive's is the one that it lies in.
std::filesystem::path folder_of(const std::filesystem::path& output);

/// Files are named from root() on. All but commit() is safe from several threads.
class Destination {
 public:
  /// An archive keeps those members of `earlier` that are neither written nor removed, as a folder
  /// does. Throws Error if it cannot be made there.
  Destination(std::filesystem::path root, std::optional<Archive> earlier);

  const std::filesystem::path& root() const { return root_; }
  bool is_archive() const { return archive_.has_value(); }

  TextureWriter writer_for(const std::filesystem::path& file, Container container,
                           const TextureInfo& info, const WriteOptions& options);
  void write(const std::filesystem::path& file, std::span<const std::byte> bytes);

  void remove(const std::filesystem::path& file);

  /// Calls `then` once what has been written can be read: at once, or in commit().
  void when_readable(std::function<void()> then);

  /// Call once, last. Without it, or if nothing would change, an archive stays as it was.
  void commit();

 private:
  std::filesystem::path root_;
  std::optional<Archive> earlier_;
  std::optional<ArchiveWriter> archive_;
  std::mutex mutex_;
  std::set<std::string> changed_;  ///< The members that are written or removed.
  std::vector<std::function<void()>> waiting_;
};

}  // namespace sunbake::pipeline
