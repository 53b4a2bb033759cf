// Painting a row of rings.
#if defined(SUNBAKE_RINGS_KERNELS_TOGGLE) == defined(HWY_TARGET_TOGGLE)
#ifdef SUNBAKE_RINGS_KERNELS_TOGGLE
#undef SUNBAKE_RINGS_KERNELS_TOGGLE
#else
#define SUNBAKE_RINGS_KERNELS_TOGGLE
#endif

#include <algorithm>

#include "draw/kernels.hpp"
#include "draw/kernels/bounds.hpp"
#include "numeric/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace sunbake::baking::HWY_NAMESPACE {

HWY_INLINE Floats columns_from(int x) {
  return Add(all(static_cast<float>(x)), hn::Iota(floats, 0));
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

inline void paint_rings(const RingTable& table, int y, Planes& row) {
  row.count() == 3 ? paint_rings_of<3>(table, y, row) : paint_rings_of<4>(table, y, row);
}

}  // namespace sunbake::baking::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
