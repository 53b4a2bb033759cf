// Where something is and which way it points, tick by tick.
#pragma once

#include <vector>

#include "sunbake/runtime/geometry.hpp"

namespace sunbake::view {

/// In degrees, as people type them.
struct Aim {
  double heading = 0;    ///< 0 is +Z, and 90 is +X.
  double elevation = 0;  ///< Upward, toward -Y.
  double roll = 0;       ///< Clockwise.

  runtime::Mat3 orientation() const;
};

struct Key {
  double tick = 0;
  runtime::Vec3 position;
  Aim aim;
  bool cut = false;  ///< Leap to this key rather than glide.
};

/// Straight lines between keys. It rests at the first before that, and at the last after it.
struct Path {
  std::vector<Key> keys{Key{}};  ///< At least one, in rising order of tick.

  Key at(double tick) const;

  /// Whether a cut falls after the tick `from` and no later than `to`.
  bool cuts_between(double from, double to) const;
};

}  // namespace sunbake::view
