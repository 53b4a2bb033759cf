// Lets libzip work on our files, so that it opens no path of its own.
#pragma once

#include <zip.h>

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <span>

namespace sunbake::formats {

using ZipHandle = std::unique_ptr<zip_t, decltype(&zip_discard)>;

/// An archive, or the packed bytes of a member. It must stay where it is while libzip has it.
struct ZipSource {
  std::uint64_t size = 0;
  std::function<void(std::uint64_t offset, std::span<std::byte>)> read;
  std::function<void(std::uint64_t offset, std::span<const std::byte>)> write;
  zip_stat_t member{};  ///< What a member's bytes unpack to.

  /// For zip_file_add().
  zip_source_t* create();

  /// Null if it is no archive.
  ZipHandle open(int flags);

  /// Throws what `read` or `write` threw, which could not pass through C.
  void rethrow();

  zip_int64_t obey(zip_source_cmd_t command, void* data, zip_uint64_t length);

  std::uint64_t position = 0;
  std::exception_ptr failure;
};

}  // namespace sunbake::formats
