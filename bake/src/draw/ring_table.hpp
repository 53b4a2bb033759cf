// A profile, sampled for one scale.
#pragma once

#include <vector>

#include "model/ring_metric.hpp"
#include "numeric/planes.hpp"

namespace sunbake::baking {

/// The profile as a straight line for each cell of radius, with its hard edges kept apart.
struct RingTable {
  /// Cells are a little wider than an output texel. N neighbouring texels then fall in N cells at
  /// most, so a kernel can look them up with one load and a shuffle, which is far faster than a
  /// gather.
  static constexpr float cells_per_texel = 15.0F / 16;

  struct HardEdge {
    float radius = 0;       ///< In cells.
    int first_outside = 0;  ///< Cells from this one on hold the outer colour.
    Rgba jump;              ///< The inner colour less the outer.
  };

  /// `profile` is not empty, and `size` is in source texels.
  RingTable(const Shape& shape, const Profile& profile, Size size, int scale);

  /// Bounds, in multiples of `max_lanes`, on the part of row `y` that lies within the last cell.
  std::array<int, 2> columns_within(int y, int width) const;

  RingMetric metric;  ///< From output texels to cells.
  int last_cell = 0;
  Planes start;  ///< Per channel: the colour where each cell starts,
  Planes slope;  ///< and its change across the cell.
  std::vector<HardEdge> edges;
  std::vector<int> first_edge;  ///< Per cell: the first edge that may touch it or a later one.
};

}  // namespace sunbake::baking
