// Equal light proves little, as any blur has it. This says whether two pictures look alike.
#pragma once

#include "sunbake/source.hpp"

namespace sunbake::baking {

/// The root mean square of the difference, over the source's standard deviation. The difference is
/// blurred by one texel, and what the source's rounding or its finest grain explains is not
/// counted.
double unlikeness(const Source& source, const Image& drawn_back);

}  // namespace sunbake::baking
