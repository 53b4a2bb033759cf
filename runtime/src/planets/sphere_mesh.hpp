// A unit sphere in lines of latitude and longitude, mapped for an equirectangular texture.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sunbake/runtime/geometry.hpp"

namespace sunbake::runtime {

/// North is -Y, at the top of the texture, whose middle faces -Z.
struct SphereMesh {
  struct Point {
    Vec3 position;
    Vec2 uv;
  };
  struct Face {
    std::array<std::uint32_t, 3> corners;
    Vec3 plane;  ///< The face is seen from `eye` when dot(plane, eye) > 1.
  };

  /// `segments` is the even number of faces round the equator.
  explicit SphereMesh(int segments);

  std::vector<Point> points;
  std::vector<Face> faces;
};

}  // namespace sunbake::runtime
