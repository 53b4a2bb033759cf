// The ghosts of the anamorphic and camera flares. Most are grey, for a flare file to tint.
#include "noise.hpp"
#include "stand_ins.hpp"

namespace sunbake::stand_ins {
namespace {

constexpr Colour white{1, 1, 1};
constexpr int blades = 7;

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
      {"lens/lensghosts.tga", paint({192, 192}, 4, rgb888, sheet)},
  };
}

}  // namespace sunbake::stand_ins
