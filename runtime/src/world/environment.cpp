// The World's script commands: effects, nebula requests, jumps and markers.
#include "sunbake/runtime/world.hpp"
#include "world/nebulae.hpp"

namespace sunbake::runtime {
namespace {

constexpr double sun_distance = 1000;

std::uint32_t with_bit(std::uint32_t bits, int bit, bool on) {
  return on ? bits | 1U << bit : bits & ~(1U << bit);
}

}  // namespace

void World::start_mission() {
  end_mission();
  environment_.effects_on = 0;
  environment_.effects_asked = 0;
  now_ = 0;
  ++missions_started_;
}

void World::set_effect(int effect, bool on) {
  const int bit = effect & 31;
  if (bit == effect::ice_field) {
    environment_.effects_asked = with_bit(environment_.effects_asked, bit, on);
  } else if (bit == effect::bombardment) {
    environment_.effects_on = with_bit(environment_.effects_on, bit, on);
    environment_.effects_asked = environment_.effects_on;
  } else {
    report("effect " + std::to_string(bit) +
           " is not implemented: 0 is the ice field and 2 the bombardment");
  }
}

void World::request_nebula(int nebula) {
  environment_.nebula_requested = nebula;
}

void World::set_disabled_at_next_jump(ObjectId id, bool disabled) {
  if (objects_.contains(id)) disabled_at_next_jump_[id] = disabled;
}

void World::jump() {
  if (environment_.nebula_requested != environment_.nebula_shown) switch_nebula();
  for (const auto& [id, disabled] : disabled_at_next_jump_) objects_.at(id).disabled = disabled;
  disabled_at_next_jump_.clear();
  environment_.effects_on = environment_.effects_asked;
}

void World::place_markers() {
  // One unit long, so the flares fail their depth test unless a marker follows.
  sky_.sun = default_sun_direction();
  for (const auto& [id, marker] : objects_) {
    if (marker.disabled) continue;
    const Mat3& aim = marker.orientation;
    if (marker.type == object_type::sun_marker) {
      sky_.sun = sky_.sun_sprites = -aim.forward * sun_distance;
      sky_.dome = -aim * transposed(look(default_sun_direction()));
      aim_lights(LightKind::key, -aim.forward);
    } else if (marker.type == object_type::nebula_marker) {
      (nebulae[environment_.nebula_shown].narrow ? sky_.narrow_nebula : sky_.wide_nebula) = aim;
      aim_lights(LightKind::fill, aim.forward);
    }
  }
}

void World::update() {
  jump();
  place_markers();
}

void World::switch_nebula() {
  const int nebula = environment_.nebula_requested;
  if (nebula < 0 || nebula >= nebula_count) {
    report("there is no nebula " + std::to_string(nebula) + ": they run from 0 to 6");
    return;
  }
  environment_.nebula_shown = nebula;
  for (Light& light : lights) {
    if (light.kind == LightKind::fill) light.colour = nebulae[nebula].fill_colour;
  }
}

void World::aim_lights(LightKind kind, Vec3 direction) {
  for (Light& light : lights) {
    if (light.kind == kind) light.direction = direction;
  }
}

}  // namespace sunbake::runtime
