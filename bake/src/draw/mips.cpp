#include "draw/mips.hpp"

#include <utility>

#include "draw/kernels.hpp"

namespace sunbake::baking {

MipFilter::MipFilter(Size larger, int dark_margin)
    : even_(larger.width % 2 == 0 && larger.height % 2 == 0),
      row_count_(std::min(larger.height, 2 + larger.height % 2)) {
  if (even_) return;
  columns_ = weights_for(larger.width, dark_margin);
  rows_ = weights_for(larger.height, dark_margin);
}

MipFilter::Weights MipFilter::weights_for(int side, int dark_margin) {
  if (side == 1) return {{1, 0, 0}};
  const int half = side / 2;
  Weights weights(half, {0.5F, 0.5F, 0});
  if (side % 2 == 0) return weights;

  const float unit = 1.0F / side;
  for (int i = 0; i < half; ++i) weights[i] = {(half - i) * unit, half * unit, (i + 1) * unit};

  // The last texel of an even margin would take a sliver of the first lit one. Send that inward.
  const int kept = dark_margin / 2;
  if (kept > 0 && dark_margin % 2 == 0 && 2 * kept < half) {
    weights[kept][0] += std::exchange(weights[kept - 1][2], 0.0F);
    weights[half - kept - 1][2] += std::exchange(weights[half - kept][0], 0.0F);
  }
  return weights;
}

void MipFilter::filter_row(int y, const std::array<const Planes*, 3>& rows, Planes& out) const {
  if (even_) {
    kernels().halve_rows(*rows[0], *rows[1], out);
    return;
  }
  for (int c = 0; c < out.count(); ++c) {
    float* to = out[c];
    std::fill_n(to, out.width(), 0.0F);
    for (int k = 0; k < row_count_; ++k) {
      const float* from = (*rows[k])[c];
      for (int x = 0; x < out.width(); ++x, from += 2) {
        const auto& weights = columns_[x];
        to[x] += rows_[y][k] * (weights[0] * from[0] + weights[1] * from[1] + weights[2] * from[2]);
      }
    }
  }
}

}  // namespace sunbake::baking
