// The sun's three layers and the four lens flares. All are added to the frame, so each ends in
// black, and the larger a flare is the dimmer it must be.
#include "noise.hpp"
#include "stand_ins.hpp"

namespace sunbake::stand_ins {
namespace {

/// A white disc with a ragged golden rim.
Colour disc(Vec3 point) {
  const double radius = length(point);
  const Vec3 around = normalise(point);
  const double rim = 0.60 + 0.035 * fractal(around * 3.6, 3, 2, 0.7);
  const double flames = 0.125 + 0.05 * fractal(around * 4.5, 4, 2, 0.6);
  if (radius < rim) {
    return gradient({{0.5, {1, 1, 1}}, {0.85, {1, 0.98, 0.84}}, {1.05, {1, 0.88, 0.55}}},
                    radius / rim);
  }
  const double heat = decay((radius - rim) / flames) * smoothstep(0.96, 0.7, radius);
  return {0.86 * heat, 0.36 * heat + 0.22 * square(heat), 0.08 * heat + 0.10 * square(heat)};
}

struct Ray {
  Vec3 along;
  double reach = 0;
  double width = 0;
  Colour colour;
};

/// Six long spikes, as an iris of six blades gives, among many short ones.
std::vector<Ray> star_rays() {
  constexpr int spikes = 6;
  constexpr int needles = 66;
  constexpr double tilt = 0.26;
  Random random(11);
  std::vector<Ray> rays;
  for (int i = 0; i < spikes; ++i) {
    const double reach = i % 3 == 0 ? 0.97 : 0.78;
    rays.push_back({heading(tilt + 2 * pi * i / spikes), reach, 0.0105, {1.25, 1.02, 0.74}});
  }
  for (int i = 0; i < needles; ++i) {
    const Vec3 along = heading(2 * pi * (i + random.next(0, 0.9)) / needles);
    const double reach = 0.36 + 0.44 * square(random.next());
    const double width = random.next(0.005, 0.010);
    const Colour tint = mix(Colour{1, 0.66, 0.30}, Colour{0.75, 0.80, 1}, square(random.next()));
    rays.push_back({along, reach, width, tint * random.next(0.18, 0.55)});
  }
  return rays;
}

Colour star(Vec3 point, const std::vector<Ray>& rays) {
  const double radius = length(point);
  Colour light =
      Colour{1, 0.80, 0.52} * (2.6 * decay(radius / 0.045)) +
      Colour{1, 0.56, 0.24} * (0.50 * decay(radius / 0.17) * smoothstep(0.66, 0.25, radius));
  for (const Ray& ray : rays) {
    const double out = dot(point, ray.along);
    const double aside = point.x * ray.along.y - point.y * ray.along.x;
    if (out < 0 || out > ray.reach || std::abs(aside) > 4 * ray.width) continue;
    const double left = 1 - out / ray.reach;
    const double strength = square(left) * (0.35 + 0.65 * left) * smoothstep(0, 0.05, out);
    light += ray.colour * (strength * bell(aside, ray.width * (0.6 + 0.4 * left)));
  }
  return expose(light) * smoothstep(0.98, 0.8, radius);
}

/// A wide glow. It is drawn at a fifth of its strength or so, and can afford to be bright.
Colour glow(Vec3 point) {
  const double radius = length(point);
  const Colour light = Colour{1, 0.80, 0.48} * (5 * decay(radius / 0.13)) +
                       Colour{1, 0.44, 0.12} * (1.5 * bell(radius, 0.44)) +
                       Colour{0.70, 0.26, 0.50} * (0.22 * bell(radius, 0.75));
  return expose(light) * smoothstep(0.99, 0.55, radius);
}

/// Flat amber bands with hard edges.
Colour banded_ghost(Vec3 point) {
  const double radius = length(point);
  if (radius < 0.17) return {0.78, 0.62, 0.32};
  if (radius < 0.36) return {0.55, 0.33, 0.10};
  if (radius < 0.58) return {0.36, 0.16, 0.06};
  if (radius < 0.72) return {0.20, 0.08, 0.06};
  if (radius < 0.79) return {0.39, 0.16, 0.06};
  return {};
}

/// The iris itself: a sea-green hexagon with round corners, brighter toward its edge.
Colour iris_ghost(Vec3 point) {
  constexpr double corner_radius = 0.2;
  constexpr double apothem = 0.52;
  const double half_side = apothem / std::sqrt(3.0);
  // Measure from the nearest side of a sharp hexagon, which the round one encloses.
  Vec3 local = rotate(point, -0.26);
  Vec3 nearest = local;
  for (int side = 1; side < 6; ++side) {
    local = rotate(local, pi / 3);
    if (local.x > nearest.x) nearest = local;
  }
  const double past_corner = std::max(0.0, std::abs(nearest.y) - half_side);
  const double outside =
      nearest.x < apothem ? nearest.x - apothem : length({nearest.x - apothem, past_corner});
  const double depth = corner_radius - outside;
  if (depth < 0) return {};
  return Colour{0.03, 0.15, 0.16} + Colour{0.10, 0.32, 0.25} * decay(depth / 0.13);
}

/// A violet disc with a bright lip, and the fringes that diffraction leaves inside it.
Colour ringed_ghost(Vec3 point) {
  constexpr double edge = 0.74;
  const double radius = length(point);
  if (radius > edge) return Colour{0.05, 0.03, 0.11} * smoothstep(0.95, edge - 0.08, radius);
  Colour colour =
      Colour{0.035, 0.04, 0.10} + Colour{0.15, 0.11, 0.26} * decay((edge - radius) / 0.07);
  colour += Colour{0.03, 0.07, 0.12} * bell(radius - 0.52, 0.045);
  if (radius < 0.27) colour += Colour{0.02, 0.07, 0.10} * (0.6 + 0.4 * square(radius / 0.27));
  return colour + Colour{0.16, 0.22, 0.26} * bell(radius, 0.06);
}

/// A great faint ring that spreads the spectrum, red outermost.
Colour halo(Vec3 point) {
  const double radius = length(point);
  const Colour spectrum{0.21 * bell(radius - 0.842, 0.048), 0.15 * bell(radius - 0.805, 0.050),
                        0.17 * bell(radius - 0.762, 0.050)};
  const Colour veil = Colour{0.045, 0.028, 0.07} *
                      (smoothstep(0.25, 0.75, radius) * smoothstep(0.82, 0.72, radius));
  return spectrum + veil;
}

Texels sprite(int side, const Shader& shader) {
  constexpr int fine_side = 1024;
  return paint({side, side}, fine_side / side, rgb565, shader);
}

}  // namespace

StandIns sun_and_flares() {
  const std::vector<Ray> rays = star_rays();
  return {
      {"sunlayer1.tga", sprite(64, disc)},
      {"sunlayer2.tga", sprite(256, [&](Vec3 point) { return star(point, rays); })},
      {"sunlayer3.tga", sprite(128, glow)},
      {"sunflare1.tga", sprite(64, banded_ghost)},
      {"sunflare2.tga", sprite(64, iris_ghost)},
      {"sunflare3.tga", sprite(128, ringed_ghost)},
      {"sunflare4.tga", sprite(256, halo)},
  };
}

}  // namespace sunbake::stand_ins
