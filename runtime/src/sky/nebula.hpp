// The nebula: one textured patch of a sphere round the eye.
#pragma once

#include "sunbake/runtime/draw_list.hpp"
#include "sunbake/runtime/world.hpp"
#include "view.hpp"

namespace sunbake::runtime {

void draw_nebula(DrawList& list, const View& view, const World& world);

}  // namespace sunbake::runtime
