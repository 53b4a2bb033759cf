// Colour for transparent texels, so that a GPU's bilinear filter finds no dark fringe.
#pragma once

#include "sunbake/image.hpp"

namespace sunbake::baking {

/// From premultiplied texels, a straight colour for every texel: its own where it has alpha, and
/// that of the nearest ones that do elsewhere. (Pull-push; Gortler et al., "The Lumigraph", 1996.)
Image carry_colour_outward(const Image& premultiplied);

}  // namespace sunbake::baking
