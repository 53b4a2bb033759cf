#include "check/likeness.hpp"

#include "numeric/filters.hpp"
#include "numeric/pictures.hpp"
#include "numeric/tile.hpp"

namespace sunbake::baking {
namespace {

/// Enlarging softens single texels and straightens stair-steps, so this share of them may change.
constexpr float grain_allowance = 0.5F;

/// Strays seldom reach their limit, and mostly cancel when blurred. This share of it remains.
constexpr float stray_allowance = 0.125F;

/// At scale 2, Catmull-Rom leaves a lone texel a quarter lower, and standing out by half its
/// height.
constexpr float softening_allowance = 0.75F;

/// A line thinner than a texel stands above its texels, by up to this many times their height.
constexpr float crest_allowance = 1.5F;

/// A flat or faint picture has too little to compare with.
constexpr float least_contrast = 4 * byte_step;
constexpr float least_range = 0.25F;

/// How far the texels around each stand out from their neighbours. An even slope has no grain.
Image grain_of(Image picture) {
  const Image blurred = blur(picture, 1);
  std::ranges::transform(picture.values(), blurred.values(), picture.values().begin(),
                         [](const Rgba& own, const Rgba& around) { return abs(own - around); });
  return blur(picture, 1);
}

/// Of one tile: the squares of the differences that nothing explains.
ColourSum unexplained(const Source& source, const Terraces& terraces, const Image& strays,
                      const Image& drawn_back, const Rgba& bake_rounding, const Rect& tile) {
  const PaddedTile area(tile, 2, source.light.size(), source.wrap);
  const Image error =
      blur(area.gather([&](int x, int y) { return drawn_back(x, y) - source.light(x, y); }), 1);
  const Image grain = grain_of(area.crop(source.light));
  const Image straying = strays.empty() ? Image() : blur(area.crop(strays), 1);
  ColourSum squares;
  for (int y = area.top(); y < area.top() + tile.size.height; ++y) {
    for (int x = area.left(); x < area.left() + tile.size.width; ++x) {
      Rgba excess = abs(error(x, y)) - bake_rounding - grain(x, y) * grain_allowance;
      if (!straying.empty()) excess -= straying(x, y) * stray_allowance;
      if (largest(excess) > 0)
        squares += square(max(excess - terraces.slack(area.column(x), area.row(y)), {}));
    }
  }
  return squares;
}

struct Interval {
  Rgba low;
  Rgba high;

