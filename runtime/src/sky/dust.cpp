#include "sky/dust.hpp"

#include <algorithm>

#include "game_random.hpp"

namespace sunbake::runtime {
namespace {

constexpr int cube_mask = 8191;
constexpr int half_cube = cube_mask / 2;

// Between two frames, a mote that leaves one face of the cube enters by the other.
bool wrapped(Vec3 step) {
  return std::max({std::abs(step.x), std::abs(step.y), std::abs(step.z)}) > half_cube;
}

}  // namespace

Vec3 mote_offset(Vec3 mote, Vec3 eye) {
  const auto wrap = [](double offset) {
    return static_cast<double>((std::llround(offset) & cube_mask) - half_cube);
  };
  return {wrap(mote.x - eye.x), wrap(mote.y - eye.y), wrap(mote.z - eye.z)};
}

double mote_brightness(double distance, double share) {
  const double reach = distance / cube_mask;
  return std::clamp(16 * (0.25 - reach * reach) * share, 0.0, 1.0);
}

Dust::Dust() {
  GameRandom random;
  for (Vec3& mote : motes_) mote = Vec3{random.unit(), random.unit(), random.unit()} * cube_mask;
}

void Dust::draw(DrawList& list, const View& view, const Glare& glare, bool jumping_in) {
  for (const Vec3& mote : motes_) {
    const Vec3 offset = mote_offset(mote, view.pose.eye);
    const Vec3 previous_offset = mote_offset(mote, view.previous.eye);
    const Vec3 head = view.pose.to_camera * offset;
    const Vec3 tail = view.previous.to_camera * previous_offset;
    if (head.z < near_plane || tail.z < near_plane || wrapped(offset - previous_offset)) continue;

    // Unlike a star's, a mote's streak is clipped before it is measured.
    Streak streak{view_units(head), view_units(tail)};
    if (!clip(streak, view.half_extent())) continue;
    const double share = shorten(streak, jumping_in ? 4 : 1);
    const double brightness = mote_brightness(length(offset), share) * glare.at(streak.head);
    if (brightness > 0) streaks_.add(view.projection, streak, Rgb::grey(0.5 * brightness));
  }
  streaks_.flush(list, Part::dust);
}

}  // namespace sunbake::runtime
