#include "draw/layer.hpp"

#include "numeric/pictures.hpp"
#include "numeric/wrap.hpp"

namespace sunbake::baking {
namespace {

constexpr int layer_margin = 2;  // texels that Catmull-Rom reads past an edge

/// Where an output texel falls among the picture's: the first of four, and their weights.
struct Taps {
  int first = 0;  ///< Counted from `layer_margin` texels before the picture starts.
  std::array<float, 4> weights{};
};

/// In whole numbers, so that equal sides give weights of exactly 0 and 1.
Taps taps_at(int position, int side, int output_side) {
  const int numerator = (2 * position + 1) * side + output_side;
  const int denominator = 2 * output_side;
  return {numerator / denominator,
          catmull_rom(static_cast<float>(numerator % denominator) / denominator)};
}

}  // namespace

Layer::Layer(const Image& picture, int channels, Size output, Wrapping wrap, Overshoot overshoot)
    : picture_(picture),
      channels_(channels),
      output_(output),
      wrap_(wrap),
      overshoot_(overshoot),
      first_taps_(padded(output.width)),
      tap_weights_(output.width, 4) {
  for (int x = 0; x < padded(output.width); ++x) {
    const Taps column = taps_at(std::min(x, output.width - 1), picture.width(), output.width);
    first_taps_[x] = column.first;
    for (int k = 0; k < 4; ++k) tap_weights_[k][x] = column.weights[k];
  }
}

LayerRows::LayerRows(const Layer& layer)
    : layer_(layer), narrow_(layer.picture_.width() + 2 * layer_margin, layer.channels_) {
  if (layer.enlarges()) widened_.fill(Planes(layer.output_.width, layer.channels_));
}

const Planes& LayerRows::widened(int index) {
  const int slot = index % 4;
  if (widened_index_[slot] == index) return widened_[slot];

  const Image& picture = layer_.picture_;
  kernels().split_row(picture.row(wrapped(index - layer_margin, picture.height(), layer_.wrap_.y)),
                      layer_margin, narrow_);
  for (int c = 0; c < narrow_.count(); ++c)
    fill_past_ends(std::span(narrow_[c], narrow_.width()), layer_margin, layer_.wrap_.x);
  kernels().enlarge_row(narrow_, layer_.first_taps_.data(), layer_.tap_weights_, layer_.overshoot_,
                        widened_[slot]);
  widened_index_[slot] = index;
  return widened_[slot];
}

void LayerRows::put(int y, Mode mode, Planes& row) {
  if (!layer_.enlarges()) {
    kernels().split_row(layer_.picture_.row(y), 0, mode == Mode::add ? narrow_ : row);
    if (mode == Mode::add) kernels().accumulate_row(narrow_, row);
    return;
  }
  const auto [first, weights] = taps_at(y, layer_.picture_.height(), layer_.output_.height);
  kernels().blend_rows(
      {&widened(first), &widened(first + 1), &widened(first + 2), &widened(first + 3)}, weights,
      layer_.overshoot_, mode, row);
}

}  // namespace sunbake::baking
