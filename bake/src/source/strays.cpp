#include "source/strays.hpp"

#include <optional>

#include "numeric/filters.hpp"
#include "numeric/pictures.hpp"
#include "source/storage_signs.hpp"

namespace sunbake::baking {
namespace {

/// Fewer colours are flat art, whose every texel is meant. More are too close to matter.
constexpr std::size_t smallest_palette = 6;
constexpr std::size_t largest_palette = 64;

/// The range of the texels in the block that holds one.
Rgba block_range(const Image& picture, int x, int y) {
  Rgba low = picture(x, y);
  Rgba high = low;
  for (int i = 0; i < square(dxt_block); ++i) {
    const Rgba& texel =
        picture.clamped(x - x % dxt_block + i % dxt_block, y - y % dxt_block + i / dxt_block);
    low = min(low, texel);
    high = max(high, texel);
  }
  return high - low;
}

/// A block has four colours, so a texel may be off by a third of its range. Some encoders also
/// leave pits, by giving one texel of a block the darkest of them.
Image strays_in_blocks(const Image& light) {
  const Image filled = min3x3(max3x3(light));
  return tabulate(light.size(), [&](int x, int y) {
    return block_range(light, x, y) * (1.0F / 3) + filled(x, y) - light(x, y);
  });
}

/// The picture's colours, if they are few.
std::optional<std::vector<Rgba>> palette_of(const Image& light) {
  std::vector<Rgba> palette;
  for (const Rgba& texel : light.values()) {
    if (std::ranges::find(palette, texel) == palette.end()) palette.push_back(texel);
    if (palette.size() > largest_palette) return std::nullopt;
  }
  return palette.size() < smallest_palette ? std::nullopt : std::optional(palette);
}

/// Dither may take a texel to the colour next to its own. Half of that is allowed here, since the
/// check also looks among the neighbours.
Image strays_in_palette(const Image& light, const std::vector<Rgba>& palette) {
  std::vector<float> nearest(palette.size(), 1);
  for (std::size_t i = 0; i < palette.size(); ++i) {
    for (const Rgba& other : palette) {
      if (other != palette[i]) nearest[i] = std::min(nearest[i], largest(abs(other - palette[i])));
    }
  }
  return tabulate(light.size(), [&](int x, int y) {
    return Rgba::all(nearest[std::ranges::find(palette, light(x, y)) - palette.begin()] / 2);
  });
}

}  // namespace

Image find_strays(const Source& source) {
  if (dxt_sign(stored_texels(source)) > least_dxt_sign) return strays_in_blocks(source.light);
  if (const auto palette = palette_of(source.light))
    return strays_in_palette(source.light, *palette);
  return {};
}

}  // namespace sunbake::baking