  Rgba distance_to(const Rgba& value) const { return max(max(low - value, value - high), {}); }
  Interval with(const Rgba& value) const { return {min(low, value), max(high, value)}; }
};

/// Of the texels within `distance` of one. Past an edge it takes in the far side too, since the
/// bake may be of a tile.
Interval range_around(const Image& picture, int x, int y, int distance) {
  Interval range{picture(x, y), picture(x, y)};
  for (int v = y - distance; v <= y + distance; ++v) {
    const auto row = picture.row(wrapped(v, picture.height(), Wrap::repeat));
    for (int u = x - distance; u <= x + distance; ++u)
      range = range.with(row[wrapped(u, picture.width(), Wrap::repeat)]);
  }
  return range;
}

/// What one texel of either picture has that the other lacks nearby.
float strangeness(const Source& whole, const Downsampled& bake, const Rgba& slack,
                  const Rgba& stray, int x, int y) {
  const Image& source = whole.light;
  const Interval within{bake.least(x, y), bake.greatest(x, y)};
  if (largest(max(within.high - source(x, y), source(x, y) - within.low) - slack) <= 0) return 0;
  const Interval near = range_around(source, x, y, 1);
  if (largest(max(near.distance_to(within.low), near.distance_to(within.high)) - slack) <= 0 &&
      largest(within.distance_to(source(x, y)) - slack) <= 0) {
    return 0;
  }
  // The source's texel may be an average, or a sample from anywhere in it; and a lone one comes out
  // softer, by a share of how far it still stands out.
  Rgba around;
  for (const int step : {-1, 1})
    around += bake.mean.clamped(x + step, y) + bake.mean.clamped(x, y + step);
  const Rgba missing = range_around(bake.mean, x, y, 1)
                           .with(within.low)
                           .with(within.high)
                           .distance_to(source(x, y)) -
                       abs(bake.mean(x, y) - around * 0.25F) * softening_allowance - stray;
  const Rgba added = near.distance_to(bake.mean(x, y));
  // A hard edge may lie within the outermost texels, with nothing past it to show its dark side.
  const bool outermost = std::min({x, y, source.width() - 1 - x, source.height() - 1 - y}) == 0;
  const Interval far = range_around(source, x, y, 2);
  const Rgba lowest = outermost ? far.low : within.low;
  Rgba speckle = max(far.distance_to(lowest), far.distance_to(within.high)) -
                 (far.high - far.low) * crest_allowance;
  const auto holds_texel = [&](const Cell& cell) {
    return x >= cell.x && x < cell.rect().right() && y >= cell.y && y < cell.rect().bottom();
  };
  if (whole.of_model ||
      (largest(speckle) > 0 && std::ranges::any_of(whole.drawn_cells, holds_texel)))
    speckle = {};
  // Above white, the eye judges by ratios.
  return std::max(0.0F, largest(max(max(missing, added), speckle) - slack)) /
         std::max(1.0F, largest(far.high));
}

}  // namespace

double unlikeness(const Source& source, const Terraces& terraces, const Image& strays,
                  const Image& drawn_back, const Rgba& steps) {
  const Image& light = source.light;
  const std::vector<Rect> tiles = tiles_of(light.size());
  std::vector<ColourSum> sums(tiles.size());
  parallel_for(static_cast<int>(tiles.size()), [&](int i) {
    sums[i] = unexplained(source, terraces, strays, drawn_back, steps * (byte_step / 2), tiles[i]);
  });
  ColourSum squares;
  for (const ColourSum& part : sums) squares += part;
  const float excess = sum(squares.over(static_cast<double>(light.size().area())));
  return std::sqrt(excess / std::max(variance(light), square(least_contrast)));
}

double checkerboard(const Downsampled& bake, const Rgba& steps) {
  const Rgba rounding = steps * (byte_step / 2);
  ColourSum depth;
  ColourSum light;
  Rgba peak;
  for (int y = 0; y < bake.mean.height(); ++y) {
    for (int x = 0; x < bake.mean.width(); ++x) {
      // A thin diagonal line gives its own texels a sign, but not those beside them.
      const Rgba beside = (bake.checker.clamped(x - 1, y) + bake.checker.clamped(x + 1, y) +
                           bake.checker.clamped(x, y - 1) + bake.checker.clamped(x, y + 1));
      const Rgba& own = bake.checker(x, y);
      depth += max(min(own, beside) - rounding, {}) + min(max(own, beside) + rounding, {});
      light += bake.mean(x, y);
      peak = max(peak, bake.mean(x, y));
    }
  }
  // A picture's saddles cancel each other, but for what its corners leave.
  const Rgba excess = abs(depth.over(1)) - peak * 0.25F;
  return std::max(0.0F, largest(divide(excess, max(light.over(1), Rgba::all(1)))));
}

Patch worst_patch(const Source& source, const Terraces& terraces, const Image& strays,
                  const Downsampled& bake, const Rgba& steps) {
  const Rgba bake_rounding = (steps + Rgba::all(1)) * (byte_step / 2);
  const Size size = source.light.size();
  const Grid<float> errors =
      blur(tabulate(size,
                    [&](int x, int y) {
                      return strangeness(source, bake, terraces.slack(x, y) + bake_rounding,
                                         strays.empty() ? Rgba{} : strays(x, y), x, y);
                    }),
           1);
  Interval whole{source.light(0, 0), source.light(0, 0)};
  for (const Rgba& texel : source.light.values()) whole = whole.with(texel);

  const auto worst = std::ranges::max_element(errors.values());
  const auto index = static_cast<int>(worst - errors.values().begin());
  return {*worst / std::clamp(largest(whole.high - whole.low), least_range, 1.0F),
          {index % size.width, index / size.width, {1, 1}}};
}

}  // namespace sunbake::baking
