// What std::filesystem does not tell of a file, or cannot set. Links are followed.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <utility>

namespace sunbake::platform {

/// The volume and the file's number on it: the same for every name and link of one file. Some
/// file systems, such as ReFS and WebDAV, give it to other files too.
using FileIdentity = std::pair<std::uint64_t, std::uint64_t>;

/// Differs after a file is written or replaced, even if its time of last write is set back.
struct FileStatus {
  FileIdentity identity;
  std::uint64_t size = 0;
  std::chrono::nanoseconds changed_at{};

  bool operator==(const FileStatus&) const = default;
};

/// Nothing if the file cannot be reached.
std::optional<FileStatus> file_status(const std::filesystem::path& file);

/// Sets the time of last write to now, by the file system's clock, which may lag the program's.
void touch(const std::filesystem::path& file);

/// Sets the time of last write before that of any file in use.
void backdate(const std::filesystem::path& file);

}  // namespace sunbake::platform
