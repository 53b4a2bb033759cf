#include "draw/kernels.hpp"

#include <bit>
#include <span>

#include "formats/simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/kernels.cpp"
#include <hwy/foreach_target.h>  // includes this file again for each target, so it comes first

#include "numeric/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace sunbake::baking::HWY_NAMESPACE {

HWY_INLINE Floats columns_from(int x) {
  return Add(all(static_cast<float>(x)), hn::Iota(floats, 0));
}
HWY_INLINE Floats clamp(Floats value, Floats high) {
  return Min(Max(value, all(0)), high);
}
HWY_INLINE Floats dot(Floats x, Floats y, Vector with) {
  return Add(Mul(x, all(with.x)), Mul(y, all(with.y)));
}
HWY_INLINE Floats squared_length(Floats x, Floats y) {
  return Add(Mul(x, x), Mul(y, y));
}

/// RingMetric::on_polygon explains the steps.
HWY_INLINE Floats polygon_radius(const RingMetric& metric, Floats u, Floats v) {
  Floats out = u;
  Floats aside = v;
  for (int side = 1; side < metric.sides; ++side) {
    const Vector normal = metric.normals[side];
    const Floats distance = dot(u, v, normal);
    aside = hn::IfThenElse(hn::Gt(distance, out), dot(u, v, {-normal.y, normal.x}), aside);
    out = Max(out, distance);
  }
  if (metric.corner_radius == 0) return out;

  aside = Abs(aside);
  const Vector corner = metric.corner;
  const Floats squared = squared_length(out, aside);
  const Floats cross = dot(out, aside, {corner.y, -corner.x});
  const Floats under_root =
      Sub(Mul(squared, all(metric.corner_radius * metric.corner_radius)), Mul(cross, cross));
  const Floats on_arc =
      Div(squared, Add(dot(out, aside, corner), Sqrt(Max(under_root, all(1e-12F)))));
  return hn::IfThenElse(hn::Gt(aside, Mul(out, all(corner.y))), on_arc, out);
}

/// A vector of texels, in the frame of a shape.
struct Position {
  Floats u;
  Floats v;
};

HWY_INLINE Position position_of(const RingMetric& metric, int x, int y) {
  const Floats dx = Sub(columns_from(x), all(metric.centre.x - 0.5F));
  const Floats dy = all(y + 0.5F - metric.centre.y);
  return {dot(dx, dy, metric.along), dot(dx, dy, metric.across)};
}

/// Output texels to a cell, measured across the rings.
HWY_INLINE Floats texels_per_cell(const RingMetric& metric, int x, int y) {
  const Floats unstretched = all(1 / RingTable::cells_per_texel);
  if (!metric.stretched) return unstretched;
  const auto [u, v] = position_of(metric, x, y);
  const Floats gradient = squared_length(dot(u, v, {metric.along.x, metric.across.x}),
                                         dot(u, v, {metric.along.y, metric.across.y}));
  return Max(Sqrt(Div(squared_length(u, v), Max(gradient, all(1e-12F)))), unstretched);
}

HWY_INLINE void find_radii(const RingTable& table, int y, int begin, int end, float* radii) {
  const RingMetric metric = table.metric;  // a copy, which no store can alias
  const Floats last_cell = all(static_cast<float>(table.last_cell));
  for (int x = begin; x < end; x += lanes()) {
    const auto [u, v] = position_of(metric, x, y);
    store(Min(metric.sides == 0 ? Sqrt(squared_length(u, v)) : polygon_radius(metric, u, v),
              last_cell),
          radii + x);
  }
}

/// Rings are convex, so in all but one vector of a row the lowest cell is at an end.
HWY_INLINE int lowest_cell(const float* radii, Ints cells) {
  const auto lowest = static_cast<int>(std::min(radii[0], radii[lanes() - 1]));
  if (HWY_LIKELY(hn::AllFalse(ints, hn::Lt(cells, hn::Set(ints, lowest))))) return lowest;
  return hn::GetLane(hn::MinOfLanes(ints, cells));
}

