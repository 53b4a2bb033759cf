#include "sunbake/pixels.hpp"

#include <cmath>
#include <stdexcept>

#include "io/bytes.hpp"
#include "pixels/bc7.hpp"
#include "pixels/half.hpp"

namespace sunbake {
namespace {

using namespace formats;

void assign(Rgba8& to, const Rgba8& from) {
  to = from;
}
void assign(Rgba& to, const Rgba& from) {
  to = from;
}

void assign(Rgba& to, const Rgba8& from) {
  for (int channel = 0; channel < 4; ++channel) to[channel] = from[channel] / 255.0F;
}

void assign(Rgba8& to, const Rgba& from) {
  for (int channel = 0; channel < 4; ++channel) {
    const float clipped = from[channel] > 0 ? std::min(from[channel], 1.0F) : 0;  // NaN gives 0
    to[channel] = static_cast<std::uint8_t>(std::lrint(clipped * 255));
  }
}

template <typename Texel>
void decode_blocks(const EncodedRows& rows, std::span<Texel> texels) {
  const auto [width, height] = rows.size;
  const std::byte* stored = rows.bytes.data();
  for (int top = 0; top < height; top += 4) {
    for (int left = 0; left < width; left += 4, stored += sizeof(bc7::Bits)) {
      const bc7::Texels block = bc7::decode(load<bc7::Bits>(stored));
      for (int y = 0; y < std::min(4, height - top); ++y) {
        const auto row = texels.subspan(static_cast<std::size_t>(top + y) * width + left);
        for (int x = 0; x < std::min(4, width - left); ++x) assign(row[x], block[4 * y + x]);
      }
    }
  }
}

template <typename Texel>
void decode(const EncodedRows& rows, std::span<Texel> texels) {
  if (texels.size() != rows.size.area() || rows.bytes.size() != byte_count(rows.size, rows.pixel)) {
    throw std::invalid_argument("decode_rows: the sizes do not agree");
  }
  if (rows.pixel == PixelFormat::bc7) return decode_blocks(rows, texels);
  const std::byte* const stored = rows.bytes.data();
  if (rows.pixel == PixelFormat::rgba8) {
    for (std::size_t at = 0; at < texels.size(); ++at) {
      assign(texels[at], load<Rgba8>(stored + at * sizeof(Rgba8)));
    }
  } else {
    for (std::size_t at = 0; at < texels.size(); ++at) {
      assign(texels[at], from_half(load<Half4>(stored + at * sizeof(Half4))));
    }
  }
}

}  // namespace

std::span<const std::byte> encode_strip(const Strip& strip, const TextureInfo& info,
                                        Bytes& buffer) {
  const bool rounded = info.pixel == PixelFormat::rgba8;
  if ((rounded ? strip.rounded.size() : strip.unrounded.size()) != strip.size.area()) {
    throw std::invalid_argument("encode_strip: the strip lacks the texels that this format needs");
  }
  if (rounded) return std::as_bytes(strip.rounded);

  const std::size_t length = byte_count(strip.size, info.pixel);
  if (buffer.size() < length) buffer.resize(length);
  std::byte* out = buffer.data();
  if (info.pixel == PixelFormat::bc7) {
    bc7::encode(strip, info, out);
  } else {
    for (const Rgba& texel : strip.unrounded) {
      store(out, to_half(texel));
      out += sizeof(Half4);
    }
  }
  return std::span(buffer).first(length);
}

EncodedRows rows_of(const Texture& texture, int level, int first_row, int row_count) {
  const PixelFormat pixel = texture.info.pixel;
  const std::span<const std::byte> bytes = texture.levels.at(level);
  const Size whole = level_size(texture.info.size, level);
  if (first_row < 0 || first_row > whole.height || row_count < 0 ||
      (pixel == PixelFormat::bc7 && first_row % 4 != 0) ||
      bytes.size() != byte_count(whole, pixel)) {
    throw std::invalid_argument("rows_of: the level has no such rows");
  }
  const Size size{whole.width, std::min(row_count, whole.height - first_row)};
  return {pixel, size,
          bytes.subspan(byte_count({whole.width, first_row}, pixel), byte_count(size, pixel))};
}

void decode_rows(const EncodedRows& rows, std::span<Rgba8> texels) {
  decode(rows, texels);
}
void decode_rows(const EncodedRows& rows, std::span<Rgba> texels) {
  decode(rows, texels);
}

}  // namespace sunbake
