// Equal light proves little, as any blur has it. This says whether two pictures look alike.
#pragma once

#include "sunbake/source.hpp"

namespace sunbake::baking {

/// The root mean square of the difference, over the source's standard deviation. What the source's
/// rounding explains is not counted, and the rest is blurred by one texel, since enlarging and
/// averaging back softens the finest grain of any picture.
double unlikeness(const Source& source, const Image& drawn_back);

}  // namespace sunbake::baking
