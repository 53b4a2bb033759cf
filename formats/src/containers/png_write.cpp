// The encoders write a header, the rows and an end mark. Our own chunks are put between those.
#include <png.h>

#include <csetjmp>
#include <cstdlib>
#include <memory>

#include "containers/layout.hpp"
#include "containers/png.hpp"
#include "containers/png_chunks.hpp"
#include "containers/trailer.hpp"

namespace sunbake::formats {
namespace {

/// As stb_image_write asks: from malloc(), or null. Dither does not compress, so the quickest level
/// is also about the smallest.
unsigned char* deflate_for_stb(const unsigned char* rows, int size, int* packed_size,
                               int /*level*/) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  if (!compressor) return nullptr;
  const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), size);
  auto* const packed = static_cast<unsigned char*>(std::malloc(room));
  if (packed == nullptr) return nullptr;
  *packed_size =
      static_cast<int>(libdeflate_zlib_compress(compressor.get(), rows, size, packed, room));
  return packed;
}

}  // namespace
}  // namespace sunbake::formats

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS sunbake::formats::deflate_for_stb
#define STBIW_CRC32(bytes, size) libdeflate_crc32(0, bytes, size)
#include <stb_image_write.h>

namespace sunbake::formats {
namespace {

/// Private, and marked unsafe to copy: a program that changes the picture must drop it.
constexpr std::string_view record_chunk = "suNB";

Bytes with_own_chunks(std::span<const std::byte> plain, const TextureInfo& info,
                      const WriteOptions& options) {
  constexpr std::size_t header_end = png_signature_size + png_chunk_framing + 13;
  Bytes file(plain.begin(), plain.begin() + header_end);
  if (info.colour_space == ColourSpace::srgb) {
    append_chunk(file, "tEXt", bytes_of(png_srgb_note));
    const auto names_a_curve = [](const Chunk& chunk) {
      return chunk.name == "sRGB" || chunk.name == "iCCP" || chunk.name == "gAMA";
    };
    if (std::ranges::none_of(options.chunks, names_a_curve))
      append_chunk(file, "sRGB", std::array{std::byte{0}});  // the perceptual intent
  }
  for (const auto& [name, data] : options.chunks) append_chunk(file, name, data);

  const Bytes trailer = make_trailer(info.record);
  file.reserve(file.size() + plain.size() + trailer.size());
  file.insert(file.end(), plain.begin() + header_end, plain.end() - png_chunk_framing);
  if (!trailer.empty()) append_chunk(file, record_chunk, trailer);
  append_chunk(file, "IEND", {});
  return file;
}

Bytes encode_bytes(std::span<const std::byte> rgba, TexelOrder order, const TextureInfo& info,
                   const WriteOptions& options) {
  // Left to itself, it tries all five filters on every row.
  [[maybe_unused]] static const int subtract_left = stbi_write_force_png_filter = 1;
  Bytes narrowed;
  if (order != TexelOrder::rgba) append_reordered(narrowed, rgba, order);
  int size = 0;
  const std::unique_ptr<unsigned char, decltype(&std::free)> plain(
      stbi_write_png_to_mem(
          reinterpret_cast<const unsigned char*>(narrowed.empty() ? rgba.data() : narrowed.data()),
          0, info.size.width, info.size.height, static_cast<int>(texel_bytes(order)), &size),
      std::free);
  if (!plain) throw std::bad_alloc();
  narrowed = Bytes();
  return with_own_chunks(std::as_bytes(std::span(plain.get(), size)), info, options);
}

/// The channels of `order`, big-endian. Grey is taken from green.
void narrow_words(std::span<const std::byte> rgba, TexelOrder order, std::byte* out) {
  const bool is_grey = texel_bytes(order) < 3;
  for (std::size_t at = 0; at < rgba.size(); at += 2) {
    const std::size_t channel = at / 2 % 4;
    if (channel == alpha_channel ? !has_alpha(order) : is_grey && channel != 1) continue;
    *out++ = rgba[at + 1];
    *out++ = rgba[at];
  }
}

Bytes encode_words(std::span<const std::byte> rgba, TexelOrder order, Size size) {
  const std::size_t rgba_row = sizeof(Rgba16) * size.width;
  Bytes row(rgba_row);
  // All its room is there from the start, since an exception must not pass through libpng.
  Bytes file;
  file.reserve(rgba.size() + rgba.size() / 64 + 2 * size.height + 1024);
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop header = png_create_info_struct(png);
  if (header == nullptr || setjmp(png_jmpbuf(png)) != 0) {
    png_destroy_write_struct(&png, &header);
    throw std::bad_alloc();
  }
  const auto take = [](png_structp writer, png_bytep bytes, std::size_t count) {
    append(*static_cast<Bytes*>(png_get_io_ptr(writer)), std::as_bytes(std::span(bytes, count)));
  };
  png_set_write_fn(png, &file, take, [](png_structp) {});
  png_set_IHDR(png, header, size.width, size.height, 16,
               (texel_bytes(order) < 3 ? 0 : PNG_COLOR_MASK_COLOR) |
                   (has_alpha(order) ? PNG_COLOR_MASK_ALPHA : 0),
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_SUB);
  png_set_compression_level(png, 3);
  png_write_info(png, header);
  for (int y = 0; y < size.height; ++y) {
    narrow_words(rgba.subspan(y * rgba_row, rgba_row), order, row.data());
    png_write_row(png, reinterpret_cast<png_const_bytep>(row.data()));
  }
  png_write_end(png, nullptr);
  png_destroy_write_struct(&png, &header);
  return file;
}

}  // namespace

Bytes encode_png_rows(std::span<const std::byte> texels, const TextureInfo& info,
                      const WriteOptions& options) {
  const TexelOrder order =
      choose_order(options, info.alpha,
                   {TexelOrder::rgb, TexelOrder::rgba, TexelOrder::grey, TexelOrder::grey_alpha});
  if (info.pixel == PixelFormat::rgba8) return encode_bytes(texels, order, info, options);
  return with_own_chunks(encode_words(texels, order, info.size), info, options);
}

Bytes encode_png_texture(const Texture& texture, const WriteOptions& options) {
  return encode_png_rows(texture.levels[0], texture.info, options);
}

}  // namespace sunbake::formats
