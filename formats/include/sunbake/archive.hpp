// Zip archives, which games call pk3, pk4 and sdz, and the PAK of Quake, which is only read. Every
// Error is "PATH: cause".
//
// A path may lead into an archive, as "pak0.pk3/gfx/flare.tga" does. read_file(), read_picture()
// and read_texture() then read that member.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sunbake/files.hpp"

namespace sunbake {

/// The most that a zip holds without the Zip64 extension, which old games lack.
inline constexpr std::size_t max_archive_members = 65535;

/// Whether the extension, in either case, is zip, pk3, pk4, sdz or pak.
bool has_archive_extension(const std::filesystem::path& file);

/// The start of `path` that is an archive on the disk, if the rest leads into it.
std::optional<std::filesystem::path> archive_around(const std::filesystem::path& path);

/// An open archive. While one lives, paths into its file are read without listing it again.
/// Copies share it, and all of it is safe from several threads.
class Archive {
 public:
  /// Throws Error for a file that is no archive or is damaged,
  /// and for a member whose name would lead out of the folder that it is unpacked in.
  explicit Archive(const std::filesystem::path& file);

  /// The members that are files, sorted, with forward slashes. A name that the archive repeats
  /// stands for the last such member of a zip, and the first of a PAK.
  const std::vector<std::string>& names() const;

  const std::string& comment() const;

  /// Each throws Error if there is no such member; read() also if it is damaged or encrypted, and,
  /// before unpacking it, if it is larger than `max_size`.
  std::uint64_t size_of(const std::string& name) const;
  std::uint64_t packed_size_of(const std::string& name) const;
  Bytes read(const std::string& name, std::uint64_t max_size = max_picture_file_size) const;

  struct State;

 private:
  friend class ArchiveWriter;

  std::filesystem::path file_;
  std::shared_ptr<State> state_;
};

/// Writes an archive through an AtomicFile: without commit() nothing changes. Its bytes depend on
/// the members alone, not on their order or the time. They wait on the disk, not in memory.
class ArchiveWriter {
 public:
  explicit ArchiveWriter(const std::filesystem::path& file);
  ~ArchiveWriter();

  /// Safe from several threads. Throws Error for a name that Archive would refuse or that is taken,
  /// and past `max_archive_members` or 4 GiB in all.
  void add(const std::string& name, std::span<const std::byte> bytes);

  /// As add(), of a member as another archive has packed it.
  void copy(const Archive& from, const std::string& name);

  /// Call once, last. Games pass over the comment.
  void commit(std::string_view comment = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sunbake
