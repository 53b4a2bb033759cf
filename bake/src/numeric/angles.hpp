// Trigonometry from the four operations alone: the C library's differs in the last bit by machine.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sunbake::baking {

inline constexpr float pi = std::numbers::pi_v<float>;

struct Vector {
  float x = 0;
  float y = 0;
};

inline float length(Vector v) {
  return std::sqrt(v.x * v.x + v.y * v.y);
}

/// (cos, sin), by Taylor's series.
inline Vector direction(double angle) {
  constexpr double turn = 2 * std::numbers::pi;
  const double x = angle - turn * std::round(angle / turn);
  double cosine = 1;
  double sine = 1;
  for (int n = 20; n > 0; n -= 2) {
    cosine = 1 - cosine * x * x / (n * (n - 1));
    sine = 1 - sine * x * x / (n * (n + 1));
  }
  return {static_cast<float>(cosine), static_cast<float>(sine * x)};
}

/// atan2(v.y, v.x) to within 1e-6, by Gregory's series about the nearest multiple of 45 degrees.
inline float angle_of(Vector v) {
  const float low = std::min(std::abs(v.x), std::abs(v.y));
  const float high = std::max(std::max(std::abs(v.x), std::abs(v.y)), 1e-30F);
  // Choices are made by multiplying, so that a loop over this vectorises.
  const float diagonal = low > (std::numbers::sqrt2_v<float> - 1) * high ? 1 : 0;
  const float t = (low - diagonal * high) / (high + diagonal * low);
  const float s = t * t;
  const float series =
      1 - s * (1.0F / 3 - s * (0.2F - s * (1.0F / 7 - s * (1.0F / 9 - s * (1.0F / 11)))));
  const float in_octant = t * series + diagonal * (pi / 4);
  const float in_quadrant =
      pi / 4 - std::copysign(pi / 4 - in_octant, std::abs(v.x) - std::abs(v.y));
  return std::copysign(pi / 2 - std::copysign(pi / 2 - in_quadrant, v.x), v.y);
}

}  // namespace sunbake::baking
