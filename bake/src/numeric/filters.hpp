// Small separable filters.
#pragma once

#include "numeric/colour.hpp"
#include "numeric/parallel.hpp"
#include "numeric/wrap.hpp"

namespace sunbake::baking {

/// Weights 1/4, 1/2, 1/4, on texels `distance` apart. Distances of 1, 2, 4... in turn make ever
/// wider bells.
Image blur(const Image& picture, int distance, Wrapping wrap = {});
Grid<float> blur(const Grid<float>& grid, int distance, Wrapping wrap = {});

/// Each channel's least, or greatest, value in the 3 x 3 texels around each.
Image min3x3(const Image& picture, Wrapping wrap = {});
Image max3x3(const Image& picture, Wrapping wrap = {});

/// Smooths a line there and back. Between values i - 1 and i, it averages over about
/// `distance_at(i)`.
template <typename Value, typename Distance>
void smooth_line(std::vector<Value>& values, Distance distance_at) {
  const auto blend = [&](std::size_t i, std::size_t from) {
    const float distance = distance_at(std::max(i, from));
    values[i] += (values[from] - values[i]) * (distance / (1 + distance));
  };
  for (std::size_t i = 1; i < values.size(); ++i) blend(i, i - 1);
  for (std::size_t i = values.size(); i > 1; --i) blend(i - 2, i - 1);
}

/// A grid of `function(x, y)`.
template <typename Function>
auto tabulate(Size size, Function function) {
  auto grid = Grid<decltype(function(0, 0))>::unfilled(size);
  for_each_row(size, [&](int y) {
    const auto row = grid.row(y);
    for (int x = 0; x < size.width; ++x) row[x] = function(x, y);
  });
  return grid;
}

}  // namespace sunbake::baking
