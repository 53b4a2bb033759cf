// The two pictures that the runtime reads as data: the dome's colours and the star chart.
#include "noise.hpp"
#include "stand_ins.hpp"

namespace sunbake::stand_ins {
namespace {

/// Deep blue, warmer about the sun. The dome is open at both poles, so it ends there in black.
Colour dome(Vec3 point) {
  // The dome reads columns 0 and 255 for one meridian: they must be a whole turn apart.
  const Vec3 around = heading(pi * (point.x * 256 / 255 + 1));
  const Vec3 direction = normalise({around.y, 2.5 * point.y, around.x});
  const double sunward = dot(direction, normalise({1, -0.5, 0.2}));
  const Colour base = gradient(
      {{-1, {0.010, 0.022, 0.055}}, {0.3, {0.018, 0.024, 0.070}}, {1.1, {0.050, 0.040, 0.095}}},
      sunward);
  return base * smoothstep(0.99, 0.1, std::abs(point.y));
}

/// The sky direction that a texel of the chart stands for, at half a degree a texel.
Vec3 chart_direction(int x, int y) {
  const Vec3 longitude = heading(pi * (x + 0.5) / 360);
  const Vec3 polar = heading(pi * (y + 0.5) / 360);
  return {longitude.x * polar.y, polar.x, longitude.y * polar.y};
}

Colour star_colour(Random& random) {
  const Colour tint = gradient(
      {{0, {1, 0.72, 0.52}}, {0.3, {1, 0.95, 0.85}}, {0.6, {0.95, 0.97, 1}}, {1, {0.66, 0.78, 1}}},
      random.next());
  const double rank = random.next();
  return tint * (0.14 + 0.22 * rank + 0.64 * square(square(square(rank))));
}

/// One texel a star, crowded along a galactic plane.
Texels star_chart() {
  constexpr int side = 360;
  const Vec3 galactic_pole = normalise({0.45, 0.8, -0.4});
  Random random(5);
  Texels chart({side, side}, {0, 0, 0, 255});
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const Vec3 direction = chart_direction(x, y);
      const double crowding = 1 + 2.5 * bell(dot(direction, galactic_pole), 0.2);
      const double sky_covered = std::sqrt(1 - square(direction.y));  // rows shrink at the poles
      if (random.next() > 0.03 * crowding * sky_covered) continue;
      const Colour colour = star_colour(random);
      chart(x, y) = round_colour({colour.z, colour.y, colour.x}, rgb888);  // the chart holds BGR
    }
  }
  return chart;
}

}  // namespace

StandIns dome_and_stars() {
  return {{"sky/starref12.tga", paint({256, 256}, 1, rgb888, dome)},
          {"sky/space.tga", star_chart()}};
}

}  // namespace sunbake::stand_ins
