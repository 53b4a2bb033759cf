#include "pipeline/api/swatch.hpp"

#include <cmath>

#include "pipeline/api/ring_terms.hpp"
#include "pipeline/api/swatch.hpp"

namespace sunbake::pipeline {
namespace {

std::span<Rgba8> texels_of(Swatch& swatch) {
  return {reinterpret_cast<Rgba8*>(swatch.bytes.data()), swatch.size.area()};
}

/// The light of each byte.
const std::array<float, 256>& srgb_table() {
  static const auto table = [] {
    std::array<float, 256> light{};
    for (std::size_t code = 0; code < light.size(); ++code)
      light[code] = srgb_to_linear(code / full_scale);
    return light;
  }();
  return table;
}

}  // namespace

Swatch::Swatch(Size extent, bool is_float)
    : pixel(is_float ? PixelFormat::rgba16f : PixelFormat::rgba8),
      size(extent),
      bytes(byte_count(size, pixel)) {}

std::span<std::byte> Swatch::row(int y) {
  const std::size_t length = size.width * texel_bytes();
  return std::span(bytes).subspan(y * length, length);
}

std::span<const std::byte> Swatch::row(int y) const {
  const std::size_t length = size.width * texel_bytes();
  return std::span(bytes).subspan(y * length, length);
}

Swatch swatch_of(const EncodedRows& rows) {
  Swatch swatch(rows.size, traits_of(rows.pixel).is_float);
  if (rows.pixel == swatch.pixel) {
    std::ranges::copy(rows.bytes, swatch.bytes.begin());
  } else {
    decode_rows(rows, texels_of(swatch));
  }
  return swatch;
}

Swatch swatch_of(const Image& light, const Source& source, bool is_float) {
  if (!is_float) {
    Swatch swatch(light.size(), false);
    std::ranges::transform(light.values(), texels_of(swatch).begin(), [&](Rgba texel) {
      return to_bytes(typed_of(texel, source.alpha, source.colour_space));
    });
    return swatch;
  }
  std::vector<Rgba> stored(light.size().area());
  std::ranges::transform(light.values(), stored.begin(), [&](Rgba texel) {
    return typed_of(texel, source.alpha, ColourSpace::stored) * (1 / full_scale);
  });
  const TextureInfo info{
      .size = light.size(), .pixel = PixelFormat::rgba16f, .alpha = source.alpha};
  Bytes buffer;
  const Strip strip{.size = info.size, .unrounded = stored};
  return swatch_of({info.pixel, info.size, encode_strip(strip, info, buffer)});
}

void read_light(const Swatch& swatch, int y, const Source& source, std::span<Rgba> light) {
  const std::span<const std::byte> row = swatch.row(y);
  decode_rows({swatch.pixel, {swatch.size.width, 1}, row}, light);
  const bool is_encoded = source.colour_space == ColourSpace::srgb && !swatch.is_float();
  const std::array<float, 256>& srgb = srgb_table();
  for (std::size_t x = 0; x < light.size(); ++x) {
    Rgba& texel = light[x];
    if (source.alpha == AlphaMode::opaque) texel[alpha_channel] = 1;
    for (int c = 0; c < alpha_channel; ++c) {
      if (is_encoded) texel[c] = srgb[std::to_integer<int>(row[sizeof(Rgba8) * x + c])];
      if (source.alpha == AlphaMode::straight) texel[c] *= texel[alpha_channel];
    }
  }
}

Image light_in(const Swatch& swatch, const Source& source, Size resized) {
  const auto rows = [&](int y, std::span<Rgba> row) { read_light(swatch, y, source, row); };
  return box_filter(swatch.size, rows, resized);
}

Rgba8 to_bytes(Rgba typed) {
  Rgba8 bytes;
  for (int c = 0; c < 4; ++c)
    bytes[c] = static_cast<std::uint8_t>(std::lround(std::clamp(typed[c], 0.0F, full_scale)));
  return bytes;
}

}  // namespace sunbake::pipeline
