// Single texels that storage got wrong, and that a right redraw therefore lacks.
#pragma once

#include "sunbake/source.hpp"

namespace sunbake::baking {

/// How far each texel alone may have strayed, in the terms of Source::light. It is empty unless the
/// picture is in DXT's blocks or has a small palette, and never all of a spark's height.
Image find_strays(const Source& source);

}  // namespace sunbake::baking
