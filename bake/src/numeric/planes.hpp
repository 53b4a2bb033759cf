// Float rows laid out for the vector kernels.
#pragma once

#include <array>
#include <vector>

#include "sunbake/image.hpp"

namespace sunbake::baking {

/// The most floats that a kernel handles at once. Kernels work in whole vectors, so every array
/// that they touch has room for padded(width) values.
inline constexpr int max_lanes = 16;

/// The width in whole vectors, and two more for kernels that read a window or pairs.
constexpr int padded(int width) {
  return (width + max_lanes - 1) / max_lanes * max_lanes + 2 * max_lanes;
}

/// A drawn row holds its light: three planes if it is opaque, and otherwise four. Under straight
/// alpha, three more hold the plain colour, which a game that ignores alpha sees.
inline constexpr int first_plain_plane = 4;
inline constexpr int max_planes = 7;

constexpr int light_planes(AlphaMode alpha) {
  return alpha == AlphaMode::opaque ? 3 : 4;
}

constexpr int drawn_planes(AlphaMode alpha) {
  return alpha == AlphaMode::straight ? max_planes : light_planes(alpha);
}

/// Some arrays of floats, each padded and aligned, and zero at first: a row's channels, as a rule.
class Planes {
 public:
  Planes() = default;
  Planes(int width, int count)
      : width_(width),
        count_(count),
        stride_(padded(width)),
        blocks_(stride_ / max_lanes * count) {}

  int width() const { return width_; }
  int count() const { return count_; }

  float* operator[](int plane) { return reinterpret_cast<float*>(blocks_.data()) + offset(plane); }
  const float* operator[](int plane) const {
    return reinterpret_cast<const float*>(blocks_.data()) + offset(plane);
  }

  /// Three planes are an opaque colour.
  Rgba texel(int x) const {
    const Planes& planes = *this;
    return {planes[0][x], planes[1][x], planes[2][x], count_ > 3 ? planes[alpha_channel][x] : 1};
  }

  void clear() { std::fill(blocks_.begin(), blocks_.end(), Block{}); }

 private:
  struct alignas(max_lanes * sizeof(float)) Block {
    std::array<float, max_lanes> lanes{};
  };
  std::size_t offset(int plane) const { return plane * stride_; }

  int width_ = 0;
  int count_ = 0;
  std::size_t stride_ = 0;
  std::vector<Block> blocks_;
};

/// A row of a level with those on either side. Where one is not to be had, the row stands for it.
struct RowWindow {
  int y = 0;
  const Planes& above;
  const Planes& here;
  const Planes& below;
};

}  // namespace sunbake::baking
