#include "detail/learned/features.hpp"

#include <bit>

#include "numeric/filters.hpp"
#include "numeric/pictures.hpp"

namespace sunbake::baking {
namespace {

/// Far below anything visible, and far above the floats' own errors.
constexpr float least_contrast = byte_step / 256;

/// A correction on one colour axis is no larger than this many times that axis's own contrast.
constexpr float most_borrowed_contrast = 8;

/// Leaves small values nearly alone, and keeps all within 4.
Rgba squashed(const Rgba& values) {
  return values / (Rgba::all(1) + abs(values) * 0.25F);
}

/// The logarithm to base 16, with straight lines between the powers of two, and kept within 2.
float rough_log(float value) {
  const int above_one = std::bit_cast<std::int32_t>(value) - std::bit_cast<std::int32_t>(1.0F);
  return std::clamp(static_cast<float>(above_one) * 0x1p-25F, -2.0F, 2.0F);
}

/// 1 where a value has no room left before it clips, and 0 where it has far more than it needs.
float crampedness(float room, float contrast) {
  return 4 * contrast / (4 * contrast + std::max(room, 0.0F));
}

/// -1 inside a block, 0 on its sides and 1 in its corners.
float block_pattern(int x, int y, int block) {
  const auto on_side = [&](int position) { return (position + 1) % block < 2 ? 1.0F : 0.0F; };
  return on_side(x) + on_side(y) - 1;
}

template <typename Function>
Rgba mean_of(Size size, Function function) {
  const auto add_row = [&](ColourSum& total, int y) {
    for (int x = 0; x < size.width; ++x) total += function(x, y);
  };
  return sum_over_rows(size, ColourSum{}, add_row).over(static_cast<double>(size.area()));
}

float overall(const Rgba& contrast) {
  return magnitude(contrast) + least_contrast;
}

Rgba unrounded_at(const Residual& residual, int x, int y) {
  return residual.unrounded(x, y) - residual.black;
}

}  // namespace

bool Normalisation::is_flat() const {
  return largest(unit) < least_contrast;
}

PictureTraits::PictureTraits(const Proposals& proposals, const Rgba& typical_half_step,
                             bool is_point_sampled)
    : half_step(brightest_colour(typical_half_step)),
      point_sampled(is_point_sampled),
      storage(read_storage(proposals.source)),
      axes(tabulate(proposals.model.size,
                    [&](int x, int y) { return unrounded_at(proposals.residual, x, y); })) {
  const Size size = proposals.model.size;
  const Wrapping wrap = proposals.model.wrap;
  const Rgba main_colour = axes.colour({1, 0, 0, 0});
  const Rays& rays = proposals.rays;
  if (!rays.finer.empty()) {
    const Grid<float> blurred = blur(rays.averaged, 1);
    fine_rays = tabulate(size, [&, unit = dot(main_colour, rays.colour)](int x, int y) {
      return (rays.averaged(x, y) - blurred(x, y)) * unit;
    });
  }
  const Grid<float> seen = tabulate(
      size, [&](int x, int y) { return dot(main_colour, unrounded_at(proposals.residual, x, y)); });
  const Grid<float> seen_once = blur(seen, 1, wrap);
  const Grid<float> seen_again = blur(seen_once, 1, wrap);
  const Grid<float> left = tabulate(
      size, [&](int x, int y) { return dot(main_colour, proposals.residual.picture(x, y)); });
  const Grid<float> left_once = blur(left, 1, wrap);
  const Grid<float> left_twice = blur(left_once, 2, wrap);
  const Rgba of_seen = mean_of(size, [&](int x, int y) {
    const float fine = seen(x, y) - seen_once(x, y);
    return abs({fine - (seen_once(x, y) - seen_again(x, y)), fine, 0, 0});
  });
  const Rgba sizes = Rgba::all(least_contrast) + mean_of(size, [&](int x, int y) {
                       const float fine = left(x, y) - left_once(x, y);
                       const float by_rays = fine_rays.empty() ? 0 : fine_rays(x, y);
                       return abs({fine, fine - by_rays, left_once(x, y) - left_twice(x, y), 0});
                     });
  ring_gain = std::max(1 - sizes[0] / (of_seen[1] + least_contrast), -1.0F);
  ray_gain = std::max(1 - sizes[1] / sizes[0], -1.0F);
  grain = sizes[0] / (sizes[0] + sizes[2]);
  sharpness = of_seen[0] / (of_seen[1] + least_contrast);
}

FeatureMaps::Octaves::Octaves(Image components) : whole(std::move(components)) {
  const Size size = whole.size();
  const Image once = blur(whole, 1);
  const Image twice = blur(once, 2);
  fine = tabulate(size, [&](int x, int y) { return whole(x, y) - once(x, y); });
  coarse = tabulate(size, [&](int x, int y) { return once(x, y)[0] - twice(x, y)[0]; });
  // A smooth bend is four times as large in the coarser octave.
  const auto both = [&](int x, int y) {
    return abs(fine(x, y)) + abs(once(x, y) - twice(x, y)) * 0.25F;
  };
  contrast = blur(blur(tabulate(size, both), 1), 1);
}

FeatureMaps::FeatureMaps(const Proposals& proposals, const PictureTraits& traits,
                         const PaddedTile& area)
    : source_(proposals.source),
      rays_(proposals.rays),
      traits_(traits),
      area_(area),
      seen_(area.gather([&](int x, int y) {
        return traits.axes.components(unrounded_at(proposals.residual, x, y));
      })) {
  if (!proposals.has_rings()) return;
  residual_.emplace(area.gather(
      [&](int x, int y) { return traits.axes.components(proposals.residual.picture(x, y)); }));
}

/// The residual's second derivative along the radius. A ray bends only across it.
float FeatureMaps::radial_bend(int x, int y, Vector from_centre) const {
  const auto at = [&](int dx, int dy) { return left().whole.clamped(x + dx, y + dy)[0]; };
  const float xx = at(-1, 0) + at(1, 0) - 2 * at(0, 0);
  const float yy = at(0, -1) + at(0, 1) - 2 * at(0, 0);
  const float xy = (at(1, 1) + at(-1, -1) - at(1, -1) - at(-1, 1)) / 4;
  const auto [u, v] = from_centre;
  return (xx * u * u + 2 * xy * u * v + yy * v * v) / (u * u + v * v + 0.01F);
}

Normalisation FeatureMaps::normalisation(int x, int y) const {
  const Rgba& of_seen = seen_.contrast(x, y);
  const Rgba& of_left = left().contrast(x, y);
  const float seen = magnitude(of_seen);
  const float rest = magnitude(of_left);
  const float roundness = seen / (seen + rest + least_contrast * least_contrast);
  return {min(Rgba::all(rest * roundness), max(of_seen, of_left) * most_borrowed_contrast),
          roundness};
}

// The factors only bring each feature's usual values to about 1.
Features FeatureMaps::features(int x, int y) const {
  const int column = area_.column(x);
  const int row = area_.row(y);
  const float seen = overall(seen_.contrast(x, y));
  const float rest = overall(left().contrast(x, y));
  const Rgba& texel = source_.light(column, row);
  const float level = seen_.whole(x, y)[0];
  const float forgiven = traits_.axes.components(texel - black_of(source_.alpha))[0] - level;
  const float brightest =
      source_.alpha == AlphaMode::opaque ? brightest_colour(texel) : largest(texel);
  const Rgba seen_fine = seen_.fine(x, y) * (1 / seen);
  const Rgba left_fine = left().fine(x, y) * (1 / rest);
  const Rgba left_whole = squashed(left().whole(x, y) * (0.5F / rest));
  const bool has_rays = !traits_.fine_rays.empty();
  const Vector from_centre{column + 0.5F - rays_.centre.x, row + 0.5F - rays_.centre.y};
  const Rgba others =
      squashed(Rgba{forgiven, has_rays ? traits_.fine_rays(column, row) : 0, 0, 0} * (1 / rest));
  const StorageSigns& storage = traits_.storage;
  return {// The source, and what the rings leave of it.
          seen_fine[0], seen_fine[1], seen_fine[2], seen_fine[3], seen_.coarse(x, y) * 0.5F / seen,
          left_fine[0], left_fine[1], left_fine[2], left_fine[3], left_whole[0], left_whole[1],
          left_whole[2], left_whole[3], others[0],
          // How near it is to clipping.
          2 * crampedness(level, seen), source_.peak > 1 ? 0 : 2 * crampedness(1 - brightest, seen),
          // The rings.
          4 * seen / (seen + rest) - 2, 2 * traits_.ring_gain, traits_.point_sampled ? 1.0F : 0.0F,
          // The rays.
          others[1], has_rays ? radial_bend(x, y, from_centre) * 0.4F / rest : 0,
          has_rays ? 8 / (4 + length(from_centre)) : 0, 3 * traits_.ray_gain,
          // The filter that shrank it, and the storage.
          8 * (traits_.sharpness - 0.65F), rough_log(seen / traits_.half_step),
          rough_log(rest / traits_.half_step), 2 * rough_log(traits_.half_step / byte_step),
          2 * sameness(stored_texels(source_), column, row) - 1, 6 * traits_.grain - 3,
          2 * rough_log(1.0F * StorageSigns::past_palette / storage.colours),
          storage.dxt * (4 + 2 * block_pattern(column, row, dxt_block)),
          storage.jpeg * (5 + 2 * block_pattern(column, row, jpeg_block))};
}

}  // namespace sunbake::baking
