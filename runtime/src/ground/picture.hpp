// Original mode's ground: Lander's own 320 x 240 picture, enlarged to fit the screen.
#pragma once

#include "sunbake/runtime/draw_list.hpp"
#include "sunbake/runtime/landscape.hpp"

namespace sunbake::runtime {

/// The game's camera never turns, so only the eye's position counts.
void draw_lander_picture(DrawList& list, const Landscape& landscape, Vec3 eye);

}  // namespace sunbake::runtime
