// Keeping colour steady where it is divided by alpha.
#if defined(SUNBAKE_STRAIGHT_ALPHA_KERNELS_TOGGLE) == defined(HWY_TARGET_TOGGLE)
#ifdef SUNBAKE_STRAIGHT_ALPHA_KERNELS_TOGGLE
#undef SUNBAKE_STRAIGHT_ALPHA_KERNELS_TOGGLE
#else
#define SUNBAKE_STRAIGHT_ALPHA_KERNELS_TOGGLE
#endif

#include "draw/kernels.hpp"
#include "draw/kernels/bounds.hpp"
#include "numeric/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace sunbake::baking::HWY_NAMESPACE {

/// Divides light by alpha, giving way to a hidden colour under the faintest alpha.
class Unmultiplier {
 public:
  HWY_INLINE explicit Unmultiplier(Floats alpha)
      : inverse_(Div(all(1), Max(alpha, all(faintest_alpha)))),
        hidden_share_(Max(Sub(all(1), Mul(alpha, all(1 / faintest_alpha))), all(0))) {}

  HWY_INLINE Floats colour(Floats light, Floats hidden) const {
    return Add(Mul(light, inverse_), Mul(hidden, hidden_share_));
  }

 private:
  Floats inverse_;
  Floats hidden_share_;
};

using Colour = std::array<Floats, 3>;

HWY_INLINE Colour load_colour(const float* const* planes, int x) {
  return {load(planes[0] + x), load(planes[1] + x), load(planes[2] + x)};
}

HWY_INLINE Floats dot(const Colour& a, const Colour& b) {
  return Add(Add(Mul(a[0], b[0]), Mul(a[1], b[1])), Mul(a[2], b[2]));
}

HWY_INLINE Floats brightest(const Colour& colour) {
  return Max(Max(Max(colour[0], colour[1]), colour[2]), all(1e-12F));
}

/// An enlarged colour that is darker than all visible ones has been blurred into the black under
/// clear texels. This narrows that edge about its middle, as alpha's is, which keeps its light.
HWY_INLINE void sharpen_outline(Colour& colour, const Colour& darkest_visible) {
  const Floats cover = Min(Div(brightest(colour), brightest(darkest_visible)), all(1));
  constexpr float steepness = 4;
  const Floats sharper = clamp(Add(Mul(Sub(cover, all(0.5F)), all(steepness)), all(0.5F)), all(1));
  const Floats gain = Div(sharper, cover);
  for (Floats& channel : colour) channel = Mul(channel, gain);
}

/// Light over alpha is a ratio of two guesses, and wild where alpha is small beside the `top` alpha
/// nearby. There it says little of the hue, and the colour leaves the source's `own` only by what
/// is beyond doubt.
HWY_INLINE Colour steadied(Colour ratio, const Colour& own, const Colour& low, const Colour& high,
                           Floats alpha, Floats top, Floats solid) {
  const Floats height = Min(Div(alpha, Max(Mul(top, all(0.75F)), all(1e-12F))), all(1));
  const Floats hue_trust = Mul(height, height);
  const Floats hue_room = Max(solid, all(0.125F));  // of each channel's range
  const Floats gain = Div(dot(ratio, own), Max(dot(own, own), all(1e-12F)));
  Colour change;
  Colour distance;
  for (int c = 0; c < 3; ++c) {
    const Floats same_hue = Mul(own[c], gain);
    const Floats most = Mul(Sub(high[c], low[c]), hue_room);
    const Floats tint = Mul(Sub(ratio[c], same_hue), hue_trust);
    ratio[c] = Add(same_hue, Min(Max(tint, hn::Neg(most)), most));
    change[c] = Sub(Min(Max(ratio[c], low[c]), high[c]), own[c]);
    distance[c] = Mul(Abs(change[c]), alpha);
  }
  const Floats depth = Max(Sub(top, Add(alpha, alpha)), all(0));
  const Floats doubt = Add(all(unseen_light), Mul(depth, all(edge_doubt)));
  const Floats share = Max(Sub(all(1), Div(doubt, brightest(distance))), all(0));
  for (int c = 0; c < 3; ++c) ratio[c] = Add(own[c], Mul(change[c], share));
  return ratio;
}