template <int channels>
HWY_INLINE void paint_rings_of(const RingTable& table, int y, Planes& row) {
  const auto [begin, end] = table.columns_within(y, row.width());
  std::array<const float*, channels> start{};
  std::array<const float*, channels> slope{};
  std::array<float*, channels> out{};
  for (int c = 0; c < channels; ++c) {
    start[c] = table.start[c];
    slope[c] = table.slope[c];
    out[c] = row[c];
    const Floats beyond = all(start[c][table.last_cell]);
    for (int x = 0; x < begin; x += lanes()) store(beyond, out[c] + x);
    for (int x = end; x < row.width(); x += lanes()) store(beyond, out[c] + x);
  }

  // Two short loops overlap their iterations better than one long one. Red holds the radii between.
  find_radii(table, y, begin, end, out[0]);
  const int* first_edge = table.first_edge.data();
  const std::span<const RingTable::HardEdge> edges = table.edges;
  for (int x = begin; x < end; x += lanes()) {
    const Floats radius = load(out[0] + x);
    const Ints cell = hn::ConvertTo(ints, radius);
    const Floats within = Sub(radius, hn::ConvertTo(floats, cell));
    const int window = lowest_cell(out[0] + x, cell);
    const auto pick = hn::IndicesFromVec(floats, Sub(cell, hn::Set(ints, window)));
    for (int c = 0; c < channels; ++c) {
      const Floats change = Mul(hn::TableLookupLanes(load(slope[c] + window), pick), within);
      store(Add(hn::TableLookupLanes(load(start[c] + window), pick), change), out[c] + x);
    }

    // Swap each nearby step for a ramp one texel wide. Away from the edge this adds exactly 0.
    for (const RingTable::HardEdge& edge : edges.subspan(first_edge[window])) {
      if (edge.first_outside > window + lanes() + 1) break;
      const Floats inside = Mul(Sub(all(edge.radius), radius), texels_per_cell(table.metric, x, y));
      const auto stepped = hn::Lt(radius, all(static_cast<float>(edge.first_outside)));
      const Floats change =
          Sub(clamp(Add(inside, all(0.5F)), all(1)), hn::IfThenElseZero(stepped, all(1)));
      for (int c = 0; c < channels; ++c) {
        store(Add(load(out[c] + x), Mul(change, all(edge.jump[c]))), out[c] + x);
      }
    }
  }
}

void paint_rings(const RingTable& table, int y, Planes& row) {
  row.count() == 3 ? paint_rings_of<3>(table, y, row) : paint_rings_of<4>(table, y, row);
}

HWY_INLINE Floats blend(const std::array<Floats, 4>& taps, const std::array<Floats, 4>& weights,
                        Overshoot overshoot) {
  const Floats total = Add(Add(Mul(taps[0], weights[0]), Mul(taps[1], weights[1])),
                           Add(Mul(taps[2], weights[2]), Mul(taps[3], weights[3])));
  if (overshoot == Overshoot::allowed) return total;
  return Min(Max(total, Min(taps[1], taps[2])), Max(taps[1], taps[2]));
}

HWY_INLINE std::array<Floats, 4> load(const std::array<const float*, 4>& rows, int x) {
  return {load(rows[0] + x), load(rows[1] + x), load(rows[2] + x), load(rows[3] + x)};
}

void enlarge_row(const Planes& in, const std::int32_t* first, const Planes& weights,
                 Overshoot overshoot, Planes& out) {
  const std::array<const float*, 4> weight{weights[0], weights[1], weights[2], weights[3]};
  for (int c = 0; c < out.count(); ++c) {
    const float* from = in[c];
    float* to = out[c];
    for (int x = 0, width = out.width(); x < width; x += lanes()) {
      const auto pick =
          hn::IndicesFromVec(floats, Sub(hn::LoadU(ints, first + x), hn::Set(ints, first[x])));
      std::array<Floats, 4> taps = load({from, from + 1, from + 2, from + 3}, first[x]);
      for (Floats& tap : taps) tap = hn::TableLookupLanes(tap, pick);
      store(blend(taps, load(weight, x), overshoot), to + x);
    }
  }
}

