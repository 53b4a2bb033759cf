// The network: from the evidence around a texel, to how each part of it is drawn.
// bake/learn/network.py is the same for training.
#pragma once

#include <functional>

#include "detail/learned/evidence.hpp"

namespace sunbake::baking {

/// The network answers for this many parts of a texel each way.
inline constexpr int network_upsampling = 4;

/// What the network says of one part of a texel.
struct Answer {
  Rgba correction;  ///< On the colour axes, in the yardstick's units.
  /// Before their clipping: doubt in the rings, the share of the rays to keep, and the share of the
  /// residual that is noise, on the first colour axis and on the others.
  Rgba shares;
};

/// For the parts of one texel, row by row.
using Answers = std::array<Answer, square(network_upsampling)>;

/// The columns from `left` up to `right` of one row.
struct Run {
  int left = 0;
  int right = 0;

  bool empty() const { return left >= right; }
  Run joined(const Run& other) const {
    if (empty() || other.empty()) return empty() ? other : *this;
    return {std::min(left, other.left), std::max(right, other.right)};
  }
};

/// One run in each row from `top` down.
struct Region {
  int top = 0;
  std::vector<Run> runs;
};

/// Calls `take(x, y, answers)` for each texel of `region`, on this thread. The answers do not
/// depend on how a picture is cut into regions.
void run_network(const Evidence& evidence, const Region& region,
                 const std::function<void(int, int, const Answers&)>& take);

}  // namespace sunbake::baking
