// A block that is not yet packed. In every format and mode, it is one or two ramps: even steps from
// a start to a finish, for some channels of some texels, and the step that each texel takes.
#pragma once

#include <span>

#include "pixels/blocks/patch.hpp"

namespace sunbake::formats {

/// The channels of an end may share their lowest bit.
enum class Parity { none, per_ramp, per_end };

enum class EndGrid {
  fine,    ///< Ends can lie about where the texels end.
  coarse,  ///< Most blocks span less than one value of an end. There are three steps.
  fixed,   ///< They are 0 and 255.
};

struct RampKind {
  ChannelSet channels = 0;
  std::array<int, 4> bits{};  ///< Of an end's level in each channel, with any parity.
  int last_step = 0;          ///< 3, 7 or 15.
  Parity parity = Parity::none;
  EndGrid grid = EndGrid::fine;
};

/// A format, or one mode of it. Alpha is 255 if no ramp has it.
struct BlockLayout {
  std::array<RampKind, 2> kinds;  ///< The second has no channels if there is one ramp.
  int mode = 0;                   ///< The format's own number for it.
  int weight_grid = 0;            ///< If not 0, a step's weight is rounded to so many parts.
  bool dithered = false;  ///< Rounding errors pass from texel to texel. The ends are then fine.

  constexpr int ramp_count() const { return kinds[1].channels == 0 ? 1 : 2; }

  /// The ramps share out the texels, rather than the channels.
  constexpr bool halved() const { return kinds[0].channels == kinds[1].channels; }
};

struct Shape {
  const BlockLayout* layout = nullptr;
  TexelSet second_half = 0;    ///< If the layout is halved,
  std::uint8_t partition = 0;  ///< and the format's own number for that.
};

/// Four bits for each place.
using Steps = std::uint64_t;

inline constexpr Steps every_place = 0x1111'1111'1111'1111;

/// 1 at each of these places.
constexpr Steps ones_at(TexelSet texels) {
  Steps ones = (texels | Steps{texels} << 24) & 0x0000'00FF'0000'00FF;
  ones = (ones | ones << 12) & 0x000F'000F'000F'000F;
  ones = (ones | ones << 6) & 0x0303'0303'0303'0303;
  return (ones | ones << 3) & every_place;
}

/// The same with `bits` for each place, as formats store them.
constexpr std::uint64_t squeezed(Steps steps, int bits) {
  steps = (steps & 0x0F0F'0F0F'0F0F'0F0F) | (steps >> 4 & 0x0F0F'0F0F'0F0F'0F0F) << bits;
  steps = (steps & 0x00FF'00FF'00FF'00FF) | (steps >> 8 & 0x00FF'00FF'00FF'00FF) << 2 * bits;
  steps = (steps & 0x0000'FFFF'0000'FFFF) | (steps >> 16 & 0x0000'FFFF'0000'FFFF) << 4 * bits;
  return (steps & 0xFFFF'FFFF) | steps >> 32 << 8 * bits;
}

/// The texels of a ramp, and what keeps their exact values exact.
struct Rules {
  TexelSet texels = 0;
  TexelSet pinned = 0;        ///< These take step 0,
  ChannelSet zero_start = 0;  ///< at which these are 0.
  ChannelSet movable = 0;     ///< The others are 0 or 255 at both ends.
  std::uint8_t parities = 0;  ///< A bit for each allowed value of: start's parity + 2 finish's.
  bool exact = false;         ///< It draws its texels exactly before any fit.
};

struct Ramp {
  Rules rules;
  std::array<Rgba8, 2> ends{};  ///< The levels of the start and of the finish.
  Steps steps = 0;              ///< 0 for texels that are not its own.
};

struct Block {
  Shape shape;
  std::array<Ramp, 2> ramps;
};

/// Gives the block ramps that are still to be fitted. False if the shape cannot keep the patch's
/// exact values.
bool reshape(Block& block, const Shape& shape, const Patch& patch);

/// Every texel is 255 in these channels and 0 in the rest. The layout has no halves and no parity.
Block blank_block(const BlockLayout& layout, ChannelSet full);

}  // namespace sunbake::formats
