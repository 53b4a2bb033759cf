// Connected patches of ink, and which of them are sprites.
#pragma once

#include <span>

#include "sheet/ink.hpp"

namespace sunbake::baking {

/// Some ink that is more than faint.
struct Component {
  Rect box;  ///< Empty if there is none.
  std::int64_t total = 0;
  std::int64_t squares = 0;
  std::int64_t moment_x = 0;
  std::int64_t moment_y = 0;

  void add_run(const Ink& ink, int first, int end, int y);
  Component& operator+=(const Component& other);

  int extent() const { return std::max(box.size.width, box.size.height); }
  int thickness() const { return std::min(box.size.width, box.size.height); }
  /// Of the ink, from the middle of `frame`.
  std::array<double, 2> offset_in(const Rect& frame) const;
  /// Whether it is more than a sparkle.
  bool is_sprite() const;
  /// Whether its centre is off that of `frame` by at most this share of each side.
  bool is_centred_in(const Rect& frame, double share) const;
};

/// Texels of `part` that touch, at a corner too, are one component.
std::vector<Component> connected_components(const Ink& ink, const Rect& part);

/// The smallest rectangle that holds both.
Rect hull(const Rect& a, const Rect& b);

}  // namespace sunbake::baking
