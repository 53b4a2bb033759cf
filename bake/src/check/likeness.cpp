#include "check/likeness.hpp"

#include <functional>
#include <utility>

#include "numeric/colour.hpp"
#include "numeric/parallel.hpp"
#include "numeric/pictures.hpp"
#include "source/rounding.hpp"

namespace sunbake::baking {
namespace {

/// Enlarging softens single texels and straightens stair-steps, so this share of them may change.
constexpr float grain_allowance = 0.5F;

/// `function(x, y)` around a texel, with weights of 1/4, 1/2 and 1/4 each way.
template <typename Function>
Rgba blurred(Size size, int x, int y, Function function) {
  const auto column = [&](int at) {
    return function(at, std::max(y - 1, 0)) + function(at, y) * 2 +
           function(at, std::min(y + 1, size.height - 1));
  };
  return (column(std::max(x - 1, 0)) + column(x) * 2 + column(std::min(x + 1, size.width - 1))) *
         (1.0F / 16);
}

/// How far the texels around one stand out from their neighbours. An even slope has no grain.
Rgba grain_around(const Image& light, int x, int y) {
  return blurred(light.size(), x, y, [&](int u, int v) {
    return abs(light(u, v) - blurred(light.size(), u, v, std::cref(light)));
  });
}

}  // namespace

double unlikeness(const Source& source, const Image& drawn_back) {
  constexpr float least_contrast = 4 * byte_step;  // a flat picture has none to compare with
  const Image& light = source.light;
  const Size size = light.size();
  const Rounding rounding(source);
  const Rgba bake_rounding = Rgba::all(byte_step / 2);

  const ColourSum squares = sum_over_rows(size, ColourSum{}, [&](ColourSum& total, int y) {
    // As blurred(), but each column is summed once.
    const auto column = [&](int x) {
      const auto difference = [&](int row) { return drawn_back(x, row) - light(x, row); };
      return difference(std::max(y - 1, 0)) + difference(y) * 2 +
             difference(std::min(y + 1, size.height - 1));
    };
    Rgba left = column(0);
    Rgba middle = left;
    for (int x = 0; x < size.width; ++x) {
      const Rgba right = column(std::min(x + 1, size.width - 1));
      Rgba error = abs(left + middle * 2 + right) * (1.0F / 16) - bake_rounding;
      left = std::exchange(middle, right);
      // The cheapest allowance first: most texels need no more.
      if (largest(error) > 0) error -= rounding(x, y).reach;
      if (largest(error) > 0) error -= grain_around(light, x, y) * grain_allowance;
      if (largest(error) > 0) total += square(max(error, {}));
    }
  });
  const float excess = sum(squares.over(static_cast<double>(size.area())));
  return std::sqrt(excess / std::max(variance(light), square(least_contrast)));
}

}  // namespace sunbake::baking
