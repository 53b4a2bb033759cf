// Tells the detached parts of one flare from the sprites of a sheet.
#pragma once

#include "sheet/components.hpp"

namespace sunbake::baking {

/// Whether the components in `frame` are a core with its sparkles, or a broken ring, with or
/// without a core. Some component must have ink.
bool are_one_flare(const Ink& ink, std::span<const Component> components, const Rect& frame);

}  // namespace sunbake::baking
