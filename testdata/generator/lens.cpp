// The parts of the anamorphic and camera flares. Most are grey, for a flare file to tint.
#include "noise.hpp"
#include "stand_ins.hpp"

namespace sunbake::stand_ins {
namespace {

constexpr Colour white{1, 1, 1};
constexpr int blades = 7;

/// A thin line in a wider haze, which both taper toward the ends.
Colour streak(Vec3 point) {
  const double left = smoothstep(0.99, 0, std::abs(point.x));
  const double line =
      bell(point.y, 0.05 + 0.08 * left) * (0.5 * left + decay(std::abs(point.x) / 0.15));
  const double haze = 0.3 * bell(point.y, 0.42) * square(left);
  return expose(white * (1.6 * (line + haze))) * smoothstep(0.95, 0.7, std::abs(point.y));
}

/// An odd number of blades gives twice as many spikes. Red is diffracted farthest.
Colour burst(Vec3 point) {
  const double radius = length(point);
  Colour light = white * (3 * decay(radius / 0.04));
  Random random(5);
  for (int spike = 0; spike < 2 * blades; ++spike) {
    const Vec3 local = rotate(point, pi * spike / blades);
    const double reach = random.next(0.7, 0.97);
    if (local.x < 0) continue;
    const auto along = [&](double share) {
      return square(std::max(0.0, 1 - local.x / (reach * share)));
    };
    light += Colour{along(1), along(0.92), along(0.84)} * bell(local.y, 0.011 + 0.012 * local.x);
  }
  return expose(light) * smoothstep(0.98, 0.85, radius);
}

Colour lens_glow(Vec3 point) {
  const double radius = length(point);
  return expose(white * (9 * decay(radius / 0.07) + 0.5 * bell(radius, 0.42))) *
         smoothstep(0.95, 0.5, radius);
}

/// A ghost is even inside, and brighter at its rim. `depth` is how far within that a point lies.
Colour ghost(double depth) {
  return depth < 0 ? Colour{} : white * (0.55 + 0.45 * decay(depth / 0.09));
}

Colour iris(Vec3 point) {
  double farthest = 0;
  for (int blade = 0; blade < blades; ++blade) {
    farthest = std::max(farthest, dot(point, heading(2 * pi * blade / blades)));
  }
  return ghost(0.78 - mix(farthest, length(point), 0.25));
}

Colour rainbow(Vec3 point) {
  const double radius = length(point);
  return Colour{bell(radius - 0.82, 0.04), bell(radius - 0.78, 0.04), bell(radius - 0.74, 0.04)} *
         0.9;
}

/// Two cells by two: a glow, a disc, the iris and a rainbow.
Colour sheet(Vec3 point) {
  const Vec3 local = point * 2 - Vec3{point.x < 0 ? -1.0 : 1.0, point.y < 0 ? -1.0 : 1.0, 0};
  if (point.y < 0) return point.x < 0 ? lens_glow(local) : ghost(0.84 - length(local));
  return point.x < 0 ? iris(local) : rainbow(local);
}

}  // namespace

StandIns lens_parts() {
  return {
      {"lens/lensburst.tga", paint({192, 192}, 2, rgb888, burst)},
      {"lens/lensghosts.tga", paint({192, 192}, 4, rgb888, sheet)},
      {"lens/lensstreak.tga", paint({256, 32}, 4, rgb888, streak)},
  };
}

}  // namespace sunbake::stand_ins
