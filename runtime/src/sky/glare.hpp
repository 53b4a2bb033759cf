// Glare: in enhanced mode, stars and dust fade near a sun that is in sight.
#pragma once

#include <algorithm>

#include "sunbake/runtime/geometry.hpp"

namespace sunbake::runtime {

class Glare {
 public:
  /// No glare.
  Glare() = default;

  /// `sun` is in camera space. A sun of `visibility` 1 hides all within the angle `inner` of it,
  /// and nothing beyond `outer`.
  Glare(Vec3 sun, double visibility, double inner, double outer)
      : sun_(normalised(sun)),
        visibility_(visibility),
        inner_(inner),
        outer_(outer),
        outer_cosine_(std::cos(outer)) {}

  /// The share of its light that a point keeps.
  double at(Vec2 view_units) const {
    if (visibility_ == 0) return 1;
    const double cosine = dot(sun_, normalised({view_units.x, view_units.y, 1}));
    if (cosine <= outer_cosine_) return 1;
    const double angle = std::acos(std::min(cosine, 1.0));
    if (angle <= inner_) return 1 - visibility_;
    const double way_out = (angle * angle - inner_ * inner_) / (outer_ * outer_ - inner_ * inner_);
    return 1 - visibility_ * (1 - way_out);
  }

 private:
  Vec3 sun_;
  double visibility_ = 0;
  double inner_ = 0;
  double outer_ = 0;
  double outer_cosine_ = 1;
};

}  // namespace sunbake::runtime
