// The cure for a faint square around a sprite.
#pragma once

#include "sunbake/source.hpp"

namespace sunbake::baking {

/// Takes away the floor that the picture stands on, then eases what still touches the frame down
/// to black over the outer eighth. Each cell of a sheet is faded by itself. Sets `faded_light`.
void fade_border(Source& source);

}  // namespace sunbake::baking
