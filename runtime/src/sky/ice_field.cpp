#include "sky/ice_field.hpp"

#include <algorithm>

#include "batch.hpp"
#include "game_random.hpp"

namespace sunbake::runtime {
namespace {

constexpr double belt_radius = 2500;
constexpr std::array<Vec3, 3> shape{{{0, 0, 0}, {-0.5, 1, 0}, {0.5, 1, 0}}};
constexpr std::array<std::array<Vec2, 3>, 5> pictures{{
    {{{0.25, 0}, {0, 0.5}, {0.5, 0.5}}},
    {{{0.75, 0}, {0.5, 0.5}, {1, 0.5}}},
    {{{0.25, 0.5}, {0, 1}, {0.5, 1}}},
    {{{0.75, 0.5}, {0.5, 1}, {1, 1}}},
    {{{0.25, 0}, {0.5, 0.5}, {0.75, 0}}},
}};

// Each statement draws in the game's order.
IceField::Rock make_rock(GameRandom& random, int index) {
  IceField::Rock rock;
  rock.picture = std::min(4, static_cast<int>(5 * random.unit()));
  rock.grey = 0.5 + 0.5 * random.unit();
  const double band = random.unit() < 0.65 ? 0.1 : 0.7;
  const double pitch = band * (random.unit() - 0.5);
  const double start = random.unit() < 0.5 ? 0 : std::numbers::pi;
  const double yaw = start + 0.7 * std::numbers::pi * random.unit();
  const bool large = random.unit() < 0.06;
  rock.size = large ? 30 + 70 * random.unit() : 5 + 25 * random.unit();

  rock.offset =
      Vec3{std::cos(yaw), std::sin(pitch) * std::sin(yaw), -std::cos(pitch) * std::sin(yaw)} *
      belt_radius;
  rock.rate = 0.0005 * (index % 7 - 3);
  rock.facing = look(-rock.offset);
  return rock;
}

}  // namespace

IceField::IceField(Detail detail) {
  const int count = detail == Detail::low ? 200 : detail == Detail::medium ? 500 : 800;
  GameRandom random;
  for (int index = 0; index < count; ++index) rocks_.push_back(make_rock(random, index));
}

void IceField::draw(DrawList& list, const View& view, double now) const {
  // The original's cone of 49 degrees would leave a wide screen's sides bare.
  const double least_depth = view.enhanced() ? 0 : 1625;
  Batch batch(list, {.part = Part::ice, .texture = "farast2", .magnify = usual_magnify(view.mode)});
  for (const Rock& rock : rocks_) {
    const Vec3 centre = view.pose.to_camera * rock.offset;
    if (centre.z <= least_depth) continue;
    const Mat3 axes = view.pose.to_camera * rock.facing * rotation_z(rock.rate * now);
    for (std::size_t corner = 0; corner < shape.size(); ++corner) {
      batch.unshared(make_vertex(centre + axes * shape[corner] * rock.size, Rgb::grey(rock.grey),
                                 pictures[rock.picture][corner]));
    }
  }
}

}  // namespace sunbake::runtime
