// Small operations on whole pictures.
#pragma once

#include <array>
#include <optional>

#include "sunbake/image.hpp"

namespace sunbake::baking {

/// A sum of colours, wide enough for every texel of a picture.
struct ColourSum {
  std::array<double, 4> channels{};

  ColourSum& operator+=(const Rgba& colour) {
    for (int c = 0; c < 4; ++c) channels[c] += colour[c];
    return *this;
  }
  ColourSum& operator+=(const ColourSum& other) {
    for (int c = 0; c < 4; ++c) channels[c] += other.channels[c];
    return *this;
  }
  Rgba over(double count) const {
    Rgba mean;
    for (int c = 0; c < 4; ++c) mean[c] = static_cast<float>(channels[c] / count);
    return mean;
  }
};

/// As the copy constructor, on every thread.
Image copy_of(const Image& picture);

Rgba mean(const Image& picture);
Rgba mean_square(const Image& picture, const Rgba& about = {});

/// The mean squared distance of a texel from the picture's mean, over all four channels.
float variance(const Image& picture);

/// Averages blocks of `factor` x `factor` texels. Both sides must be multiples of it.
template <typename Value>
Grid<Value> shrink(const Grid<Value>& picture, int factor) {
  Grid<Value> small({picture.width() / factor, picture.height() / factor});
  const float share = 1.0F / (factor * factor);
  for (int y = 0; y < picture.height(); ++y) {
    const Value* value = picture.row(y).data();
    for (Value& total : small.row(y / factor)) {
      for (int i = 0; i < factor; ++i) total += *value++ * share;
    }
  }
  return small;
}

/// Interpolates between the four texels around a point, holding the edge texels.
Rgba bilinear(const Image& picture, float x, float y);

/// The weights of four samples for a point `t` of the way from the second to the third.
inline std::array<float, 4> catmull_rom(float t) {
  return {((2 - t) * t - 1) * t / 2, ((3 * t - 5) * t * t + 2) / 2, ((4 - 3 * t) * t + 1) * t / 2,
          (t - 1) * t * t / 2};
}

/// Each channel's largest value in the outermost texels.
Rgba border_peak(const Image& picture);

/// The colour of the outermost texels, if they all have the same.
std::optional<Rgba> even_border(const Image& picture);

Image crop(const Image& picture, const Rect& part);
void paste(const Image& part, int x, int y, Image& picture);

}  // namespace sunbake::baking
