// Reading files whole, and writing them whole or not at all. Every Error is "PATH: cause".
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "sunbake/image.hpp"

namespace sunbake {

using Bytes = std::vector<std::byte>;

/// Room for the largest source, uncompressed, as four floats a texel and with mips.
inline constexpr std::uint64_t max_picture_file_size = std::uint64_t{512} << 20;

/// Throws Error, before reading, for anything but a plain file of at most `max_size` bytes.
Bytes read_file(const std::filesystem::path& file, std::uint64_t max_size = max_picture_file_size);

/// Writes through an AtomicFile, or straight to a pipe or a device such as /dev/stdout.
void write_file(const std::filesystem::path& file, std::span<const std::byte> bytes);
void write_file(const std::filesystem::path& file, std::string_view text);

/// A file that appears, or replaces an older one, in one step at commit(). Until then its bytes
/// are in a hidden temporary file beside it, which the destructor removes. Nothing is flushed to
/// the disk: the promise covers a failed or killed process, not a power cut.
class AtomicFile {
 public:
  /// Makes the folders above `file` as needed. A link is replaced, and what it led to is left
  /// alone.
  explicit AtomicFile(const std::filesystem::path& file);
  ~AtomicFile();
  AtomicFile(AtomicFile&&) noexcept;
  AtomicFile& operator=(AtomicFile&&) noexcept;

  /// Claims the disk space for `size` bytes, so that a full disk shows before the work is done.
  void reserve(std::uint64_t size);

  /// Safe from several threads.
  void write_at(std::uint64_t offset, std::span<const std::byte> bytes);

  /// Call once, last.
  void commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Removes the temporary file of every AtomicFile in the process, and lets none be made afterwards.
/// For a signal handler (it is async-signal-safe), just before the process ends.
void remove_temporary_files() noexcept;

/// Removes the temporary files that killed processes left in `folder`, and none that are in use.
void remove_abandoned_files(const std::filesystem::path& folder);

}  // namespace sunbake
