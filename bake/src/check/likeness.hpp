// Equal light proves little, as any blur has it. This says whether two pictures look alike.
#pragma once

#include "check/terraces.hpp"

namespace sunbake::baking {

/// A bake's level 0, for each texel of its source.
struct Downsampled {
  Image mean;
  Image least;
  Image greatest;
  Image checker;  ///< The mean, with the top right and bottom left quarters counted negative.
};

/// The root mean square of the difference, over the source's standard deviation. The difference is
/// blurred by one texel, and what the source's terraces, strays or finest grain explain is not
/// counted. `steps` is the grain_of() the bake's pixel format.
double unlikeness(const Source& source, const Terraces& terraces, const Image& strays,
                  const Image& drawn_back, const Rgba& steps);

/// The depth of a checkerboard that repeats with the source's texels, as a share of the light. It
/// averages away, and among spikes it stays within their range, so no other test need see it.
double checkerboard(const Downsampled& bake, const Rgba& steps);

struct Patch {
  double error = 0;
  Rect place;
};

/// A redraw moves light by under a texel, so each picture's values must be found nearby in the
/// other. This finds the 3 x 3 texels that break that rule most, by a share of the source's range.
Patch worst_patch(const Source& source, const Terraces& terraces, const Image& strays,
                  const Downsampled& bake, const Rgba& steps);

}  // namespace sunbake::baking
