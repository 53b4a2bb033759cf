// The one place where work is spread over threads.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "sunbake/image.hpp"

namespace sunbake::baking {

/// Calls `task` once for each index from 0 to count - 1, in any order, on any thread.
void parallel_for(int count, const std::function<void(int)>& task);

/// As many parts as a list of `count` cheap items is worth, by that count alone.
inline int parts_for(std::size_t count) {
  return count < 6000 ? 1 : count < 40000 ? 2 : 4;
}

/// Calls `visit(part, index)` for each item of such a list, in order within each part.
template <typename Visit>
void for_each_item(std::size_t count, Visit visit) {
  const int parts = parts_for(count);
  parallel_for(parts, [&](int part) {
    for (std::size_t i = count * part / parts, end = count * (part + 1) / parts; i < end; ++i)
      visit(part, i);
  });
}

/// Cuts a picture's rows into bands by its size alone, so that sums taken band by band come out
/// the same for any number of threads.
class RowBands {
 public:
  explicit RowBands(Size size)
      : height_(size.height),
        rows_(std::max((texels_worth_a_task + size.width - 1) / size.width,
                       (size.height + max_bands - 1) / max_bands)) {}

  int count() const { return (height_ + rows_ - 1) / rows_; }
  int begin(int band) const { return band * rows_; }
  int end(int band) const { return std::min(height_, (band + 1) * rows_); }

 private:
  static constexpr int texels_worth_a_task = 8192;
  static constexpr int max_bands = 32;

  int height_;
  int rows_;
};

/// Calls `visit(y)` for every row of a picture.
template <typename Visit>
void for_each_row(Size size, Visit visit) {
  const RowBands bands(size);
  parallel_for(bands.count(), [&](int band) {
    for (int y = bands.begin(band); y < bands.end(band); ++y) visit(y);
  });
}

/// Calls `add(total, y)` for every row, and joins the totals with `+=` in a fixed order.
template <typename Total, typename Add>
Total sum_over_rows(Size size, const Total& zero, Add add) {
  const RowBands bands(size);
  std::vector<Total> totals(bands.count());
  parallel_for(bands.count(), [&](int band) {
    Total total = zero;
    for (int y = bands.begin(band); y < bands.end(band); ++y) add(total, y);
    totals[band] = std::move(total);
  });
  for (int band = 1; band < bands.count(); ++band) totals[0] += totals[band];
  return std::move(totals[0]);
}

}  // namespace sunbake::baking
