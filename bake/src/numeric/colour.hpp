// Arithmetic on colours, beyond Rgba's own operators.
#pragma once

#include <algorithm>
#include <cmath>

#include "sunbake/image.hpp"

namespace sunbake::baking {

/// One step of an 8-bit channel.
inline constexpr float byte_step = 1.0F / 255;

inline constexpr float largest_half_float = 65504;

template <typename Number>
constexpr Number square(Number value) {
  return value * value;
}

template <typename Operation>
Rgba per_channel(const Rgba& a, const Rgba& b, Operation operation) {
  return {operation(a[0], b[0]), operation(a[1], b[1]), operation(a[2], b[2]),
          operation(a[3], b[3])};
}

inline Rgba divide(const Rgba& a, const Rgba& b) {
  return a / b;
}

inline Rgba clamp(const Rgba& value, const Rgba& low, const Rgba& high) {
  return min(max(value, low), high);
}

inline Rgba abs(const Rgba& value) {
  return max(value, Rgba{} - value);
}

/// How far `value` lies outside -slack..slack, with its sign.
inline Rgba beyond(const Rgba& value, const Rgba& slack) {
  return value - clamp(value, Rgba{} - slack, slack);
}

inline Rgba mix(const Rgba& from, const Rgba& to, float share) {
  return from + (to - from) * share;
}

inline float sum(const Rgba& value) {
  return (value[0] + value[2]) + (value[1] + value[3]);
}

inline float dot(const Rgba& a, const Rgba& b) {
  return sum(a * b);
}

inline float magnitude(const Rgba& value) {
  return std::sqrt(dot(value, value));
}

inline float brightest_colour(const Rgba& value) {
  return std::max(std::max(value[0], value[1]), value[2]);
}

inline float largest(const Rgba& value) {
  return std::max(brightest_colour(value), value[alpha_channel]);
}

inline Rgba with_alpha(const Rgba& value, float alpha) {
  return {value[0], value[1], value[2], alpha};
}

/// A texel without light.
inline Rgba black_of(AlphaMode alpha) {
  return {0, 0, 0, alpha == AlphaMode::opaque ? 1.0F : 0.0F};
}

/// 0 at or below 0, 1 at or above 1, and level at both.
inline float smoothstep(float position) {
  const float t = std::clamp(position, 0.0F, 1.0F);
  return t * t * (3 - 2 * t);
}

}  // namespace sunbake::baking
