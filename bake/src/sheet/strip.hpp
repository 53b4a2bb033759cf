// Frames that fill their cells, in one row or one column.
#pragma once

#include <vector>

#include "sunbake/image.hpp"

namespace sunbake::baking {

/// The cells of a strip whose frames are alike, and each end in a hard step to the next one. None
/// for any other picture. A cut there adds no step that the picture lacks.
std::vector<Rect> find_abutting_frames(const Image& light);

}  // namespace sunbake::baking
