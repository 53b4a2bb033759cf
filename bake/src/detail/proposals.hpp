// What the fit proposes to add to a plain enlargement of the source.
#pragma once

#include "detail/residual.hpp"
#include "numeric/angles.hpp"

namespace sunbake::baking {

/// The rays that run through a residual, all of one colour.
struct Rays {
  Vector centre;
  Rgba colour;           ///< Of one unit of amplitude.
  Grid<float> averaged;  ///< Their amplitude over each texel.
  Grid<float> finer;     ///< What they add to an enlargement of that. Empty if there can be none.
};

/// Fits rays whether or not the picture has any: the network decides what they are worth.
Rays propose_rays(const Image& residual, const Source& source, const Rgba& half_step,
                  const Model& model, int upsampling);

/// What the rings of `model`, which has no detail yet, add to an enlargement of their own texels.
Image propose_rings(const Model& model, const Image& averaged, int upsampling);

}  // namespace sunbake::baking
