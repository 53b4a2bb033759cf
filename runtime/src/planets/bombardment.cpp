#include "planets/bombardment.hpp"

#include <algorithm>
#include <optional>

#include "batch.hpp"

namespace sunbake::runtime {
namespace {

constexpr double lifetime = 35;  // ticks

std::optional<ObjectId> newest_titan(const World& world) {
  std::optional<ObjectId> newest;
  for (const auto& [id, object] : world.objects()) {
    const int type = object.base_type.value_or(object.type);
    if (type == object_type::titan || type == object_type::titan + object_type::low_detail) {
      newest = id;
    }
  }
  return newest;
}

}  // namespace

double flash_scale(double age) {
  // The game took these from the widths of an animation's cells, but shows only one picture.
  static constexpr std::array<double, 8> widths{22, 34, 46, 64, 76, 90, 100, 110};
  return widths[std::clamp(std::lround(16 * age / lifetime), 0L, 7L)] / widths[0];
}

double flash_grey(double age) {
  return age < lifetime / 2 ? 0.1 : 0.6 * (1 - age / lifetime);
}

Bombardment::Bombardment() {
  for (Flash& flash : flashes_) {
    flash.side = random_.next() % 10 == 0 ? 25000 : 3000 + 15000 * random_.unit();
  }
}

void Bombardment::reset() {
  for (Flash& flash : flashes_) flash = {.side = flash.side};
}

void Bombardment::step(double now) {
  for (Flash& flash : flashes_) {
    const bool overdue = now - flash.time >= lifetime;
    if (flash.showing && overdue) {
      flash.showing = false;
      flash.time = std::round(now + 1000 * random_.unit());
    } else if (!flash.showing && now > flash.time) {
      flash.showing = true;
      if (overdue) flash.time = now;
      flash.place = random_place();
    }
  }
}

Mat3 Bombardment::random_place() {
  struct Spot {
    double pitch;
    double yaw;
  };
  static constexpr std::array<Spot, 3> spots{{{-0.5, 1}, {0.2, 4}, {0.4, 7}}};
  constexpr double spread = 0.3 * std::numbers::pi;
  const Spot& spot = spots[random_.next() % spots.size()];
  const double pitch = spot.pitch + spread * random_.unit();
  const double yaw = spot.yaw + spread * random_.unit();
  const double roll = spread * random_.unit();
  return rotation_x(pitch) * rotation_y(yaw) * rotation_z(roll);
}

void Bombardment::draw(DrawList& list, const View& view, const World& world) {
  if (!world.environment().has(effect::bombardment)) return;
  const std::optional<ObjectId> id = newest_titan(world);
  if (!id) return;
  const auto titan = PlacedPlanet::of(*id, world, view);
  if (titan.object->disabled || !view.may_see(titan.centre, titan.reach())) return;

  step(world.now());
  if (!view.enhanced()) return;
  Batch batch(list, {.part = Part::flashes,
                     .layer = Layer::world,
                     .texture = "pbang",
                     .magnify = usual_magnify(view.mode)});
  for (const Flash& flash : flashes_) {
    if (!flash.showing) continue;
    const double age = world.now() - flash.time;
    const double half_side = flash.side * flash_scale(age) / 2;
    const Mat3 axes = titan.axes * flash.place;
    batch.quad(titan.centre + axes.forward * titan.reach(), axes.right * half_side,
               axes.down * half_side, Rgb::grey(flash_grey(age)));
  }
}

}  // namespace sunbake::runtime
