#include "cli/view/pictures/sun_view.hpp"

#include <algorithm>

namespace sunbake::view {
namespace {

constexpr double view_unit = 0.8;  // of the screen's height, as in a scene

// At the origin, looking along +Z with +Y down.
runtime::HostCamera camera_for(Size view) {
  runtime::HostCamera camera{.screen = view, .y_down = true};
  auto& matrix = camera.projection.values;
  matrix[0] = 2 * view_unit * view.height / view.width;
  matrix[5] = 2 * view_unit;
  matrix[11] = 1;   // w is the depth
  matrix[14] = -1;  // and z one less
  matrix[15] = 0;
  return camera;
}

}  // namespace

runtime::FlareElement Role::element_for(Size picture) const {
  return {
      .place = place,
      .size = runtime::Vec2{1, 1} * (size * std::min(1.0, 1.0 * picture.height / picture.width)),
      .tint = runtime::Rgb::grey(grey)};
}

runtime::DrawList SunView::list(const runtime::Flare& flare, const Sun& sun, Size view) {
  const runtime::FlareLight light{
      .flare = &flare,
      .position = {(sun.place.x - 0.5) * view.width / view.height, sun.place.y - 0.5, view_unit},
      .at_infinity = true,
      .intensity = sun.exposure,
      .scale = sun.zoom};
  runtime::DrawList built =
      builder_.build({&light, 1}, {.camera = camera_for(view), .cut = true, .has_depth = false});
  for (runtime::Draw& draw : built.draws) draw.magnify = magnify_;
  return built;
}

}  // namespace sunbake::view
