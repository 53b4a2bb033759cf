#include "planets/placed_planet.hpp"

namespace sunbake::runtime {

std::size_t PlacedPlanet::add_surface(DrawList& list, const Lights& lights,
                                      const SurfaceFunction* function) const {
  const Light& key = lights.back();
  Surface surface{.centre = centre,
                  .axes = axes,
                  .radius = object->radius,
                  .light_colour = key.colour * key.intensity,
                  .function = function};
  if (list.mode == Mode::enhanced)
    surface.light_direction = transposed(orientation) * key.direction;
  if (live != nullptr) {
    // Air carries sunlight past the terminator.
    if (live->kind.ring_colour || live->shell) surface.light_wrap = 0.25;
    surface.parameters = live->kind.parameters;
    surface.inner_edge = live->kind.inner_edge;
    surface.outer_edge = live->kind.outer_edge;
  }
  list.surfaces.push_back(surface);
  return list.surfaces.size() - 1;
}

}  // namespace sunbake::runtime