template <Mode mode>
HWY_INLINE void blend_rows_by(const std::array<const Planes*, 4>& rows,
                              const std::array<float, 4>& weights, Overshoot overshoot,
                              Planes& row) {
  const std::array w{all(weights[0]), all(weights[1]), all(weights[2]), all(weights[3])};
  for (int c = 0; c < rows[0]->count(); ++c) {
    const std::array<const float*, 4> in{(*rows[0])[c], (*rows[1])[c], (*rows[2])[c],
                                         (*rows[3])[c]};
    float* to = row[c];
    for (int x = 0, width = row.width(); x < width; x += lanes()) {
      const Floats value = blend(load(in, x), w, overshoot);
      store(mode == Mode::add ? Add(load(to + x), value) : value, to + x);
    }
  }
}

void blend_rows(const std::array<const Planes*, 4>& rows, const std::array<float, 4>& weights,
                Overshoot overshoot, Mode mode, Planes& row) {
  mode == Mode::add ? blend_rows_by<Mode::add>(rows, weights, overshoot, row)
                    : blend_rows_by<Mode::replace>(rows, weights, overshoot, row);
}

void split_row(std::span<const Rgba> texels, int first_column, Planes& row) {
  const auto split = [&](const Rgba* from, int x) HWY_ATTR {
    std::array<Floats, 4> channels;
    hn::LoadInterleaved4(floats, from->channels.data(), channels[0], channels[1], channels[2],
                         channels[3]);
    for (int c = 0; c < 3; ++c) store(channels[c], row[c] + first_column + x);
    if (row.count() > 3) store(channels[alpha_channel], row[alpha_channel] + first_column + x);
  };
  int x = 0;
  for (; x + lanes() <= std::ssize(texels); x += lanes()) split(&texels[x], x);
  if (x == std::ssize(texels)) return;
  std::array<Rgba, max_lanes> rest;
  std::ranges::copy(texels.subspan(x), rest.begin());
  split(rest.data(), x);
}

void join_row(const Planes& row, std::span<Rgba> texels) {
  const auto join = [&](int x, Rgba* to) HWY_ATTR {
    hn::StoreInterleaved4(load(row[0] + x), load(row[1] + x), load(row[2] + x),
                          row.count() > 3 ? load(row[alpha_channel] + x) : all(1), floats,
                          to->channels.data());
  };
  int x = 0;
  for (; x + lanes() <= std::ssize(texels); x += lanes()) join(x, &texels[x]);
  if (x == std::ssize(texels)) return;
  std::array<Rgba, max_lanes> rest;
  join(x, rest.data());
  std::copy_n(rest.begin(), texels.size() - x, texels.begin() + x);
}

