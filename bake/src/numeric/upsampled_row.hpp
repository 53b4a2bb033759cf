// One row of a picture at up to 8 times its size, by Catmull-Rom.
#pragma once

#include <vector>

#include "numeric/pictures.hpp"
#include "numeric/wrap.hpp"

namespace sunbake::baking {

/// `Value` is float or Rgba.
template <typename Value>
class UpsampledRow {
 public:
  static constexpr int margin = 2;  ///< Texels that it reads to either side.

  /// `picture` must outlive the row.
  UpsampledRow(const Grid<Value>& picture, int upsampling, Wrapping wrap)
      : picture_(picture),
        upsampling_(upsampling),
        wrap_(wrap),
        line_(picture.width() + 2 * margin) {
    for (int i = 0; i < upsampling; ++i) {
      const float offset = (i + 0.5F) / upsampling - 0.5F;
      phases_[i].first = offset < 0 ? -2 : -1;
      const std::array<float, 4> weights = catmull_rom(offset < 0 ? 1 + offset : offset);
      for (int k = 0; k < 4; ++k) phases_[i].weights[k] = everywhere(weights[k]);
    }
  }

  void move_to(int fine_y) {
    const Phase down = phases_[fine_y % upsampling_];
    const auto row = [&](int k) {
      return picture_.row(
          wrapped(fine_y / upsampling_ + down.first + k, picture_.height(), wrap_.y));
    };
    const std::array rows{row(0), row(1), row(2), row(3)};
    for (int x = 0; x < picture_.width(); ++x)
      line_[margin + x] = down.blend(rows[0][x], rows[1][x], rows[2][x], rows[3][x]);
    fill_past_ends(std::span(line_), margin, wrap_.x);
  }

  /// One of the `upsampling` pixels across texel `x`.
  Value at(int x, int part) const {
    const Phase& across = phases_[part];
    const Value* taps = &line_[margin + x + across.first];
    return across.blend(taps[0], taps[1], taps[2], taps[3]);
  }

 private:
  static Value everywhere(float weight) {
    if constexpr (std::is_same_v<Value, Rgba>)
      return Rgba::all(weight);
    else
      return weight;
  }

  /// The four texels, counted from its own, that a part of a texel is made from.
  struct Phase {
    int first = 0;
    std::array<Value, 4> weights{};

    Value blend(const Value& a, const Value& b, const Value& c, const Value& d) const {
      return (a * weights[0] + b * weights[1]) + (c * weights[2] + d * weights[3]);
    }
  };

  const Grid<Value>& picture_;
  int upsampling_;
  Wrapping wrap_;
  std::array<Phase, 8> phases_;
  std::vector<Value> line_;
};

}  // namespace sunbake::baking
