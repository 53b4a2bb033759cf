// A layer's rays, set up for one scale.
#pragma once

#include <span>
#include <vector>

#include "numeric/angles.hpp"
#include "sunbake/model.hpp"

namespace sunbake::baking {

class Starburst {
 public:
  Starburst(const RingLayer& layer, int scale);

  /// For each texel of output row `y`, the share of the layer that shows: all, if it has no rays.
  void cover(int y, std::span<float> row) const;

 private:
  /// In output texels.
  struct Spike {
    Vector axis;
    float length;
    float half_width;
    float strength;
  };

  Vector centre_;
  std::vector<Spike> spikes_;
};

}  // namespace sunbake::baking
