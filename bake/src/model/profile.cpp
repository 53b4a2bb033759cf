// Reading and thinning a profile.
#include "numeric/colour.hpp"
#include "sunbake/model.hpp"

namespace sunbake {
namespace {

using namespace baking;

Rgba between(const Stop& inner, const Stop& outer, float radius) {
  return mix(inner.colour, outer.colour, (radius - inner.radius) / (outer.radius - inner.radius));
}

/// Whether one straight line can stand for all the stops from `first` to `last`.
bool is_straight(const Profile& profile, std::size_t first, std::size_t last, float tolerance) {
  for (std::size_t i = first + 1; i < last; ++i) {
    const float radius = profile[i].radius;
    if (radius == profile[i - 1].radius || radius == profile[i + 1].radius) return false;
    const Rgba error = between(profile[first], profile[last], radius) - profile[i].colour;
    if (largest(abs(error)) > tolerance) return false;
  }
  return true;
}

}  // namespace

Rgba colour_at(const Profile& profile, float radius) {
  if (profile.empty()) return {};
  const auto outer = std::upper_bound(profile.begin(), profile.end(), radius,
                                      [](float r, const Stop& stop) { return r < stop.radius; });
  if (outer == profile.begin()) return outer->colour;
  if (outer == profile.end()) return profile.back().colour;
  return between(*(outer - 1), *outer, radius);
}

Rgba ColourMatrix::operator()(Rgba colour) const {
  const Rgba rgb = with_alpha(colour, 0);
  return {dot(rows[0], rgb), dot(rows[1], rgb), dot(rows[2], rgb), colour[alpha_channel]};
}

Profile simplify(const Profile& profile, float tolerance) {
  if (profile.empty()) return {};
  Profile kept{profile.front()};
  for (std::size_t first = 0; first + 1 < profile.size();) {
    // Gallop, then bisect, to the farthest stop that a line reaches.
    std::size_t last = first + 1;
    bool growing = true;
    for (std::size_t stride = 1; stride > 0; stride = growing ? stride * 2 : stride / 2) {
      if (last + stride < profile.size() && is_straight(profile, first, last + stride, tolerance)) {
        last += stride;
      } else {
        growing = false;
      }
    }
    kept.push_back(profile[last]);
    first = last;
  }
  return kept;
}

}  // namespace sunbake
