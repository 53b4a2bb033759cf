#include "pipeline/sources/colour_key.hpp"

#include <algorithm>
#include <cmath>

namespace sunbake::pipeline {
namespace {

bool has_colour(const Rgba& texel, const Rgba& colour) {
  constexpr float half_step = 0.5F / 255;
  for (int c = 0; c < alpha_channel; ++c) {
    if (std::abs(texel[c] - colour[c]) >= half_step) return false;
  }
  return true;
}

}  // namespace

bool apply_colour_key(const ColourKey& key, Picture& picture) {
  Rgba colour = picture.image(0, 0);
  for (int c = 0; key.colour && c < alpha_channel; ++c) colour[c] = (*key.colour)[c] / 255.0F;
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

bool looks_keyed(const Picture& picture) {
  const Image& image = picture.image;
  int lead = 0;  // Of magenta over the other colours.
  const auto count = [&](int x, int y) { lead += has_colour(image(x, y), {1, 0, 1, 1}) ? 1 : -1; };
  for (int x = 0; x < image.width(); ++x) {
    for (const int y : {0, image.height() - 1}) count(x, y);
  }
  for (int y = 0; y < image.height(); ++y) {
    for (const int x : {0, image.width() - 1}) count(x, y);
  }
  return lead > 0 && detect_alpha(picture) == AlphaMode::opaque;
}

}  // namespace sunbake::pipeline
