#include "cli/report/pictures.hpp"

#include <nlohmann/json.hpp>

#include "pipeline/api/ring_terms.hpp"
#include "pipeline/api/swatch.hpp"

namespace sunbake::cli {
namespace {

using namespace pipeline;

// Under separate alpha, colour is a sprite by itself if it is this bright, and this many times
// brighter than its border.
constexpr float least_sprite_light = 0.25F;
constexpr float least_sprite_contrast = 4;

float brightness(const Rgba& texel) {
  return std::max({texel[0], texel[1], texel[2]});
}

/// As straight alpha, which is all that a browser shows. Light that is only added gets as much
/// cover as it needs.
Rgba8 thumbnail_texel(Rgba light, const Source& source, bool added) {
  if (source.alpha == AlphaMode::separate && !added)
    light = Rgba(light[0], light[1], light[2], 1) * light[alpha_channel];
  Rgba typed = typed_of(light, AlphaMode::premultiplied, source.colour_space);
  const float cover = std::max(added ? 0 : typed[alpha_channel], brightness(typed));
  if (cover > 0 && cover < full_scale) typed = typed * (full_scale / cover);
  typed[alpha_channel] = cover;
  return to_bytes(typed);
}

}  // namespace

std::string png_url(const Bytes& png) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string url = "data:image/png;base64,";
  url.reserve(url.size() + (png.size() + 2) / 3 * 4);
  for (std::size_t i = 0; i < png.size(); i += 3) {
    const std::size_t count = std::min<std::size_t>(3, png.size() - i);
    unsigned bits = 0;
    for (std::size_t k = 0; k < count; ++k)
      bits |= std::to_integer<unsigned>(png[i + k]) << (16 - 8 * k);
    for (std::size_t k = 0; k < 4; ++k)
      url += k <= count ? digits[(bits >> (18 - 6 * k)) & 63] : '=';
  }
  return url;
}

Json picture_of(const Swatch& swatch, AlphaMode alpha) {
  const bool has_alpha = alpha != AlphaMode::opaque;
  const int depth = swatch.is_float() ? 2 : 1;
  Grid<Rgba8> planes({swatch.size.width, swatch.size.height * depth * (has_alpha ? 2 : 1)});
  auto out = planes.values().begin();
  const auto add_plane = [&](int byte, std::array<int, 3> channels) {
    for (std::size_t texel = 0; texel < swatch.size.area(); ++texel, ++out) {
      for (int c = 0; c < 3; ++c)
        (*out)[c] =
            static_cast<std::uint8_t>(swatch.bytes[(4 * texel + channels[c]) * depth + byte]);
    }
  };
  for (int byte = 0; byte < depth; ++byte) {
    add_plane(byte, {0, 1, 2});
    if (has_alpha) add_plane(byte, {alpha_channel, alpha_channel, alpha_channel});
  }
  return {{"url", png_url(encode_png(planes, AlphaMode::opaque))}, {"deep", swatch.is_float()}};
}

bool is_added(const Source& source) {
  if (source.alpha == AlphaMode::opaque) return source.wrap != Wrapping{Wrap::repeat, Wrap::repeat};
  if (source.alpha != AlphaMode::separate) return false;
  const float peak = brightness(std::ranges::max(source.light.values(), {}, brightness));
  return peak >= std::max(least_sprite_light, least_sprite_contrast * source.border_light);
}

bool is_dark(const Source& source) {
  if (source.alpha != AlphaMode::straight && source.alpha != AlphaMode::premultiplied) return false;
  double light = 0;
  double cover = 0;
  for (const Rgba& texel : source.light.values()) {
    light +=
        brightness(typed_of(texel, AlphaMode::premultiplied, source.colour_space)) / full_scale;
    cover += texel[alpha_channel];
  }
  return light < least_sprite_light * cover;
}

Bytes thumbnail_of(const Proof& proof, int side) {
  const Source& source = proof.findings.source;
  const Size size = with_longer_side(source.light.size(), side);
  const Swatch& level = *std::ranges::find_if(proof.preview.levels, [&](const Swatch& held) {
    return !held.empty() && longer_side(held.size) < 2 * side;
  });
  const bool added = is_added(source);
  Grid<Rgba8> pair({2 * side, side});
  int left = (side - size.width) / 2;
  for (const Image& half : {box_filter(source.light, size), light_in(level, source, size)}) {
    for (int y = 0; y < size.height; ++y) {
      std::ranges::transform(half.row(y), &pair(left, (side - size.height) / 2 + y),
                             [&](Rgba light) { return thumbnail_texel(light, source, added); });
    }
    left += side;
  }
  return encode_png(pair);
}

}  // namespace sunbake::cli
