#include "archives/zip_source.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace sunbake::formats {

zip_source_t* ZipSource::create() {
  const auto callback = [](void* self, void* data, zip_uint64_t length, zip_source_cmd_t command) {
    auto& source = *static_cast<ZipSource*>(self);
    try {
      return source.obey(command, data, length);
    } catch (...) {
      source.failure = std::current_exception();
      return zip_int64_t{-1};
    }
  };
  zip_source_t* const source = zip_source_function_create(callback, this, nullptr);
  if (source == nullptr) throw std::bad_alloc();
  return source;
}

ZipHandle ZipSource::open(int flags) {
  zip_source_t* const source = create();
  zip_error_t error;
  zip_error_init(&error);
  ZipHandle zip(zip_open_from_source(source, flags, &error), zip_discard);
  zip_error_fini(&error);
  if (!zip) zip_source_free(source);
  rethrow();
  return zip;
}

void ZipSource::rethrow() {
  if (failure) std::rethrow_exception(std::exchange(failure, nullptr));
}

zip_int64_t ZipSource::obey(zip_source_cmd_t command, void* data, zip_uint64_t length) {
  switch (command) {
    case ZIP_SOURCE_SUPPORTS:
      return write ? ZIP_SOURCE_SUPPORTS_WRITABLE : ZIP_SOURCE_SUPPORTS_SEEKABLE;
    case ZIP_SOURCE_STAT: {
      auto& stat = *static_cast<zip_stat_t*>(data);
      if (member.valid != 0) stat = member;
      if (member.valid == 0) stat.size = size;
      stat.valid |= ZIP_STAT_SIZE;
      return sizeof stat;
    }
    case ZIP_SOURCE_READ:
      length = std::min(length, size - position);
      if (length > 0) read(position, {static_cast<std::byte*>(data), length});
      position += length;
      return static_cast<zip_int64_t>(length);
    case ZIP_SOURCE_WRITE:
      write(position, {static_cast<const std::byte*>(data), length});
      position += length;
      size = std::max(size, position);
      return static_cast<zip_int64_t>(length);
    case ZIP_SOURCE_SEEK:
    case ZIP_SOURCE_SEEK_WRITE: {
      const zip_int64_t to = zip_source_seek_compute_offset(position, size, data, length, nullptr);
      if (to >= 0) position = to;
      return std::min<zip_int64_t>(to, 0);
    }
    case ZIP_SOURCE_TELL:
    case ZIP_SOURCE_TELL_WRITE:
      return static_cast<zip_int64_t>(position);
    case ZIP_SOURCE_OPEN:
    case ZIP_SOURCE_BEGIN_WRITE:
      position = 0;
      return 0;
    case ZIP_SOURCE_ERROR: {
      const std::array<int, 2> codes{ZIP_ER_INVAL, 0};
      std::memcpy(data, codes.data(), sizeof codes);
      return sizeof codes;
    }
    default:
      return 0;
  }
}

}  // namespace sunbake::formats
