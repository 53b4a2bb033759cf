#include "cli/artist/detail_picture.hpp"

#include <libdeflate.h>

#include <cmath>
#include <memory>

#include "cli/artist/typed_colour.hpp"

namespace sunbake::cli {
namespace {

constexpr int full_sample = 65535;
// Exactly 128 in eight bits, so that an editor which saves at that depth lays no veil.
constexpr int zero_sample = 128 * 257;
constexpr float sample_span = full_sample - zero_sample;

void append_big_endian(Bytes& bytes, std::uint32_t value, int count) {
  while (count-- > 0) bytes.push_back(static_cast<std::byte>(value >> (8 * count)));
}

void append_text(Bytes& bytes, std::string_view text) {
  for (const char letter : text) bytes.push_back(static_cast<std::byte>(letter));
}

void append_chunk(Bytes& png, std::string_view type, const Bytes& data) {
  append_big_endian(png, data.size(), 4);
  const std::size_t start = png.size();
  append_text(png, type);
  png.insert(png.end(), data.begin(), data.end());
  append_big_endian(png, libdeflate_crc32(0, &png[start], png.size() - start), 4);
}

Bytes compress(const Bytes& raw) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(6), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  Bytes packed(libdeflate_zlib_compress_bound(compressor.get(), raw.size()));
  packed.resize(libdeflate_zlib_compress(compressor.get(), raw.data(), raw.size(), packed.data(),
                                         packed.size()));
  return packed;
}

/// stb_image_write stops at eight bits, and OpenImageIO takes a quarter of a second to load.
Bytes png_of_16_bit_rows(Size size, int channels, const Bytes& rows) {
  Bytes header;
  append_big_endian(header, size.width, 4);
  append_big_endian(header, size.height, 4);
  append_big_endian(header, 16, 1);
  append_big_endian(header, channels == 4 ? 6 : 2, 1);  // colour type: RGBA or RGB
  append_big_endian(header, 0, 3);                      // deflate, row filters, not interlaced
  Bytes png;
  append_text(png, "\x89PNG\r\n\x1A\n");
  append_chunk(png, "IHDR", header);
  append_chunk(png, "IDAT", compress(rows));
  append_chunk(png, "IEND", {});
  return png;
}

}  // namespace

float detail_peak(const Image& detail, AlphaMode alpha) {
  const int channels = channel_count(alpha);
  float peak = 0;
  for (const Rgba& texel : detail.values()) {
    for (int c = 0; c < channels; ++c) peak = std::max(peak, std::abs(texel[c]));
  }
  return peak;
}

Bytes encode_detail(const Image& detail, AlphaMode alpha, float white) {
  const int channels = channel_count(alpha);
  Bytes rows;
  rows.reserve(detail.size().area() * channels * 2 + detail.height());
  for (int y = 0; y < detail.height(); ++y) {
    rows.push_back(std::byte{0});  // no row filter
    for (const Rgba& texel : detail.row(y)) {
      for (int c = 0; c < channels; ++c) {
        append_big_endian(rows, zero_sample + std::lround(texel[c] / white * sample_span), 2);
      }
    }
  }
  return png_of_16_bit_rows(detail.size(), channels, rows);
}

Image decode_detail(Picture picture, AlphaMode alpha, float white) {
  const int channels =
      picture.alpha == DeclaredAlpha::none || picture.alpha == DeclaredAlpha::undefined
          ? 3
          : channel_count(alpha);
  for (Rgba& texel : picture.image.values()) {
    Rgba detail;
    for (int c = 0; c < channels; ++c) {
      detail[c] = (std::round(texel[c] * full_sample) - zero_sample) / sample_span * white;
      if (!std::isfinite(detail[c])) throw Error("the picture holds NaN or infinity");
    }
    texel = detail;
  }
  return std::move(picture.image);
}

}  // namespace sunbake::cli
