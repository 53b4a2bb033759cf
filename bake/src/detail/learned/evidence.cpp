#include "detail/learned/evidence.hpp"

#include <bit>

#include "numeric/filters.hpp"
#include "numeric/pictures.hpp"
#include "source/storage_signs.hpp"

namespace sunbake::baking {
namespace {

/// Far below anything visible, and far above the floats' own errors.
constexpr float least_contrast = byte_step / 256;

/// A correction on one colour axis is no larger than this many times that axis's own contrast.
constexpr float most_borrowed_contrast = 8;

/// Leaves small values nearly alone, and keeps all within 4.
float squashed(float value) {
  return value / (1 + std::abs(value) / 4);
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

float overall(const Rgba& contrast) {
  return magnitude(contrast) + least_contrast;
}

}  // namespace

bool Yardstick::is_flat() const {
  return largest(unit) < least_contrast;
}

Evidence::Octaves::Octaves(Image components, Wrapping wrap) : whole(std::move(components)) {
  const Size size = whole.size();
  const Image once = blur(whole, 1, wrap);
  const Image twice = blur(once, 2, wrap);
  fine = tabulate(size, [&](int x, int y) { return whole(x, y) - once(x, y); });
  coarse = tabulate(size, [&](int x, int y) { return once(x, y)[0] - twice(x, y)[0]; });
  // A smooth bend is four times as large in the coarser octave.
  const auto both = [&](int x, int y) {
    return abs(fine(x, y)) + abs(once(x, y) - twice(x, y)) * 0.25F;
  };
  contrast = blur(blur(tabulate(size, both), 1, wrap), 1, wrap);
}

Evidence::Evidence(const Source& source, const Rounding& rounding, const Residual& residual,
                   const Rays& rays, bool point_sampled)
    : source_(source),
      rounding_(rounding),
      rays_(rays),
      point_sampled_(point_sampled),
      axes_(tabulate(source.light.size(),
                     [&](int x, int y) { return residual.rings(x, y) + residual.picture(x, y); })),
      seen_(tabulate(source.light.size(),
                     [&](int x, int y) {
                       return axes_.components(residual.rings(x, y) + residual.picture(x, y) -
                                               black_of(source.alpha));
                     }),
            source.wrap),
      left_(tabulate(source.light.size(),
                     [&](int x, int y) { return axes_.components(residual.picture(x, y)); }),
            source.wrap),
      ray_unit_(axes_.components(rays.colour)[0]),
      blurred_rays_(blur(rays.averaged, 1)),
      summary_(summarise()) {}

Evidence::Summary Evidence::summarise() const {
  const Size size = source_.light.size();
  const Rgba sizes = mean(tabulate(size, [&](int x, int y) {
    const float left = left_.fine(x, y)[0];
    const float rays = (rays_.averaged(x, y) - blurred_rays_(x, y)) * ray_unit_;
    return abs({seen_.fine(x, y)[0], left, left - rays, left_.coarse(x, y)});
  }));
  const auto [seen, left, left_by_rays, coarse] = (sizes + Rgba::all(least_contrast)).channels;
  const Grid<float> grain = tabulate(
      size, [&](int x, int y) { return left_.fine(x, y)[0] / overall(left_.contrast(x, y)); });
  return {.ring_gain = std::max(1 - left / seen, -1.0F),
          .ray_gain = std::max(1 - left_by_rays / left, -1.0F),
          .grain = left / (left + coarse),
          .dxt = dxt_sign(stored_texels(source_)),
          .jpeg = jpeg_sign(grain)};
}

/// The residual's second derivatives. A ray bends across the radius alone.
std::array<float, 2> Evidence::bends_along_and_across_radius(int x, int y) const {
  if (rays_.finer.empty()) return {};
  const auto at = [&](int dx, int dy) { return left_.whole.clamped(x + dx, y + dy)[0]; };
  const float xx = at(-1, 0) + at(1, 0) - 2 * at(0, 0);
  const float yy = at(0, -1) + at(0, 1) - 2 * at(0, 0);
  const float xy = (at(1, 1) + at(-1, -1) - at(1, -1) - at(-1, 1)) / 4;
  const float u = x + 0.5F - rays_.centre.x;
  const float v = y + 0.5F - rays_.centre.y;
  const float along = (xx * u * u + 2 * xy * u * v + yy * v * v) / (u * u + v * v + 0.01F);
  return {along, xx + yy - along};
}

Yardstick Evidence::yardstick(int x, int y) const {
  const float seen = magnitude(seen_.contrast(x, y));
  const float left = magnitude(left_.contrast(x, y));
  const float roundness = seen / (seen + left + least_contrast * least_contrast);
  const Rgba own = max(seen_.contrast(x, y), left_.contrast(x, y)) * most_borrowed_contrast;
  return {min(Rgba::all(left * roundness), own), roundness};
}

// The factors only bring each feature's usual values to about 1.
Features Evidence::features(int x, int y) const {
  const float seen = overall(seen_.contrast(x, y));
  const float left = overall(left_.contrast(x, y));
  const float half_step = brightest_colour(rounding_.typical_half_step());
  const Rgba seen_fine = seen_.fine(x, y) * (1 / seen);
  const Rgba left_fine = left_.fine(x, y) * (1 / left);
  const Rgba left_whole = left_.whole(x, y) * (0.5F / left);
  const float level = seen_.whole(x, y)[0];
  const Rgba& texel = source_.light(x, y);
  const float forgiven = axes_.components(texel - black_of(source_.alpha))[0] - level;
  const float brightest =
      source_.alpha == AlphaMode::opaque ? brightest_colour(texel) : largest(texel);
  const float ray = rays_.averaged(x, y) * ray_unit_;
  const float radius = length({x + 0.5F - rays_.centre.x, y + 0.5F - rays_.centre.y});
  const auto [along, across] = bends_along_and_across_radius(x, y);
  return {// The source, and what the rings leave of it.
          seen_fine[0], seen_fine[1], seen_fine[2], seen_fine[3], seen_.coarse(x, y) * 0.5F / seen,
          left_fine[0], left_fine[1], left_fine[2], left_fine[3], squashed(left_whole[0]),
          squashed(left_whole[1]), squashed(left_whole[2]), squashed(left_whole[3]),
          squashed(forgiven / left),
          // How near it is to clipping.
          2 * crampedness(level, seen), source_.peak > 1 ? 0 : 2 * crampedness(1 - brightest, seen),
          // The rings.
          4 * seen / (seen + left) - 2, 2 * summary_.ring_gain, point_sampled_ ? 1.0F : 0.0F,
          // The rays.
          squashed((ray - blurred_rays_(x, y) * ray_unit_) / left), squashed(ray * 0.5F / left),
          along * 0.4F / left, across * 0.4F / left, rays_.finer.empty() ? 0 : 8 / (4 + radius),
          3 * summary_.ray_gain,
          // The storage.
          rough_log(seen / half_step), rough_log(left / half_step),
          2 * rough_log(half_step / byte_step), 2 * sameness(stored_texels(source_), x, y) - 1,
          6 * summary_.grain - 3, summary_.dxt * (2 + block_pattern(x, y, dxt_block)),
          (0.25F + 2 * summary_.jpeg) * (1.5F + block_pattern(x, y, jpeg_block))};
}

}  // namespace sunbake::baking
