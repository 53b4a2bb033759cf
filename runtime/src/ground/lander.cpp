#include "ground/lander.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace sunbake::runtime::lander {
namespace {

// X and Z wrap, so their sums are unsigned.
using Wrapping = std::uint32_t;

constexpr Fixed mid_height = 5 * tile;
constexpr Wrapping launchpad_size = 8 * tile;
constexpr Wrapping half_patch_width = 11 * tile / 2;
constexpr ScreenPoint vanishing_point{160, 64};

std::array<Fixed, 1024> make_sine_table() {
  std::array<Fixed, 1024> table{};
  for (std::size_t i = 0; i < table.size(); ++i) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(i) / 1024;
    table[i] = static_cast<Fixed>(2147483647.0 * std::sin(angle)) >> 7;
  }
  // Where the game's table was rounded differently. A tile's colour hangs on the lowest bits.
  table[567] = table[969] = -5555042;
  table[868] = -13716798;
  return table;
}

int with_sign_of(Fixed value, std::int64_t magnitude) {
  return static_cast<int>(value < 0 ? -magnitude : magnitude);
}

// The game's other division, for a point more than 45 degrees below the eye. It roughly doubles x.
ScreenPoint steep_offset(Position point) {
  const auto bits = static_cast<Wrapping>(point.x | point.y | point.z);
  const int shift = point.x < 0 ? 0 : std::countl_zero(bits) - 1;
  const auto top = [shift](std::int64_t value, int dropped) { return value << shift >> dropped; };
  const std::int64_t divisor = top(point.z, 23);

  std::int64_t remainder = top(point.y, 24);
  int quotient = 0;
  for (int bit = 0; bit < 8; ++bit) {
    remainder *= 2;
    quotient *= 2;
    if (remainder >= divisor) {
      remainder -= divisor;
      ++quotient;
    }
    remainder &= 255;
  }
  return {with_sign_of(point.x, 1024 * top(std::abs(point.x), 24) / divisor), 2 * quotient};
}

ScreenPoint shallow_offset(Position point) {
  const auto divide = [&](Fixed value) {
    return with_sign_of(value, std::min<std::int64_t>(255, 256 * std::llabs(value) / point.z));
  };
  return {divide(point.x), divide(point.y)};
}

}  // namespace

const std::array<Fixed, 1024>& sine_table() {
  static const auto table = make_sine_table();
  return table;
}

Fixed altitude(Fixed signed_x, Fixed signed_z) {
  const auto x = static_cast<Wrapping>(signed_x);
  const auto z = static_cast<Wrapping>(signed_z);
  if (x < launchpad_size && z < launchpad_size) return launchpad_altitude;

  const auto sine = [&table = sine_table()](Wrapping angle) { return table[angle >> 22]; };
  const Fixed height = sine(x - 2 * z) + sine(4 * x + 3 * z) + sine(3 * z - 5 * x) +
                       sine(7 * x + 5 * z) + (sine(5 * x + 11 * z) >> 1) +
                       (sine(10 * x + 7 * z) >> 1);
  return std::min(mid_height - height, sea_level);
}

ScreenPoint project(Position point) {
  const ScreenPoint offset = point.y > point.z ? steep_offset(point) : shallow_offset(point);
  return {vanishing_point.x + offset.x, vanishing_point.y + offset.y};
}

std::uint8_t tile_colour(Fixed left, Fixed right, int row) {
  // Two low bits of the altitude serve as noise.
  std::array<int, 3> base{right & 4, 4 + ((right & 8) >> 1), 0};
  if (left == sea_level && right == sea_level) base = {0, 0, 4};
  if (right == launchpad_altitude) base = {4, 4, 4};

  const int light = row + (std::max(0, left - right) >> 22);
  const int red = std::min(base[0] + light, 15);
  const int green = std::min(base[1] + light, 15);
  const int blue = std::min(base[2] + light, 15);
  // The VIDC's layout, from the top: B3 G3 G2 R3 B2 R2, then two bits that all channels share.
  return static_cast<std::uint8_t>((blue & 8) << 4 | (green & 12) << 3 | (red & 8) << 1 |
                                   (blue & 4) << 1 | (red & 4) | ((red | green | blue) & 3));
}

Rgba8 palette(std::uint8_t colour) {
  const auto channel = [colour](int high_bit, int low_bit) {
    const int level = 8 * (colour >> high_bit & 1) + 4 * (colour >> low_bit & 1) + (colour & 3);
    return static_cast<std::uint8_t>(17 * level);
  };
  return {channel(4, 2), channel(6, 5), channel(7, 3), 255};
}

Patch patch(Position camera) {
  constexpr Wrapping whole_tiles = 0xFF000000;
  const auto camera_x = static_cast<Wrapping>(camera.x);
  const auto camera_z = static_cast<Wrapping>(camera.z);
  const Fixed camera_y = std::clamp(camera.y, -highest_camera * tile, 0);

  Patch corners;
  for (Wrapping row = 0; row < corners.size(); ++row) {
    const Wrapping z = (camera_z & whole_tiles) - row * tile;
    for (Wrapping column = 0; column < corners[row].size(); ++column) {
      const Wrapping x = (camera_x & whole_tiles) - half_patch_width + column * tile;
      Corner& corner = corners[row][column];
      corner.x = static_cast<Fixed>(x);
      corner.z = static_cast<Fixed>(z);
      corner.altitude = altitude(corner.x, corner.z);
      corner.screen = project({static_cast<Fixed>(x - camera_x), corner.altitude - camera_y,
                               static_cast<Fixed>(z - camera_z) + eye_distance});
      if (row == 0 || column == 0) continue;
      corner.colour =
          tile_colour(corners[row][column - 1].altitude, corner.altitude, static_cast<int>(row));
    }
  }
  return corners;
}

}  // namespace sunbake::runtime::lander
