// A picture as its layout is judged: how far each texel stands out from the ground.
#pragma once

#include <cstdint>
#include <vector>

#include "sunbake/source.hpp"

namespace sunbake::baking {

/// In 8-bit steps. Whole numbers, so that no choice depends on the order of a sum.
using Ink = Grid<std::uint8_t>;

/// Ink up to this may be a codec's noise, or the last of a tail that reaches a neighbour.
inline constexpr int faint_ink = 2;

/// The ground is the commonest colour of the outermost texels.
Ink ink_of(const Source& source, bool counts_alpha = true);

/// The ink along one axis of a part of the picture, summed across it. What lies past the last line
/// is the first, so that a tile is seen to go on there.
struct Projection {
  std::vector<std::int64_t> ink;       ///< Of each line.
  std::vector<std::int64_t> crossing;  ///< What a line and the one before it both have.
  int length = 0;                      ///< Of a line.

  /// Whether `count` equal strips leave whole all that they hold.
  bool parts_cleanly(int count) const;
};

struct Projections {
  Projection x;
  Projection y;
};

Projections project(const Ink& ink, const Rect& part);

/// A line that pays the picture no heed goes through as much ink as lies around it. One between
/// sprites that touch goes through up to this share of that.
inline constexpr double touching_share = 0.35;

/// Both are means over texels.
inline bool is_slight(double on_line, double around) {
  return on_line <= touching_share * around + faint_ink / 2.0;
}

}  // namespace sunbake::baking
