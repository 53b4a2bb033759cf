// The inner loops of the check. Like those of drawing, they give the same bits on every CPU.
#pragma once

#include <span>

#include "numeric/planes.hpp"

namespace sunbake::baking {

/// What some rows of four planes hold down each column.
struct ColumnSummary {
  explicit ColumnSummary(int width) : total(width, 4), low(total), high(total) {}

  Planes total;
  Planes low;
  Planes high;
};

struct CheckKernels {
  /// Spreads `row.width()` texels over four planes, from 0 to 1.
  void (*unpack_row)(const Rgba8* texels, Planes& row);

  void (*multiply_by_alpha)(Planes& row);

  /// Fills `total` with the sums of the columns from `left` on.
  void (*sum_columns)(std::span<const Planes> rows, int left, Planes& total);

  void (*summarise)(std::span<const Planes> rows, ColumnSummary& summary);

  /// Joins the first `count` columns of a summary in pairs, in place.
  void (*halve_summary)(int count, ColumnSummary& summary);

  /// The range of `expected`, and in `summary.total` the sum of `found` less it. `farthest` has one
  /// plane, for the largest difference in any channel.
  void (*compare)(std::span<const Planes> expected, std::span<const Planes> found,
                  ColumnSummary& summary, Planes& farthest);
};

const CheckKernels& check_kernels();

}  // namespace sunbake::baking
