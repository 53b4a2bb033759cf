#include "pipeline/sources/colour_key.hpp"

#include <algorithm>
#include <cmath>

#include "formats/image/border.hpp"

namespace sunbake::pipeline {
namespace {

bool has_colour(const Rgba& texel, const Rgba& colour) {
  constexpr float half_step = 0.5F / 255;
  for (int c = 0; c < alpha_channel; ++c) {
    if (std::abs(texel[c] - colour[c]) >= half_step) return false;
  }
  return true;
}

Rgba colour_of(const ColourKey& key, const Picture& picture) {
  Rgba colour = picture.image(0, 0);
  for (int c = 0; key.colour && c < alpha_channel; ++c) colour[c] = (*key.colour)[c] / 255.0F;
  return colour;
}

bool is_ground(const Rgba& colour, const Image& image) {
  int lead = 0;  // Over the other colours.
  for_each_border_texel(image,
                        [&](const Rgba& texel) { lead += has_colour(texel, colour) ? 1 : -1; });
  return lead > 0;
}

/// Nothing is ever blended with a key, so what lies beside it is seldom near its colour.
bool has_hard_outline(const Rgba& colour, const Image& image) {
  constexpr float near = 0.4F;
  int outline = 0;
  int blended = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 1; x < image.width(); ++x) {
      if (has_colour(image(x - 1, y), colour) == has_colour(image(x, y), colour)) continue;
      const Rgba step = image(x, y) - image(x - 1, y);
      ++outline;
      blended += std::max({std::abs(step[0]), std::abs(step[1]), std::abs(step[2])}) < near ? 1 : 0;
    }
  }
  return 8 * blended < outline;
}

}  // namespace

ColourKey spelt_out(const ColourKey& key, const Picture& picture) {
  if (key.colour) return key;
  const auto byte = [&](int c) {
    return static_cast<std::uint8_t>(
        std::lround(255 * std::clamp(picture.image(0, 0)[c], 0.0F, 1.0F)));
  };
  return {std::array{byte(0), byte(1), byte(2)}};
}

bool holds_key(const ColourKey& key, const Picture& picture) {
  return std::ranges::any_of(
      picture.image.values(),
      [colour = colour_of(key, picture)](const Rgba& texel) { return has_colour(texel, colour); });
}

bool apply_colour_key(const ColourKey& key, Picture& picture) {
  const Rgba colour = colour_of(key, picture);
  const auto is_key = [&](const Rgba& texel) { return has_colour(texel, colour); };
  if (std::ranges::none_of(picture.image.values(), is_key)) return false;

  if (detect_alpha(picture) == AlphaMode::opaque) {
    for (Rgba& texel : picture.image.values()) texel[alpha_channel] = 1;
    picture.alpha = DeclaredAlpha::straight;
  }
  // Black there would pass for a sprite that is added, whose outline darkens.
  Rgba visible;
  for (const Rgba& texel : picture.image.values()) {
    if (!is_key(texel)) visible = max(visible, texel);
  }
  visible[alpha_channel] = 0;
  std::ranges::replace_if(picture.image.values(), is_key, visible);
  return true;
}

std::optional<ColourKey> likely_key(const Picture& picture) {
  constexpr std::array<std::array<std::uint8_t, 3>, 4> usual_keys{
      {{255, 0, 255}, {0, 0, 255}, {0, 255, 255}, {0, 255, 0}}};
  for (const auto& key : usual_keys) {
    const Rgba colour = colour_of({key}, picture);
    if (is_ground(colour, picture.image) && detect_alpha(picture) == AlphaMode::opaque &&
        has_hard_outline(colour, picture.image))
      return ColourKey{key};
  }
  return std::nullopt;
}

}  // namespace sunbake::pipeline
