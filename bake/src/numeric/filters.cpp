#include "numeric/filters.hpp"

#include "formats/simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/filters.cpp"
#include <hwy/foreach_target.h>  // includes this file again for each target, so it comes first

#include "numeric/vectors.hpp"

#ifndef SUNBAKE_FILTER_KERNELS
#define SUNBAKE_FILTER_KERNELS
namespace sunbake::baking {

/// Makes each of `count` floats from those at its place in three lines.
using Combine = void (*)(const std::array<const float*, 3>& lines, int count, float* out);

struct FilterKernels {
  Combine blur;
  Combine least;
  Combine greatest;
};

}  // namespace sunbake::baking
#endif

HWY_BEFORE_NAMESPACE();
namespace sunbake::baking::HWY_NAMESPACE {

enum class Filter { blur, least, greatest };

template <Filter filter, typename Tag>
HWY_INLINE void combine_at(Tag tag, const std::array<const float*, 3>& lines, int x, float* out) {
  const auto before = hn::LoadU(tag, lines[0] + x);
  const auto value = hn::LoadU(tag, lines[1] + x);
  const auto after = hn::LoadU(tag, lines[2] + x);
  if constexpr (filter == Filter::blur) {
    hn::StoreU(Add(Mul(Add(before, after), hn::Set(tag, 0.25F)), Mul(value, hn::Set(tag, 0.5F))),
               tag, out + x);
  } else if constexpr (filter == Filter::least) {
    hn::StoreU(Min(Min(before, value), after), tag, out + x);
  } else {
    hn::StoreU(Max(Max(before, value), after), tag, out + x);
  }
}

template <Filter filter>
void combine(const std::array<const float*, 3>& shared_lines, int count, float* out) {
  const std::array lines = shared_lines;  // a copy, which no store can alias
  int x = 0;
  for (; x + lanes() <= count; x += lanes()) combine_at<filter>(floats, lines, x, out);
  for (; x < count; ++x) combine_at<filter>(hn::CappedTag<float, 1>(), lines, x, out);
}

constexpr FilterKernels filter_table{combine<Filter::blur>, combine<Filter::least>,
                                     combine<Filter::greatest>};

}  // namespace sunbake::baking::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sunbake::baking {
namespace {

/// Combines each value with its neighbours `distance` away: down the columns, then along the rows.
template <typename Value>
Grid<Value> filter_both_ways(const Grid<Value>& grid, int distance, Wrapping wrap,
                             Combine FilterKernels::*filter) {
  const Combine combine =
      simd::build_in_use<FilterKernels>(SUNBAKE_BUILDS_OF(filter_table)).*filter;
  const int count = grid.width() * (std::is_same_v<Value, Rgba> ? 4 : 1);
  const auto in = [](const Value& first) { return reinterpret_cast<const float*>(&first); };
  const auto out = [](Value& first) { return reinterpret_cast<float*>(&first); };
  auto filtered = Grid<Value>::unfilled(grid.size());
  const RowBands bands(grid.size());
  parallel_for(bands.count(), [&](int band) {
    std::vector<Value> line(grid.width() + 2 * distance);
    for (int y = bands.begin(band); y < bands.end(band); ++y) {
      const auto row = [&](int dy) { return in(grid(0, wrapped(y + dy, grid.height(), wrap.y))); };
      combine({row(-distance), row(0), row(distance)}, count, out(line[distance]));
      fill_past_ends(std::span(line), distance, wrap.x);
      combine({in(line[0]), in(line[distance]), in(line[2 * distance])}, count,
              out(filtered(0, y)));
    }
  });
  return filtered;
}

}  // namespace

Image blur(const Image& picture, int distance, Wrapping wrap) {
  return filter_both_ways(picture, distance, wrap, &FilterKernels::blur);
}

Grid<float> blur(const Grid<float>& grid, int distance, Wrapping wrap) {
  return filter_both_ways(grid, distance, wrap, &FilterKernels::blur);
}

Image min3x3(const Image& picture, Wrapping wrap) {
  return filter_both_ways(picture, 1, wrap, &FilterKernels::least);
}

Image max3x3(const Image& picture, Wrapping wrap) {
  return filter_both_ways(picture, 1, wrap, &FilterKernels::greatest);
}

}  // namespace sunbake::baking
#endif
