// Atmospheres: a flat ring that faces the eye, behind each planet's disc.
#pragma once

#include "planets/placed_planet.hpp"

namespace sunbake::runtime {

/// `flare` is the flares' grey in this frame, which the rings take as their alpha.
void draw_atmospheres(DrawList& list, const View& view, const World& world, double flare);

}  // namespace sunbake::runtime
