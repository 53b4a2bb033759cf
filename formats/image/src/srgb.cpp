// The curve of IEC 61966-2-1. Its exponent 2.4 is 12/5, so whole powers and roots serve in place
// of pow(), whose last bit differs between C libraries.
#include <cmath>

#include "sunbake/image.hpp"

namespace sunbake {
namespace {

/// Newton's method, from the chord of the root between two powers of 2^degree.
double root(double value, int degree) {
  int exponent = 0;
  std::frexp(value, &exponent);
  const auto doublings = static_cast<int>(std::floor((exponent - 1.0) / degree));
  const double reduced = std::ldexp(value, -doublings * degree);  // in [1, 2^degree)
  double estimate = 1 + (reduced - 1) / ((1 << degree) - 1);
  for (int round = 0; round < 7; ++round) {
    double power = 1;
    for (int factor = 1; factor < degree; ++factor) power *= estimate;
    estimate += (reduced / power - estimate) / degree;
  }
  return std::ldexp(estimate, doublings);
}

}  // namespace

float srgb_to_linear(float encoded) {
  if (encoded <= 0.04045F) return std::max(encoded, 0.0F) / 12.92F;
  const double base = (encoded + 0.055) / 1.055;
  return static_cast<float>(base * base * root(base * base, 5));
}

float linear_to_srgb(float linear) {
  if (linear <= 0.0031308F) return std::max(linear, 0.0F) * 12.92F;
  const double cube_root = root(linear, 3);
  return static_cast<float>(1.055 * cube_root * std::sqrt(std::sqrt(cube_root)) - 0.055);
}

}  // namespace sunbake