inline void bound_straight_row(const Bounds& shared_bounds, const Planes& hidden_row,
                               const Planes& range_row, Planes& whole_row) {
  const Bounds bounds = shared_bounds;
  const auto hidden = planes_of<4>(hidden_row);
  const auto row = planes_of<max_planes>(whole_row);
  const auto ranges = planes_of<range_planes>(range_row);
  const bool has_ranges = hidden_row.count() == 4;
  const bool has_plain = whole_row.count() == max_planes;
  for (int x = 0, width = whole_row.width(); x < width; x += lanes()) {
    const Floats painted = load(row[alpha_channel] + x);
    Colour under = load_colour(hidden.data(), x);
    if (has_ranges && bounds.may_be_added) sharpen_outline(under, load_colour(ranges.data(), x));
    if (hn::AllTrue(floats, hn::Le(painted, all(0)))) {  // to the bit what the rest would give
      for (int c = 0; c < 4; ++c) store(all(0), row[c] + x);
      for (int c = 0; has_plain && c < 3; ++c)
        store(Add(all(0), under[c]), row[first_plain_plane + c] + x);
      continue;
    }
    const Floats inverse = Div(all(1), Min(Max(painted, all(1e-12F)), all(1)));
    Floats alpha =
        clip_and_offset(bounds, alpha_channel, painted, ceiling_at(bounds, alpha_channel, x));
    Colour colour = load_colour(row.data(), x);
    for (Floats& channel : colour) channel = Mul(channel, inverse);
    if (has_ranges) {
      const Floats solid = load(ranges[solid_plane] + x);
      alpha = Max(alpha, hn::IfThenElseZero(hn::Gt(painted, all(0)), solid));
      const Colour lowest = load_colour(ranges.data(), x);
      const Colour highest = load_colour(&ranges[3], x);
      Colour own = under;
      for (int c = 0; c < 3 && !bounds.may_be_added; ++c) {
        own[c] = Min(Max(own[c], lowest[c]), highest[c]);
        under[c] = hn::IfThenElse(hn::Gt(painted, all(0)), own[c], under[c]);  // dither may show it
      }
      colour =
          steadied(colour, own, lowest, highest, alpha, load(hidden[alpha_channel] + x), solid);
    }
    const Floats high = Min(ceiling_at(bounds, 0, x), Mul(alpha, all(bounds.ceiling)));
    store(alpha, row[alpha_channel] + x);
    // Colour follows whatever has happened to its alpha, so that their ratio holds.
    for (int c = 0; c < 3; ++c)
      store(clip_and_offset(bounds, c, Mul(colour[c], alpha), high), row[c] + x);
    if (!has_plain) continue;
    const Unmultiplier unmultiplier(alpha);
    for (int c = 0; c < 3; ++c) {
      store(unmultiplier.colour(load(row[c] + x), under[c]), row[first_plain_plane + c] + x);
    }
  }
}

inline void unmultiply_row(const Planes& whole_row, float ceiling, Planes& out_row) {
  const auto row = planes_of<max_planes>(whole_row);
  const auto out = planes_of<4>(out_row);
  for (int x = 0, width = whole_row.width(); x < width; x += lanes()) {
    const Floats alpha = load(row[alpha_channel] + x);
    const Unmultiplier unmultiplier(alpha);
    store(alpha, out[alpha_channel] + x);
    for (int c = 0; c < 3; ++c) {
      const Floats colour =
          unmultiplier.colour(load(row[c] + x), load(row[first_plain_plane + c] + x));
      // Dither may show the faintest alpha, so a black channel that has any must stay black.
      const auto black = hn::And(hn::Gt(alpha, all(0)), hn::Eq(load(row[c] + x), all(0)));
      store(hn::IfThenZeroElse(black, Min(colour, all(ceiling))), out[c] + x);
    }
  }
}

inline int find_margin(const RowWindow& rows, const float* alpha, const MarginRule& rule,
                       int from) {
  const std::array lines{rows.above[alpha_channel], rows.here[alpha_channel],
                         rows.below[alpha_channel]};
  const auto column = [&](int x) HWY_ATTR {
    return Add(Add(load(lines[0] + x), load(lines[1] + x)), load(lines[2] + x));
  };
  const int width = rows.here.width();
  for (int x = from; x < width; x += lanes()) {
    const Floats around = Add(Add(column(x - 1), column(x)), column(x + 1));
    const auto faint = hn::Le(load(alpha + x), Add(Mul(around, all(rule.share)), all(rule.least)));
    const auto found = hn::And(faint, hn::Gt(around, all(rule.least_around)));
    if (!hn::AllFalse(floats, found)) return x + static_cast<int>(hn::FindFirstTrue(floats, found));
  }
  return width;
}

}  // namespace sunbake::baking::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
