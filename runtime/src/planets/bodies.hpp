// The planets' bodies: lit, textured spheres.
#pragma once

#include "planets/placed_planet.hpp"

namespace sunbake::runtime {

/// Draws each planet that has a texture and may be in sight.
void draw_planets(DrawList& list, const View& view, const World& world);

}  // namespace sunbake::runtime
