// Dither does not compress, so the quickest settings are also about the smallest.
#include <libdeflate.h>

#include <cstdlib>
#include <memory>

#include "containers/layout.hpp"
#include "containers/png.hpp"

namespace {

constexpr int deflate_level = 1;
constexpr int subtract_left_filter = 1;

/// As stb wants it: the result is released with free(), and null means out of memory.
unsigned char* compress_for_stb(unsigned char* data, int size, int* compressed_size,
                                int /*level*/) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(deflate_level), libdeflate_free_compressor);
  if (!compressor) return nullptr;
  const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), size);
  auto* const out = static_cast<unsigned char*>(std::malloc(room));
  if (out != nullptr) {
    *compressed_size =
        static_cast<int>(libdeflate_zlib_compress(compressor.get(), data, size, out, room));
  }
  return out;
}

}  // namespace

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS compress_for_stb
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, size)
#include <stb_image_write.h>

namespace sunbake::formats {

Bytes encode_png(Bytes rgba, Size size, AlphaMode alpha) {
  // stb's setting is a global; this sets it once, safely from any thread.
  [[maybe_unused]] static const int filter = stbi_write_force_png_filter = subtract_left_filter;

  const bool opaque = alpha == AlphaMode::opaque;
  if (opaque) reorder(rgba, TexelOrder::rgb, rgba.data());
  int length = 0;
  const std::unique_ptr<void, decltype(&std::free)> file(
      stbi_write_png_to_mem(reinterpret_cast<const unsigned char*>(rgba.data()), 0, size.width,
                            size.height, opaque ? 3 : 4, &length),
      std::free);
  if (!file) throw std::bad_alloc();
  const auto* const first = static_cast<const std::byte*>(file.get());
  rgba.assign(first, first + length);
  return rgba;
}

}  // namespace sunbake::formats
