// One mip level from the level above, by exact area: odd sizes keep their mean too.
#pragma once

#include <array>
#include <vector>

#include "numeric/planes.hpp"
#include "sunbake/image.hpp"

namespace sunbake::baking {

class MipFilter {
 public:
  /// `dark_margin` texels all round the larger level are black. Half as many will be in the
  /// smaller.
  MipFilter(Size larger, int dark_margin);

  /// Row y of the smaller level comes from this many rows of the larger, starting at 2y.
  int row_count() const { return row_count_; }

  void filter_row(int y, const std::array<const Planes*, 3>& rows, Planes& out) const;

 private:
  using Weights = std::vector<std::array<float, 3>>;
  static Weights weights_for(int side, int dark_margin);

  bool even_;
  int row_count_;
  Weights columns_;
  Weights rows_;
};

}  // namespace sunbake::baking
