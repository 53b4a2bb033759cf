#include "cli/view/path.hpp"

#include <algorithm>
#include <cmath>

namespace sunbake::view {

runtime::Mat3 Aim::orientation() const {
  using namespace runtime;
  return rotation_y(radians(heading)) * rotation_x(radians(elevation)) * rotation_z(radians(roll));
}

Key Path::at(double tick) const {
  const auto next = std::ranges::upper_bound(keys, tick, {}, &Key::tick);
  if (next == keys.begin()) return *next;
  const Key& from = *(next - 1);
  if (next == keys.end() || next->cut) return from;

  const double share = (tick - from.tick) / (next->tick - from.tick);
  const auto between = [&](double Aim::*angle) {
    return std::lerp(from.aim.*angle, next->aim.*angle, share);
  };
  return {tick,
          from.position + (next->position - from.position) * share,
          {between(&Aim::heading), between(&Aim::elevation), between(&Aim::roll)}};
}

bool Path::cuts_between(double from, double to) const {
  return std::ranges::any_of(
      keys, [&](const Key& key) { return key.cut && key.tick > from && key.tick <= to; });
}

}  // namespace sunbake::view
