#include "sky/nebula.hpp"

#include "batch.hpp"
#include "world/nebulae.hpp"

namespace sunbake::runtime {
namespace {

constexpr int grid_side = 11;  // vertices
constexpr double sphere_radius = 5000;

}  // namespace

void draw_nebula(DrawList& list, const View& view, const World& world) {
  const NebulaKind& kind = nebulae[world.environment().nebula_shown];
  const double half_angle = radians(kind.narrow ? 36 : 45);
  const Mat3 to_camera =
      view.pose.to_camera * (kind.narrow ? world.sky().narrow_nebula : world.sky().wide_nebula);

  // Few texels cover much sky, and a B-spline hides their grid where Catmull-Rom would show it.
  Batch batch(list, {.part = Part::nebula,
                     .texture = kind.texture,
                     .magnify = view.enhanced() ? Magnify::b_spline : Magnify::bilinear});
  for (int row = 0; row < grid_side; ++row) {
    for (int column = 0; column < grid_side; ++column) {
      const Vec2 uv{column / (grid_side - 1.0), row / (grid_side - 1.0)};
      const double pitch = half_angle * (2 * uv.x - 1);
      const double yaw = half_angle * (2 * uv.y - 1);
      const Vec3 direction{std::sin(yaw) * std::cos(pitch), -std::sin(pitch),
                           std::cos(yaw) * std::cos(pitch)};
      batch.vertex(make_vertex(to_camera * direction * sphere_radius, Rgb::grey(1), uv));
    }
  }
  for (int row = 0; row + 1 < grid_side; ++row) {
    for (int column = 0; column + 1 < grid_side; ++column) {
      const int i = row * grid_side + column;
      batch.triangle(i, i + grid_side + 1, i + 1);
      batch.triangle(i, i + grid_side, i + grid_side + 1);
    }
  }
}

}  // namespace sunbake::runtime
