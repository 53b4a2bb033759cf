// Level 0 of a model, a row at a time: the one path by which any model becomes pixels.
#pragma once

#include <memory>
#include <optional>

#include "draw/layer.hpp"
#include "draw/starburst.hpp"
#include "model/cells.hpp"

namespace sunbake::baking {

/// The source texels all round that are painted black. A thin border is left to Frames.
inline int wide_border(const Model& model) {
  return model.black_border && !model.thin_border ? 1 : 0;
}

/// A model set up for one scale. Constant, and shared by all threads.
class Canvas {
 public:
  /// `model` must be valid, and outlive the canvas. Its offset is read as each row is painted.
  Canvas(const Model& model, int scale);
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;

  const Model& model() const { return model_; }
  int scale() const { return scale_; }
  Size size() const { return size_; }
  int channels() const { return light_planes(model_.alpha); }
  Planes make_light_row() const { return {size_.width, channels()}; }

  Bounds bounds(int y) const;

 private:
  friend class Painter;

  void set_up_detail();
  void set_up_hidden_colour();
  void set_up_cells();
  float border_ceiling(int position, int side) const;

  const Model& model_;
  int scale_;
  Size size_;
  Planes column_ceiling_;
  std::optional<RingTable> rings_;
  std::vector<std::pair<RingTable, Starburst>> ring_layers_;
  Image shrunk_detail_;  ///< When the model's is finer than the output.
  std::optional<Layer> detail_;
  Image hidden_and_top_alpha_;
  std::optional<Layer> hidden_;
  std::vector<std::unique_ptr<Canvas>> cells_;
  CellRows cell_rows_;
};

/// Paints rows of a canvas, fastest from top to bottom. One for each thread.
class Painter {
 public:
  explicit Painter(const Canvas& canvas);
  ~Painter();

  /// `row` has the model's light_planes() or its drawn_planes().
  void paint(int y, Planes& row);

 private:
  struct CellPainter;
  void add_ring_layers(int y, Planes& row);
  void grade(const ColourMatrix& matrix, Planes& row) const;
  void load_ranges(int source_y);
  void paint_cells(int y, Planes& row);

  const Canvas& canvas_;
  std::optional<LayerRows> detail_;
  std::optional<LayerRows> hidden_;
  Planes layer_row_;
  std::vector<float> ray_cover_;
  Planes hidden_row_;
  Planes range_row_;                                 ///< If the model has colour ranges,
  int range_y_ = -1;                                 ///< for this row of the source.
  std::vector<std::unique_ptr<CellPainter>> cells_;  ///< Only those of `last_cells_` exist.
  std::span<const int> last_cells_;
};

/// The model drawn at `scale`, unrounded, and averaged back to its own size.
Image downsample(const Model& model, int scale);

}  // namespace sunbake::baking
