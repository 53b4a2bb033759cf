#include "planets/sphere_mesh.hpp"

namespace sunbake::runtime {

SphereMesh::SphereMesh(int segments) {
  const int bands = segments / 2;
  for (int row = 0; row <= bands; ++row) {
    for (int column = 0; column <= segments; ++column) {
      const Vec2 uv{static_cast<double>(column) / segments, static_cast<double>(row) / bands};
      const double longitude = 2 * std::numbers::pi * (uv.x - 0.5);
      const double polar = std::numbers::pi * uv.y;
      points.push_back({{std::sin(polar) * std::sin(longitude), -std::cos(polar),
                         -std::sin(polar) * std::cos(longitude)},
                        uv});
    }
  }

  const auto add_face = [this](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const Vec3 corner = points[a].position;
    const Vec3 normal = cross(points[b].position - corner, points[c].position - corner);
    faces.push_back({{a, b, c}, normal * (1 / dot(normal, corner))});
  };
  for (int row = 0; row < bands; ++row) {
    for (int column = 0; column < segments; ++column) {
      const int above = row * (segments + 1) + column;
      const int below = above + segments + 1;
      // Beside a pole, one of the two has no area.
      if (row > 0) add_face(above, below, above + 1);
      if (row + 1 < bands) add_face(above + 1, below, below + 1);
    }
  }
}

}  // namespace sunbake::runtime