void accumulate_row(const Planes& row, Planes& total) {
  for (int c = 0; c < std::min(row.count(), total.count()); ++c) {
    const float* from = row[c];
    float* to = total[c];
    for (int x = 0, width = total.width(); x < width; x += lanes())
      store(Add(load(to + x), load(from + x)), to + x);
  }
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

void bound_row(const Bounds& shared_bounds, Planes& row) {
  const Bounds bounds = shared_bounds;
  for (int c = 0; c < row.count(); ++c) {
    float* plane = row[c];
    for (int x = 0, width = row.width(); x < width; x += lanes()) {
      store(clip_and_offset(bounds, c, load(plane + x), ceiling_at(bounds, c, x)), plane + x);
    }
  }
}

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

/// The first column of each plane, where no store can seem to move it.
template <int count, typename Row>
HWY_INLINE auto planes_of(Row& row) {
  std::array<decltype(row[0]), count> planes{};
  for (int c = 0; c < std::min(count, row.count()); ++c) planes[c] = row[c];
  return planes;
}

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

void bound_straight_row(const Bounds& shared_bounds, const Planes& hidden_row,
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

HWY_INLINE void add_to(float* sums, Floats values) {
  store(Add(load(sums), values), sums);
}

void measure_row(const Bounds& shared_bounds, const Planes& whole_row, LightSums& sums) {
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

HWY_INLINE Floats sums_of_pairs(const float* values) {
  Floats even;
  Floats odd;
  hn::LoadInterleaved2(floats, values, even, odd);
  return Add(even, odd);
}

void halve_rows(const Planes& upper, const Planes& lower, Planes& out) {
  for (int c = 0; c < out.count(); ++c) {
    const float* above = upper[c];
    const float* below = lower[c];
    float* to = out[c];
    for (int x = 0, width = out.width(); x < width; x += lanes()) {
      store(Mul(Add(sums_of_pairs(above + 2 * x), sums_of_pairs(below + 2 * x)), all(0.25F)),
            to + x);
    }
  }
}

void unmultiply_row(const Planes& whole_row, float ceiling, Planes& out_row) {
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

int find_margin(const RowWindow& rows, const float* alpha, const MarginRule& rule, int from) {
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

/// Interleaved gradient noise (Jimenez, "Next Generation Post Processing in Call of Duty: Advanced
/// Warfare", 2014): frac(52.9829189 frac(0.06711056 x + 0.00583715 y)), less a half. In fixed
/// point, overflow takes the fractions. It stops just short of a half either way, so that a whole
/// code stays itself whatever its last float bit.
class GradientNoise {
 public:
  explicit GradientNoise(int y)
      : ramp_(Add(Mul(hn::Iota(words, 0), hn::Set(words, per_column)),
                  hn::Set(words, per_row * y))) {}

  /// For the next vector of columns.
  HWY_INLINE Floats next() {
    const Words noise = Mul(hn::ShiftRight<12>(ramp_), hn::Set(words, spread));
    ramp_ = Add(ramp_, hn::Set(words, per_column * lanes()));
    const Ints centred = hn::BitCast(ints, hn::Xor(noise, hn::Set(words, 0x80000000U)));
    return Mul(hn::ConvertTo(floats, centred), all(0.998F / 0x1p32F));
  }

 private:
  static constexpr auto per_column = static_cast<std::uint32_t>(0.06711056 * 0x1p32);
  static constexpr auto per_row = static_cast<std::uint32_t>(0.00583715 * 0x1p32);
  static constexpr auto spread = static_cast<std::uint32_t>(52.9829189 * 0x1p12);

  Words ramp_;
};

/// Adding this to a small float rounds it, and leaves the result in the sum's lowest bits.
constexpr float rounder = 0x1.8p23F;

/// `values` are never negative.
HWY_INLINE Words rounded(const float* values, float scale, Floats noise) {
  return hn::BitCast(words,
                     Add(Min(Add(Mul(load(values), all(scale)), noise), all(255)), all(rounder)));
}

void dither_row(const Planes& row, float colour_scale, int y, Rgba8* out) {
  static_assert(std::endian::native == std::endian::little);
  const std::array<const float*, 3> colour{row[0], row[1], row[2]};
  const float* alpha = row.count() == 4 ? row[alpha_channel] : nullptr;
  const Words rounders = hn::Set(words, std::bit_cast<std::uint32_t>(rounder) * 0x01010101U);
  GradientNoise noises(y);
  for (int x = 0, width = row.width(); x < width; x += lanes()) {
    const Floats noise = noises.next();
    Words texels = alpha != nullptr ? rounded(alpha + x, 255, noise) : hn::Set(words, 255);
    for (int c = 2; c >= 0; --c) {
      texels = Add(hn::ShiftLeft<8>(texels), rounded(colour[c] + x, colour_scale, noise));
    }
    hn::StoreU(Sub(texels, rounders), words, reinterpret_cast<std::uint32_t*>(out + x));
  }
}

constexpr Kernels table{paint_rings,    enlarge_row, blend_rows,         split_row,   join_row,
                        accumulate_row, bound_row,   bound_straight_row, measure_row, halve_rows,
                        unmultiply_row, find_margin, dither_row};

}  // namespace sunbake::baking::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sunbake::baking {

const Kernels& kernels() {
  return simd::build_in_use<Kernels>(SUNBAKE_BUILDS_OF(table));
}

}  // namespace sunbake::baking
#endif
