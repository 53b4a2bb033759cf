// Undoes rounding as far as it can be undone: each texel becomes the range that it came from.
#pragma once

#include <array>

#include "numeric/codes.hpp"
#include "sunbake/source.hpp"

namespace sunbake::baking {

/// The light of a texel before it was rounded: `middle`, give or take `half_step`.
struct Range {
  Rgba middle;
  Rgba half_step;
};

class Rounding {
 public:
  explicit Rounding(const Source& source);

  /// Black and white are the middles of their own ranges, although nothing lies beyond them.
  Range operator()(int x, int y) const;

  /// The quantisation half-step of a typical texel, per channel. Never 0.
  const Rgba& typical_half_step() const { return typical_half_step_; }

 private:
  /// What one stored byte stands for, in light.
  struct Level {
    float shift = 0;  ///< From the byte's own value to the middle of its range.
    float half_step = 0;
  };
  using Levels = std::array<Level, 256>;

  void read_grid(int channel);
  void read_palette(int channel);
  void set_range(int channel, int code, float low, float middle, float high);
  int code_of(int channel, float light) const;
  const Rgba& unmultiplied(int x, int y) const;

  const Source& source_;
  const CodeTable& codes_;
  std::array<Levels, 4> levels_{};
  Rgba typical_half_step_;
};

}  // namespace sunbake::baking
