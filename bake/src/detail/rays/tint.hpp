// The one hue in which rays are fitted.
#pragma once

#include "sunbake/image.hpp"

namespace sunbake::baking {

/// The colour that a picture mostly varies in.
struct Tint {
  Rgba colour;   ///< Of one unit of amplitude.
  Rgba measure;  ///< dot(measure, value) is a value's amplitude, in deviations of rounding noise.
};

/// The first principal component, with each channel measured in its own `half_step`. In a `grey`
/// picture the channels share their rounding errors, so these do not average out.
Tint find_tint(const Image& picture, const Rgba& half_step, bool grey);

}  // namespace sunbake::baking
