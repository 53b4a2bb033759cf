#include "numeric/pictures.hpp"

#include "numeric/colour.hpp"
#include "numeric/filters.hpp"

namespace sunbake::baking {

namespace {

/// Floats are exact enough for a short run, and much faster than doubles.
template <typename Function>
Rgba mean_of(const Image& picture, Function function) {
  constexpr int run = 32;
  const ColourSum total = sum_over_rows(picture.size(), ColourSum{}, [&](ColourSum& sum, int y) {
    const auto row = picture.row(y);
    for (int first = 0; first < picture.width(); first += run) {
      Rgba part;
      for (const Rgba& texel : row.subspan(first, std::min(run, picture.width() - first)))
        part += function(texel);
      sum += part;
    }
  });
  return total.over(static_cast<double>(picture.size().area()));
}

}  // namespace

Image copy_of(const Image& picture) {
  return tabulate(picture.size(), [&](int x, int y) { return picture(x, y); });
}

Rgba mean(const Image& picture) {
  return mean_of(picture, [](const Rgba& texel) { return texel; });
}

Rgba mean_square(const Image& picture, const Rgba& about) {
  return mean_of(picture, [about](const Rgba& texel) { return square(texel - about); });
}

float variance(const Image& picture) {
  return sum(mean_square(picture, mean(picture)));
}

Image shrink(const Image& picture, int factor) {
  Image small({picture.width() / factor, picture.height() / factor});
  const float share = 1.0F / square(factor);
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x)
      small(x / factor, y / factor) += picture(x, y) * share;
  }
  return small;
}

Rgba bilinear(const Image& picture, float x, float y) {
  const auto left = static_cast<int>(std::floor(x - 0.5F));
  const auto top = static_cast<int>(std::floor(y - 0.5F));
  const auto along_row = [&](int row) {
    return mix(picture.clamped(left, row), picture.clamped(left + 1, row), x - 0.5F - left);
  };
  return mix(along_row(top), along_row(top + 1), y - 0.5F - top);
}

Rgba border_peak(const Image& picture) {
  Rgba peak;
  for_each_border_texel(picture, [&](const Rgba& texel) { peak = max(peak, texel); });
  return peak;
}

}  // namespace sunbake::baking
