// Rays: detail that changes quickly around the centre and slowly away from it.
#pragma once

#include "numeric/angles.hpp"
#include "sunbake/image.hpp"

namespace sunbake::baking {

/// A ray crosses the texel grid at many phases along its length, so its texels together give its
/// cross-section more finely than any one does. This fits that cross-section in each of a set of
/// overlapping rings, and draws the result `upsampling` times finer than `amplitude`.
///
/// `amplitude` is in units of its noise. What does not run along the radius is left out.
Grid<float> fit_rays(const Grid<float>& amplitude, Vector centre, int upsampling);

}  // namespace sunbake::baking
