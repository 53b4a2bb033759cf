#include "cli/view/playback.hpp"

#include <algorithm>
#include <utility>

namespace sunbake::view {
namespace {

// A sun marker points the way that the light travels.
runtime::Mat3 sun_marker_orientation(const Aim& sun) {
  const runtime::Mat3 toward = sun.orientation();
  return {-toward.right, toward.down, -toward.forward};
}

}  // namespace

Playback::Playback(Scene scene, Log log) : scene_(std::move(scene)) {
  world_.log = std::move(log);
  world_.planet_table = scene_.planet_table;
  world_.landscape = scene_.landscape;
  if (scene_.planet_light) world_.lights.back().colour = *scene_.planet_light;
  for (const SceneFunction& entry : scene_.functions) world_.add_surface_function(entry.function);
  start_mission();
  show_nebula(scene_.nebula);
  advance_to(0);
}

void Playback::advance_to(double tick) {
  cut_ = scene_.camera.cuts_between(tick_, tick);
  for (; next_event_ < scene_.events.size(); ++next_event_) {
    const Event& event = scene_.events[next_event_];
    if (event.tick > tick) break;
    tick_ = event.tick;
    world_.advance_to(tick_ - mission_start_);
    run(event);
  }
  tick_ = tick;
  world_.advance_to(tick_ - mission_start_);
  if (scene_.sun.keys.size() > 1) move_sun_marker();
}

runtime::Frame Playback::frame(Size screen) const {
  const Key key = camera();
  return {.camera = {key.position, key.aim.orientation(), scene_.viewpoint, scene_.field_of_view},
          .screen = screen,
          .cut = cut_,
          .jumping_in = tick_ < jumping_until_};
}

void Playback::aim_sun(const Aim& aim) {
  scene_.sun = {{Key{.aim = aim}}};
  move_sun_marker();
}

void Playback::show_nebula(int nebula) {
  world_.request_nebula(nebula);
  world_.update();
}

double Playback::last_tick() const {
  return std::max({scene_.camera.keys.back().tick, scene_.sun.keys.back().tick,
                   scene_.events.empty() ? 0 : scene_.events.back().tick});
}

void Playback::start_mission() {
  world_.start_mission();
  mission_start_ = tick_;
  objects_[std::string(sun_marker)] = world_.create(
      {.type = runtime::object_type::sun_marker, .orientation = sun_marker_orientation(sun())});
  objects_[std::string(nebula_marker)] =
      world_.create({.type = runtime::object_type::nebula_marker,
                     .orientation = scene_.nebula_aim.orientation()});
  for (const ScenePlanet& planet : scene_.planets) {
    objects_[planet.name] = world_.create(planet.object);
  }
  world_.place_markers();
}

void Playback::run(const Event& event) {
  switch (event.action) {
    case Action::effect:
      return world_.set_effect(event.number, event.on);
    case Action::nebula:
      return world_.request_nebula(event.number);
    case Action::disable:
    case Action::enable:
      return world_.set_disabled_at_next_jump(named(event.object), event.action == Action::disable);
    case Action::destroy:
      return world_.destroy(named(event.object));
    case Action::jump:
      jumping_until_ = event.tick + event.duration;
      return world_.jump();
    case Action::update:
      return world_.update();
    case Action::start_mission:
      return start_mission();
  }
}

void Playback::move_sun_marker() {
  runtime::Object* marker = world_.find(named(sun_marker));
  if (marker == nullptr || marker->disabled) return;
  marker->orientation = sun_marker_orientation(sun());
  world_.place_markers();
}

}  // namespace sunbake::view
