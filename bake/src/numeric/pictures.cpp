#include "numeric/pictures.hpp"

#include "numeric/colour.hpp"

namespace sunbake::baking {

Rgba mean(const Image& picture) {
  ColourSum total;
  for (const Rgba& texel : picture.values()) total += texel;
  return total.over(static_cast<double>(picture.size().area()));
}

float variance(const Image& picture) {
  const Rgba middle = mean(picture);
  ColourSum total;
  for (const Rgba& texel : picture.values()) total += square(texel - middle);
  return sum(total.over(static_cast<double>(picture.size().area())));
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
