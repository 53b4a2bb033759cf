// For light that no offset can restore, since the texels that lack it are clipped.
#pragma once

#include "light/offset.hpp"

namespace sunbake::baking {

inline constexpr float settled_light = 7e-4F;

/// Adds to the detail layer, which it makes if need be, a share of what each texel lacks of the
/// source: as much as the whole picture lacks. After Irani and Peleg (1991). Returns the largest
/// share of a channel's light that is still amiss.
float back_project(Model& model, const Image& source, const LightGoal& goal);

}  // namespace sunbake::baking
