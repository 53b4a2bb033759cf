// What lies at a path, whether that is on the disk or leads into an archive.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "pipeline/api/files.hpp"
#include "sunbake/archive.hpp"

namespace sunbake::pipeline {

/// The archive on the disk that the path names, or leads into.
std::optional<std::filesystem::path> archive_at(const std::filesystem::path& path);

/// That archive, open. While it lives, the calls below and the readers need not list it again.
/// Throws Error if it is damaged.
std::optional<Archive> open_archive_at(const std::filesystem::path& path);

/// Likewise, but nothing if it is damaged: its members are then missing.
std::optional<Archive> intact_archive_at(const std::filesystem::path& path);

/// The file's name in the archive that it lies in.
std::string member_name(const std::filesystem::path& file, const std::filesystem::path& archive);

/// The whole names of the members below `folder`, which is an archive or lies in one.
std::span<const std::string> members_below(const Archive& archive,
                                           const std::filesystem::path& folder);

/// Whether the two lead to one file or folder. Two hard links do not, and some file systems give
/// one number to many files, so their names must agree too.
bool is_same_place(const std::filesystem::path& one, const std::filesystem::path& other);

/// Of a member, as it is packed. 0 for what cannot be reached.
std::uint64_t size_on_disk(const std::filesystem::path& file);

/// The archive that the file lies in, or else the file.
std::filesystem::path file_on_disk(const std::filesystem::path& file);

/// Throws as read_file() does.
std::string read_text(const std::filesystem::path& file);

/// At most `count` bytes, of a file on the disk. Empty if it cannot be read.
std::string start_of(const std::filesystem::path& file, std::size_t count);

}  // namespace sunbake::pipeline
