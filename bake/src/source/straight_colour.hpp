// What the colours of a straight sprite say of how a game can use it.
#pragma once

#include "sunbake/model.hpp"
#include "sunbake/source.hpp"

namespace sunbake::baking {

/// Whether it is black under most of its clearest texels. A game may then add it and ignore its
/// alpha; any other sprite would show as a square.
bool may_be_added(const Source& source);

/// Whether a sprite on black has much of its light, and some of the brightest, where alpha is 0. A
/// game then adds its colour, as for fire that is blended premultiplied, and alpha is no mask of
/// it.
bool shines_through_alpha(const Image& stored);

/// Any colour within a texel is a mixture of the visible ones around it, or was rounded to one.
Grid<ColourRange> colour_ranges(const Source& source, const Rgba& half_step);

}  // namespace sunbake::baking
