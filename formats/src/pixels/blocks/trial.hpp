// The two things that are done to blocks: a fit, and a descent that trades likeness for light.
//
// Both take many trials at once, one in each SIMD lane. No lane reads another, so an outcome
// depends neither on the trials beside it nor on the vectors' width.
#pragma once

#include <span>

#include "pixels/blocks/block.hpp"

namespace sunbake::formats {

/// How a block differs from its patch.
struct Miss {
  Rgba squared;  ///< Codes, in each channel.
  Light light;   ///< Decoded, less wanted.

  float squared_error() const { return dot(squared, Rgba::all(1)); }
};

/// Coarse ends are fitted with the texels laid along each of so many parts of the ramp.
inline constexpr int placement_count = 7;

struct Trial {
  const Patch* patch = nullptr;
  std::size_t cell = 0;  ///< For the caller.
  Block block;
  Miss miss;  ///< Out.

  unsigned placements = ~0U;  ///< For a fit: a bit for each that it may take.
  Rgba debt;     ///< For a dithered fit: codes that the sums lack. It pays some, and adds its own.
  Light others;  ///< For a descent: the surplus of the row's other blocks.
};

/// How far a row's light may be off.
struct Slack {
  Light allowance;
  Light weight;  ///< Of a step of each light, when they are weighed against each other.

  /// What lies beyond the allowance, weighted, with its sign.
  Light excess(const Light& surplus) const {
    const auto beyond = [](const Rgba& light, const Rgba& limit) {
      return light - clamped(light, limit * -1, limit);
    };
    return Light{beyond(surplus.plain, allowance.plain),
                 beyond(surplus.blended, allowance.blended)} *
           weight;
  }
};

/// A descent makes least a block's squared error plus `penalty_weight` times the row's squared
/// excess.
struct Goal {
  Slack slack;
  float penalty_weight;  ///< The squared error that is worth one squared unit of excess light.
  ChannelSet channels;   ///< Ends move in these alone.
  bool thorough;         ///< It makes larger moves too, and goes on until they gain nothing.
};

/// Makes each block as like its patch as it can be. They are fresh from reshape(), in one layout.
void fit(std::span<Trial> trials, const LightRule& rule);

/// Moves ends and steps while that lowers the cost. The blocks are in one layout.
void descend(std::span<Trial> trials, const LightRule& rule, const Goal& goal);

}  // namespace sunbake::formats
