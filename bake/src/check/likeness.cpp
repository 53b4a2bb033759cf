#include "check/likeness.hpp"

#include "numeric/colour.hpp"
#include "numeric/parallel.hpp"
#include "numeric/pictures.hpp"
#include "source/rounding.hpp"

namespace sunbake::baking {

double unlikeness(const Source& source, const Image& drawn_back) {
  constexpr float least_contrast = 4 * byte_step;  // a flat picture has none to compare with
  const Image& light = source.light;
  const Size size = light.size();
  const Rounding rounding(source);
  const Rgba bake_rounding = Rgba::all(byte_step / 2);

  const ColourSum squares = sum_over_rows(size, ColourSum{}, [&](ColourSum& total, int y) {
    const int above = std::max(y - 1, 0);
    const int below = std::min(y + 1, size.height - 1);
    const auto column = [&](int x) {
      const auto difference = [&](int row) { return drawn_back(x, row) - light(x, row); };
      return difference(above) + difference(y) * 2 + difference(below);
    };
    Rgba left = column(0);
    Rgba middle = left;
    for (int x = 0; x < size.width; ++x) {
      const Rgba right = column(std::min(x + 1, size.width - 1));
      const Rgba error = abs(left + middle * 2 + right) * (1.0F / 16) - bake_rounding;
      if (largest(error) > 0) total += square(max(error - rounding(x, y).reach, {}));
      left = middle;
      middle = right;
    }
  });
  const float excess = sum(squares.over(static_cast<double>(size.area())));
  return std::sqrt(excess / std::max(variance(light), square(least_contrast)));
}

}  // namespace sunbake::baking
