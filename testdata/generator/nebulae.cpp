// Seven nebulae: glowing gas, stirred by eddies and crossed by lanes of dust.
#include "noise.hpp"
#include "stand_ins.hpp"

namespace sunbake::stand_ins {
namespace {

struct Nebula {
  const char* path;
  int seed;
  Colour gas;     ///< The colour of the fill light that goes with it.
  Colour fringe;  ///< Of the thinner gas around it.
  double angle;   ///< Of its long axis, in radians.
  double stretch;
  double hollow;  ///< The radius of a shell; 0 for a solid cloud.
};

constexpr std::array<Nebula, 7> recipes{{
    {"sky/neb01.tga", 1, {0.24, 0.50, 1.00}, {0.45, 0.16, 0.75}, 0.5, 1.5, 0},
    {"sky/neb02.tga", 2, {0.00, 1.00, 0.80}, {0.08, 0.26, 0.80}, -0.7, 1.25, 0.30},
    {"sky/neb03.tga", 3, {0.33, 0.46, 1.00}, {0.70, 0.20, 0.52}, -0.3, 1.9, 0},
    {"sky/neb04.tga", 4, {0.74, 1.00, 0.32}, {0.06, 0.42, 0.40}, 1.0, 1.4, 0},
    {"sky/neb05.tga", 5, {0.00, 0.75, 1.00}, {0.30, 0.18, 0.85}, 0.15, 2.1, 0},
    {"sky/neb06.tga", 6, {0.92, 0.66, 0.33}, {0.70, 0.20, 0.13}, -0.9, 1.2, 0},
    {"sky/neb07.tga", 7, {0.00, 1.00, 1.00}, {0.55, 0.24, 0.55}, 0.6, 1.1, 0.36},
}};

Colour shade(const Nebula& nebula, Vec3 point) {
  const double frame = smoothstep(0.99, 0.55, length(point));
  if (frame == 0) return {};
  const int seed = nebula.seed * 10;
  const Vec3 stirred = point + eddies(point * 1.7, seed, 4) * Vec3{0.13, 0.13, 0.2};
  const Vec3 body = rotate(stirred, -nebula.angle) * Vec3{1, nebula.stretch, 0};
  const double distance = std::abs(length(body) - nebula.hollow) / (1 - 1.5 * nebula.hollow);

  const double billows =
      square(std::max(0.0, 0.8 + 0.42 * fractal(stirred * 2.8, seed + 1, 6, 0.6)));
  const double filaments = bell(fractal(stirred * 2.2, seed + 2, 5, 0.55), 0.22);
  const double wisps = square(std::max(0.0, 0.7 + 0.5 * fractal(stirred * 2.1, seed + 3, 6, 0.6)));
  const double dust = smoothstep(0.0, 1.2, fractal(stirred * 2.4, seed + 4, 6, 0.62));

  const double core = bell(distance, 0.24) * billows * (1 - nebula.hollow);
  const double gas = bell(distance, 0.56) * (0.12 + 0.55 * billows + 0.22 * filaments);
  const double fringe = bell(distance - 0.58, 0.38) * wisps;
  const Colour light = nebula.gas * (gas * 1.1) + nebula.fringe * (fringe * 0.32) +
                       mix(nebula.gas, Colour{1, 0.95, 0.9}, 0.65) * (core * 0.55);
  // Dust takes more blue than red.
  const Colour clear{decay(1.5 * dust), decay(1.9 * dust), decay(2.1 * dust)};
  return expose(light * clear * frame) * 0.85;
}

}  // namespace

StandIns nebulae() {
  StandIns made;
  for (const Nebula& nebula : recipes) {
    made.push_back({nebula.path, paint({256, 256}, 1, rgb888,
                                       [&](Vec3 point) { return shade(nebula, point); })});
  }
  return made;
}

}  // namespace sunbake::stand_ins
