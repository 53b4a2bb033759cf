// What every part needs to know of the camera in one frame.
#pragma once

#include "sunbake/runtime/camera.hpp"

namespace sunbake::runtime {

constexpr Vec2 view_units(Vec3 camera_space) {
  return Vec2{camera_space.x, camera_space.y} * (1 / camera_space.z);
}

struct Pose {
  Vec3 eye;
  Mat3 to_camera;  ///< Turns a direction in the world into camera space.

  static Pose of(const Camera& camera) { return {camera.eye, transposed(camera.orientation)}; }
  Vec3 camera_space(Vec3 point) const { return to_camera * (point - eye); }
};

struct View {
  Mode mode = Mode::enhanced;
  Projection projection;
  Pose pose;
  Pose previous;  ///< The same as `pose` in the first frame and after a cut.

  bool enhanced() const { return mode == Mode::enhanced; }

  /// The screen's corner, in view units.
  Vec2 half_extent() const {
    return {projection.screen.width / (2 * projection.scale.x),
            projection.screen.height / (2 * projection.scale.y)};
  }

  /// False only if no part of the sphere can be on the screen. `centre` is in camera space.
  bool may_see(Vec3 centre, double radius) const {
    const auto within = [&](double offset, double slope) {
      return std::abs(offset) - slope * centre.z <= radius * std::hypot(1.0, slope);
    };
    const Vec2 edge = half_extent();
    return centre.z + radius >= near_plane && within(centre.x, edge.x) && within(centre.y, edge.y);
  }
};

}  // namespace sunbake::runtime
