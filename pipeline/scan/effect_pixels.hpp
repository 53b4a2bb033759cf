// What a picture's texels say of whether it is an effect.
#pragma once

#include "sunbake/image.hpp"

namespace sunbake::pipeline {

/// From the least like an effect to the most.
enum class Look {
  blank,
  normal_map,
  filled,  ///< It runs on to its edges, as a wall does.
  icon,    ///< It stands on a ground, and is flat colour with a hard outline.
  placed,  ///< It stands on a ground, as the parts of a skin or the sprites of a sheet do.
  sprite,  ///< It lies about the middle and fades toward the ground, or it is a beam.
  glow,    ///< And it is soft all through.
};

Look look_of(const Picture& picture);

}  // namespace sunbake::pipeline
