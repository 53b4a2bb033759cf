#include "sheet/ink.hpp"

#include <numeric>
#include <span>

#include "formats/image/border.hpp"
#include "numeric/colour.hpp"
#include "numeric/filters.hpp"
#include "numeric/pictures.hpp"

namespace sunbake::baking {
namespace {

Rgba ground_of(const Image& light) {
  std::vector<std::array<float, 4>> border;
  for_each_border_texel(light, [&](const Rgba& texel) { border.push_back(texel.channels); });
  std::ranges::sort(border);
  Rgba ground;
  std::ptrdiff_t most = 0;
  for (auto first = border.begin(); first != border.end();) {
    const auto end = std::upper_bound(first, border.end(), *first);
    if (end - first > most) ground.channels = *first;
    most = std::max(most, end - first);
    first = end;
  }
  return ground;
}

}  // namespace

Ink ink_of(const Source& source, bool counts_alpha) {
  const bool linear = source.colour_space == ColourSpace::srgb;
  // A root is near enough to the sRGB curve, and keeps a glow's tail from vanishing.
  const auto seen = [&](Rgba texel) {
    for (int c = 0; linear && c < 3; ++c) texel[c] = std::sqrt(texel[c]);
    if (counts_alpha) return texel;
    return with_alpha(source.alpha == AlphaMode::separate ? texel * texel[alpha_channel] : texel,
                      0);
  };
  const Rgba ground = seen(ground_of(source.light));
  return tabulate(source.light.size(), [&](int x, int y) {
    const float distance = std::min(1.0F, largest(abs(seen(source.light(x, y)) - ground)));
    return static_cast<std::uint8_t>(static_cast<int>(distance * 510 + 1) / 2);
  });
}

bool Projection::parts_cleanly(int count) const {
  const int side = static_cast<int>(ink.size()) / count;
  const auto mean_of_strip = [&](int index) {
    const auto strip = std::span(ink).subspan(static_cast<std::size_t>(index % count) * side, side);
    return static_cast<double>(std::accumulate(strip.begin(), strip.end(), std::int64_t{0})) /
           side / length;
  };
  for (int i = 0; i < count; ++i) {
    const double cut = static_cast<double>(crossing[static_cast<std::size_t>(i) * side]) / length;
    if (!is_slight(cut, (mean_of_strip(i + count - 1) + mean_of_strip(i)) / 2)) return false;
  }
  return true;
}

Projections project(const Ink& ink, const Rect& part) {
  const auto [width, height] = part.size;
  using Sums = std::vector<std::int64_t>;
  Projections sums{{Sums(width), Sums(width), height}, {Sums(height), Sums(height), width}};
  for (int y = 0; y < height; ++y) {
    const auto row = ink.row(part.y + y).subspan(part.x, width);
    const auto above = ink.row(part.y + (y + height - 1) % height).subspan(part.x, width);
    std::uint8_t before = row.back();
    int total = 0;
    int crossing = 0;
    for (int x = 0; x < width; before = row[x++]) {
      sums.x.ink[x] += row[x];
      sums.x.crossing[x] += std::min(row[x], before);
      total += row[x];
      crossing += std::min(row[x], above[x]);
    }
    sums.y.ink[y] = total;
    sums.y.crossing[y] = crossing;
  }
  return sums;
}

}  // namespace sunbake::baking
