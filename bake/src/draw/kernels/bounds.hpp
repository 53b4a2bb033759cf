// Clipping a row, adding the light offset, and summing its light.
#if defined(SUNBAKE_BOUNDS_KERNELS_TOGGLE) == defined(HWY_TARGET_TOGGLE)
#ifdef SUNBAKE_BOUNDS_KERNELS_TOGGLE
#undef SUNBAKE_BOUNDS_KERNELS_TOGGLE
#else
#define SUNBAKE_BOUNDS_KERNELS_TOGGLE
#endif

#include <algorithm>

#include "draw/kernels.hpp"
#include "numeric/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace sunbake::baking::HWY_NAMESPACE {

HWY_INLINE Floats clamp(Floats value, Floats high) {
  return Min(Max(value, all(0)), high);
}

/// The first column of each plane, where no store can seem to move it.
template <int count, typename Row>
HWY_INLINE auto planes_of(Row& row) {
  std::array<decltype(row[0]), count> planes{};
  for (int c = 0; c < std::min(count, row.count()); ++c) planes[c] = row[c];
  return planes;
}

/// The most that a channel may hold from column x on, leaving alpha aside.
HWY_INLINE Floats ceiling_at(const Bounds& bounds, int channel, int x) {
  const Floats border = Min(load(bounds.column_ceiling + x), all(bounds.row_ceiling));
  if (channel != alpha_channel) return border;
  return bounds.clear_border ? Min(border, all(bounds.alpha_ceiling)) : all(bounds.alpha_ceiling);
}

/// The share of an offset that a value takes: none at 0, `high` or the ground, and all of it well
/// away from them.
HWY_INLINE Floats offset_share(const Bounds& bounds, int channel, Floats value, Floats high) {
  const Floats room =
      Min(Min(value, Sub(high, value)), Abs(Sub(value, all(bounds.ground[channel]))));
  return Min(Mul(room, all(1 / bounds.offset.fade)), all(1));
}

HWY_INLINE Floats clip_and_offset(const Bounds& bounds, int channel, Floats value, Floats high) {
  const Floats clipped = clamp(value, high);
  const Floats share = offset_share(bounds, channel, clipped, high);
  return Max(Add(clipped, Mul(share, all(bounds.offset.amount[channel]))), all(0));
}

inline void bound_row(const Bounds& shared_bounds, Planes& row) {
  const Bounds bounds = shared_bounds;
  for (int c = 0; c < row.count(); ++c) {
    float* plane = row[c];
    for (int x = 0, width = row.width(); x < width; x += lanes()) {
      store(clip_and_offset(bounds, c, load(plane + x), ceiling_at(bounds, c, x)), plane + x);
    }
  }
}

HWY_INLINE void add_to(float* sums, Floats values) {
  store(Add(load(sums), values), sums);
}

inline void measure_row(const Bounds& shared_bounds, const Planes& whole_row, LightSums& sums) {
  const Bounds bounds = shared_bounds;
  const auto row = planes_of<4>(whole_row);
  const auto light = planes_of<4>(sums.light);
  const auto room = planes_of<4>(sums.room);
  for (int x = 0, width = whole_row.width(); x < width; x += lanes()) {
    Floats high = ceiling_at(bounds, 0, x);
    if (row[alpha_channel] != nullptr) {
      const Floats alpha = load(row[alpha_channel] + x);
      add_to(light[alpha_channel] + x, alpha);
      add_to(room[alpha_channel] + x,
             offset_share(bounds, alpha_channel, alpha, ceiling_at(bounds, alpha_channel, x)));
      if (bounds.straight_alpha) high = Min(high, Mul(alpha, all(bounds.ceiling)));
    }
    for (int c = 0; c < 3; ++c) {
      const Floats value = load(row[c] + x);
      add_to(light[c] + x, value);
      add_to(room[c] + x, offset_share(bounds, c, value, high));
    }
  }
}

}  // namespace sunbake::baking::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
