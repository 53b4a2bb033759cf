// Two ways in which rings that fit every texel can still show where they should not.
#pragma once

#include "sunbake/model.hpp"

namespace sunbake::baking {

/// Whether the rings fail to go on past the edges as a wrapped picture does.
bool rings_make_seam(const Model& model, const Rgba& half_step);

/// Rings are drawn finer than the detail layer, which so cannot quite undo a steep one. This says
/// whether what is left shows at `scale`, as a dark or a bright line.
bool rings_leave_ghost(const Model& model, int scale);

}  // namespace sunbake::baking
