#include "numeric/pictures.hpp"

#include "formats/image/border.hpp"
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

std::optional<Rgba> even_border(const Image& picture) {
  bool even = true;
  for_each_border_texel(picture, [&](const Rgba& texel) { even &= texel == picture(0, 0); });
  return even ? std::optional(picture(0, 0)) : std::nullopt;
}

Image crop(const Image& picture, const Rect& part) {
  return tabulate(part.size, [&](int x, int y) { return picture(part.x + x, part.y + y); });
}

void paste(const Image& part, int x, int y, Image& picture) {
  for (int row = 0; row < part.height(); ++row)
    std::ranges::copy(part.row(row), &picture(x, y + row));
}

}  // namespace sunbake::baking
