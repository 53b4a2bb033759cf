// A planet as one frame sees it.
#pragma once

#include "sunbake/runtime/draw_list.hpp"
#include "sunbake/runtime/world.hpp"
#include "view.hpp"

namespace sunbake::runtime {

struct PlacedPlanet {
  const Object* object = nullptr;
  const LivePlanet* live = nullptr;  ///< Null if it has no live entry.
  Mat3 orientation;                  ///< In the world, with its lean and spin.
  Vec3 centre;                       ///< In camera space, as are the axes.
  Mat3 axes;

  /// The object must exist.
  static PlacedPlanet of(ObjectId id, const World& world, const View& view) {
    const Object& object = world.objects().at(id);
    const Mat3 orientation = world.drawn_orientation(id);
    return {&object, world.live_entry(id), orientation, view.pose.camera_space(object.position),
            view.pose.to_camera * orientation};
  }

  double reach() const { return object->reach.value_or(object->radius); }

  /// Adds the planet's frame, its sunlight and `function` to the list, and returns their index.
  std::size_t add_surface(DrawList& list, const Lights& lights,
                          const SurfaceFunction* function) const;
};

}  // namespace sunbake::runtime
