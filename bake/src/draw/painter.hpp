// Level 0 of a model, a row at a time: the one path by which any model becomes pixels.
#pragma once

#include <optional>

#include "draw/kernels.hpp"

namespace sunbake::baking {

/// A model set up for one scale. Constant, and shared by all threads.
class Canvas {
 public:
  /// `model` must be valid, and outlive the canvas. Its offset is read as each row is painted.
  Canvas(const Model& model, int scale);

  const Model& model() const { return model_; }
  int scale() const { return scale_; }
  Size size() const { return size_; }
  /// Opaque pictures have no alpha plane.
  int channels() const { return model_.alpha == AlphaMode::opaque ? 3 : 4; }

  Bounds bounds(int y) const;

 private:
  friend class Painter;

  /// Where an output texel falls among the detail layer's: the first of four, and their weights.
  struct Taps {
    int first = 0;  ///< Counted from `detail_margin` texels before the layer starts.
    std::array<float, 4> weights{};
  };
  static constexpr int detail_margin = 2;

  Taps taps(int position) const;
  float border_ceiling(int position, int side) const;
  const Image& detail() const { return shrunk_detail_.empty() ? model_.detail : shrunk_detail_; }

  const Model& model_;
  int scale_;
  Size size_;
  std::optional<RingTable> rings_;
  Image shrunk_detail_;  ///< When the model's is finer than the output.
  std::vector<std::int32_t> first_taps_;
  Planes tap_weights_;
  Planes column_ceiling_;
};

/// Paints rows of a canvas, fastest from top to bottom. One for each thread.
class Painter {
 public:
  explicit Painter(const Canvas& canvas);

  /// `row` has the canvas's width and channels.
  void paint(int y, Planes& row);

 private:
  const Planes& enlarged_detail(int index);

  const Canvas& canvas_;
  Planes detail_row_;
  std::array<Planes, 4> enlarged_;  ///< Rows of the detail layer at the output's width.
  std::array<int, 4> enlarged_index_{-1, -1, -1, -1};
};

/// The model drawn at `scale`, unrounded, and averaged back to its own size.
Image draw_back(const Model& model, int scale);

}  // namespace sunbake::baking
