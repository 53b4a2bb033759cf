// IEEE 754 half floats, in plain arithmetic that gives the same bits on every CPU.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "sunbake/image.hpp"

namespace sunbake::formats {

using Half4 = std::array<std::uint16_t, 4>;

namespace half_bits {
inline constexpr int dropped = 13;  // of a float's mantissa
inline constexpr std::uint32_t rebias = (127 - 15) << 23;
inline constexpr std::uint32_t sign = 0x8000;
inline constexpr std::uint32_t infinity = 0x7C00;
inline constexpr std::uint32_t smallest_normal = 0x0400;
}  // namespace half_bits

/// Rounds to the nearest, ties to even. What is too large, or not a number, gives 65504.
constexpr std::uint16_t to_half(float value) {
  using namespace half_bits;
  const auto bits = std::bit_cast<std::uint32_t>(value);
  const std::uint32_t magnitude =
      std::min(bits & 0x7FFFFFFF, std::bit_cast<std::uint32_t>(65504.0F));
  // Floats just above 0.5 are spaced as subnormal halves are, so the addition does the rounding.
  const std::uint32_t subnormal =
      std::bit_cast<std::uint32_t>(std::bit_cast<float>(magnitude) + 0.5F) -
      std::bit_cast<std::uint32_t>(0.5F);
  const std::uint32_t odd = magnitude >> dropped & 1;
  const std::uint32_t normal = (magnitude - rebias + 0xFFF + odd) >> dropped;
  return static_cast<std::uint16_t>((bits >> 16 & sign) |
                                    (subnormal <= smallest_normal ? subnormal : normal));
}

constexpr float from_half(std::uint16_t half) {
  using namespace half_bits;
  const std::uint32_t bits = half & ~sign;
  const float magnitude =
      bits < smallest_normal
          ? static_cast<float>(bits) * 0x1p-24F
          : std::bit_cast<float>((bits << dropped) + (bits < infinity ? rebias : 2 * rebias));
  return (half & sign) != 0 ? -magnitude : magnitude;
}

constexpr Half4 to_half(const Rgba& texel) {
  return {to_half(texel[0]), to_half(texel[1]), to_half(texel[2]), to_half(texel[3])};
}

constexpr Rgba from_half(const Half4& texel) {
  return {from_half(texel[0]), from_half(texel[1]), from_half(texel[2]), from_half(texel[3])};
}

}  // namespace sunbake::formats
