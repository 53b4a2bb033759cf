// The piecewise parabolic method, along each axis in turn: Colella and Woodward, Journal of
// Computational Physics 54 (1984), equations 1.6 to 1.10.
#include "pipeline/sizes/resize.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "pipeline/api/swatch.hpp"
#include "sunbake/edit.hpp"

namespace sunbake::pipeline {
namespace {

// Across one texel, from 0 to 1.
struct Parabola {
  double left;
  double mean;
  double right;

  // Flat at a peak or a dip, and otherwise never past its ends.
  Parabola monotone() const {
    if ((right - mean) * (mean - left) <= 0) return {mean, mean, mean};
    if (std::abs(mean - left) > 2 * std::abs(right - mean))
      return {3 * mean - 2 * right, mean, right};
    if (std::abs(right - mean) > 2 * std::abs(mean - left))
      return {left, mean, 3 * mean - 2 * left};
    return *this;
  }

  double integral_to(double x) const {
    const double bulge = 6 * mean - 3 * (left + right);
    return x * (left + x * ((right - left + bulge) / 2 - x * bulge / 3));
  }
};

std::vector<Parabola> parabolas_of(const Image& picture, int y, int channel) {
  const auto at = [&](int x) -> double { return picture.clamped(x, y)[channel]; };
  const auto edge_before = [&](int x) {
    const double cubic = (7 * (at(x - 1) + at(x)) - at(x - 2) - at(x + 1)) / 12;
    return std::clamp(cubic, std::min(at(x - 1), at(x)), std::max(at(x - 1), at(x)));
  };
  std::vector<Parabola> parabolas(picture.width());
  for (int x = 0; x < picture.width(); ++x) {
    parabolas[x] = Parabola{edge_before(x), at(x), edge_before(x + 1)}.monotone();
  }
  return parabolas;
}

// Over texel `index` of `count` that span the row.
float mean_over(std::span<const Parabola> row, int index, int count) {
  const double start = static_cast<double>(index * row.size()) / count;
  const double end = static_cast<double>((index + 1) * row.size()) / count;
  double sum = 0;
  for (int x = static_cast<int>(start); x < end; ++x) {
    sum +=
        row[x].integral_to(std::min(end - x, 1.0)) - row[x].integral_to(std::max(start - x, 0.0));
  }
  return static_cast<float>(std::max(0.0, sum / (end - start)));
}

// Each row, at its new length, is a column of the result.
Image rows_resized(const Image& picture, int length) {
  Image columns({picture.height(), length});
  for (int y = 0; y < picture.height(); ++y) {
    for (int channel = 0; channel < 4; ++channel) {
      const std::vector<Parabola> row = parabolas_of(picture, y, channel);
      for (int x = 0; x < length; ++x) columns(y, x)[channel] = mean_over(row, x, length);
    }
  }
  return columns;
}

}  // namespace

Image resized(const Image& picture, Size size) {
  return rows_resized(rows_resized(picture, size.width), size.height);
}

Picture resized_picture(const Source& source, Size size) {
  Picture picture{resized(source.light, size),
                  source.alpha == AlphaMode::opaque ? DeclaredAlpha::none : DeclaredAlpha::straight,
                  SampleType::floating};
  const bool straight = source.alpha == AlphaMode::straight;
  const Image hidden = straight ? resized(source.straight_colour, size) : Image();
  for (std::size_t at = 0; at < size.area(); ++at) {
    Rgba& texel = picture.image.values()[at];
    const float alpha = texel[alpha_channel] = std::min(texel[alpha_channel], 1.0F);
    for (int c = 0; c < alpha_channel; ++c) {
      if (straight) texel[c] = alpha > 0 ? texel[c] / alpha : hidden.values()[at][c];
      texel[c] = std::min(texel[c], source.peak);
    }
  }
  return picture;
}

Model resized_model(const Model& model, Size size) {
  constexpr int longest_detail = 2048;
  const auto upsampling = static_cast<int>(
      std::bit_floor<unsigned>(std::clamp(longest_detail / longer_side(size), 1, 8)));
  const Size fine{size.width * upsampling, size.height * upsampling};
  const int scale = (longer_side(fine) - 1) / longer_side(model.size) + 1;
  return {.size = size,
          .alpha = model.alpha,
          .colour_space = model.colour_space,
          .detail = resized(light_at(model, scale), fine),
          .ceiling = highest_ceiling(model),
          .black_border = model.black_border,
          .clear_border = model.clear_border,
          .thin_border = true,
          .ground = model.ground,
          .wrap = model.wrap};
}

}  // namespace sunbake::pipeline
