// Keeps a sprite's outermost texels at the colour of its ground, so that no square shows around it.
#pragma once

#include <optional>

#include "model/cells.hpp"
#include "numeric/planes.hpp"

namespace sunbake::baking {

/// The outlines of a picture, or of a sheet's cells, on one level.
class Frames {
 public:
  Frames(const Model& model, Size level);

  /// Sets the outermost texels in `row`, a copy of `rows.here`, and passes what they held to the
  /// texels inside them, which keeps the light.
  void pin(const RowWindow& rows, Planes& row) const;
  bool would_change(const RowWindow& rows) const;

  /// The cell that a texel lies in, or else the whole level.
  Rect around(int x, int y) const;

 private:
  using Ground = std::array<std::optional<float>, max_planes>;  ///< Unset: that plane is free.
  static Ground ground_of(const Model& model);

  struct Frame {
    Rect rect;
    Ground ground;
    bool left = true;  ///< The sides that are kept.
    bool top = true;
    bool right = true;
    bool bottom = true;
  };
  void add_frames(const Model& model);
  static void pin_line(const RowWindow& rows, int plane, const Frame& frame, float ground,
                       float ceiling, std::span<float> line);

  Size level_;
  float ceiling_;
  float alpha_ceiling_;
  std::vector<Rect> cells_;
  CellRows cell_rows_;
  std::vector<Frame> framed_;
  CellRows framed_rows_;
};

}  // namespace sunbake::baking
