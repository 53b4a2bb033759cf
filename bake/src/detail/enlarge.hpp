// The plain enlargement, which everything finer is added to.
#pragma once

#include "sunbake/model.hpp"

namespace sunbake::baking {

/// With Catmull-Rom. `Value` is float or Rgba.
template <typename Value>
Grid<Value> enlarge(const Grid<Value>& picture, int upsampling, Wrapping wrap);

}  // namespace sunbake::baking
