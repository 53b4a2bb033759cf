#include "runtime/busy_scene.hpp"

namespace sunbake::test {

using namespace runtime;

void scatter_stars(Textures& textures, int count) {
  constexpr Size size{360, 360};
  constexpr std::size_t stride = 49'501;  // shares no factor with the area, so no texel repeats
  Texture map{{.size = size}, {std::vector<std::byte>(4 * size.area())}};
  for (int star = 0; star < count; ++star) {
    map.levels[0][4 * (star * stride % size.area()) + 1] = std::byte{200};
  }
  textures.set("space", std::move(map));
}

World busy_world() {
  World world;
  world.create({.type = object_type::sun_marker, .orientation = look({-0.3, 0.2, -1})});
  world.create({.type = object_type::nebula_marker});
  const std::string air(scattering_function);
  world.planet_table.set({.type = object_type::neptune,
                          .inner_edge = 0.95,
                          .outer_edge = 1.1,
                          .shell = air,
                          .haze = air});
  const auto add = [&](int type, const char* texture, Vec3 position) {
    world.create({.type = type, .position = position, .radius = 60'000, .texture = texture});
  };
  add(object_type::jupiter, "jupiter", {-150'000, -40'000, 400'000});
  add(object_type::neptune, "neptune", {60'000, 60'000, 300'000});
  add(object_type::titan, "titan", {300'000, -200'000, 900'000});
  world.set_effect(effect::bombardment, true);
  world.set_effect(effect::ice_field, true);
  world.update();
  world.advance_to(10);
  return world;
}

Frame swaying_frame(int frame) {
  const double phase = radians(360) * (frame % sway_frames) / sway_frames;
  return {.camera = {.eye = Vec3{std::cos(phase), 0, std::sin(phase)} * 2000,
                     .orientation = rotation_y(0.3 * std::sin(phase))},
          .screen = {1920, 1080}};
}

}  // namespace sunbake::test
