#include "planets/bodies.hpp"

#include "batch.hpp"
#include "planets/sphere_mesh.hpp"

namespace sunbake::runtime {
namespace {

using Meshes = std::array<SphereMesh, 4>;

const SphereMesh& choose_mesh(const Meshes& meshes, const PlacedPlanet& planet, const View& view) {
  if (!view.enhanced()) {
    const int type = planet.object->base_type.value_or(planet.object->type);
    const bool coarse_twin = is_planet_type(type) && type > object_type::venus;
    return meshes[coarse_twin ? 0 : 1];
  }
  // An outline of n segments strays from its circle by about 5 / n^2 of the radius: each mesh
  // serves while that is under a third of a pixel.
  const double pixels = planet.object->radius * view.projection.scale.y / length(planet.centre);
  return meshes[pixels < 16 ? 0 : pixels < 64 ? 1 : pixels < 256 ? 2 : 3];
}

void draw_planet(DrawList& list, const View& view, const Lights& lights, const PlacedPlanet& planet,
                 const SphereMesh& mesh) {
  const SurfaceFunction* haze = planet.live != nullptr ? planet.live->haze.get() : nullptr;
  Draw state{.part = Part::planets,
             .layer = Layer::world,
             .blend = Blend::opaque,
             .texture = planet.object->texture,
             .magnify = usual_magnify(view.mode)};
  if (view.enhanced() || haze != nullptr) state.surface = planet.add_surface(list, lights, haze);

  Batch batch(list, state);
  const double radius = planet.object->radius;
  for (const SphereMesh::Point& point : mesh.points) {
    const Rgb light = view.enhanced() ? Rgb::grey(1)
                                      : illumination(lights, planet.orientation * point.position,
                                                     light_mask::original_planet, view.mode);
    batch.vertex(
        make_vertex(planet.centre + planet.axes * point.position * radius, light, point.uv));
  }
  // The far side would only be drawn over, and far away the depth buffer cannot tell the two apart.
  const Vec3 eye = transposed(planet.axes) * planet.centre * (-1 / radius);
  for (const auto& [corners, plane] : mesh.faces) {
    if (dot(plane, eye) > 1) batch.triangle(corners[0], corners[1], corners[2]);
  }
}

}  // namespace

void draw_planets(DrawList& list, const View& view, const World& world) {
  static const Meshes meshes{SphereMesh(16), SphereMesh(32), SphereMesh(64), SphereMesh(128)};
  for (const auto& [id, object] : world.objects()) {
    if (object.disabled || object.texture.empty()) continue;
    if (!world.planet_table.is_planet(object.type, object.base_type)) continue;
    if (!view.may_see(view.pose.camera_space(object.position), object.radius)) continue;
    const auto planet = PlacedPlanet::of(id, world, view);
    draw_planet(list, view, world.lights, planet, choose_mesh(meshes, planet, view));
  }
}

}  // namespace sunbake::runtime
