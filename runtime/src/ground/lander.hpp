// The parts of Lander's arithmetic that only this library needs.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "sunbake/runtime/landscape.hpp"

namespace sunbake::runtime::lander {

inline constexpr int front_row = 10;
inline constexpr Fixed eye_distance = 20 * tile;  ///< From the eye to the back of the patch.
inline constexpr int highest_camera = 100;        ///< In tiles; any higher would overflow.

/// Wraps, as the game's X and Z do.
inline Fixed to_fixed(double tiles) {
  return static_cast<Fixed>(std::llround(std::fmod(tiles, 256) * tile));
}

/// One turn in 1024 steps, in 8.24.
const std::array<Fixed, 1024>& sine_table();

/// `point` is relative to the eye, with z above 0.
ScreenPoint project(Position point);

/// The colour byte of a tile, from the altitudes at the two ends of its front edge.
std::uint8_t tile_colour(Fixed left, Fixed right, int row);

inline Rgb palette_colour(std::uint8_t colour) {
  const Rgba8 bytes = palette(colour);
  const auto channel = [&](int index) { return static_cast<float>(bytes[index]) / 255; };
  return {channel(0), channel(1), channel(2)};
}

}  // namespace sunbake::runtime::lander
