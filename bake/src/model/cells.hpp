// Where a sheet's cells lie, in its source and on each level of its bake.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sunbake/model.hpp"

namespace sunbake::baking {

inline constexpr std::size_t max_cells = 65536;

std::vector<Rect> rects_of(std::span<const Cell> cells);

/// A cell of a sheet of size `source` on a level of size `level`, if it is whole texels there.
std::optional<Rect> on_level(const Rect& cell, Size source, Size level);

/// Whether every cell has texels, lies within `size`, and shares none with another.
bool cells_fit(std::span<const Rect> cells, Size size);

/// Finds the cells that cross a row, in a time that does not grow with their number.
class CellRows {
 public:
  CellRows() = default;
  CellRows(std::span<const Rect> cells, int height);

  /// Indices, in rising order.
  std::span<const int> crossing(int y) const {
    return rows_.empty() ? std::span<const int>() : rows_[y];
  }

 private:
  std::vector<std::vector<int>> rows_;
};

}  // namespace sunbake::baking
