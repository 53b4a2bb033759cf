// Equirectangular maps of six worlds, north at the top. Each is shaded on the sphere, so that it
// has no seam and is not pinched at the poles.
#include "noise.hpp"
#include "stand_ins.hpp"

namespace sunbake::stand_ins {
namespace {

// Below, `place` is a unit vector with z to the north.

/// Noise drawn out along the parallels, as winds leave clouds.
double streaks(Vec3 place, int seed, double across, double along, int octaves) {
  return fractal(place * Vec3{along, along, across}, seed, octaves, 0.55);
}

/// An oval storm, wider than it is tall.
struct Storm {
  Vec3 eye;
  double radius;

  /// 0 at the eye and 1 at the rim.
  double distance(Vec3 place) const {
    return length((place - normalise(eye)) * Vec3{1, 1, 1.8}) / radius;
  }

  /// The height at which to look up the cloud bands, which part around the storm.
  double part_bands(Vec3 place) const {
    return mix(place.z, normalise(eye).z, bell(distance(place), 1.5));
  }
};

Colour jupiter(Vec3 place) {
  constexpr Storm red_spot{{0.5, -0.8, -0.36}, 0.19};
  constexpr Colour zone{0.92, 0.87, 0.77};
  constexpr Colour belt{0.66, 0.44, 0.30};
  constexpr Colour tan{0.78, 0.66, 0.52};
  constexpr Colour pole{0.50, 0.46, 0.43};
  const Vec3 stirred = place + eddies(place * Vec3{7, 7, 11}, 20, 3) * 0.022;
  const double height = red_spot.part_bands(stirred);
  Colour colour = gradient({{-0.92, pole},
                            {-0.72, tan},
                            {-0.62, zone},
                            {-0.53, mix(tan, belt, 0.4)},
                            {-0.44, zone},
                            {-0.36, zone},
                            {-0.28, belt},
                            {-0.16, belt},
                            {-0.09, zone},
                            {0, {0.88, 0.76, 0.58}},
                            {0.09, zone},
                            {0.16, belt * 0.92},
                            {0.28, belt},
                            {0.36, zone},
                            {0.44, mix(tan, belt, 0.6)},
                            {0.53, zone},
                            {0.64, tan},
                            {0.92, pole}},
                           height);
  colour = colour * (1 + 0.10 * streaks({stirred.x, stirred.y, height}, 21, 24, 2.5, 3));
  const double storm = red_spot.distance(mix(place, stirred, 0.4));
  const Colour spot =
      gradient({{0, {0.72, 0.32, 0.19}}, {0.7, {0.82, 0.48, 0.31}}, {1, zone}}, storm);
  return mix(colour, spot, smoothstep(1.15, 0.9, storm));
}

Colour saturn(Vec3 place) {
  const double height = place.z + 0.004 * streaks(place, 30, 12, 5, 2);
  const Colour colour = gradient({{-1, {0.52, 0.48, 0.40}},
                                  {-0.7, {0.76, 0.66, 0.49}},
                                  {-0.32, {0.80, 0.66, 0.45}},
                                  {0, {0.94, 0.86, 0.66}},
                                  {0.32, {0.80, 0.65, 0.45}},
                                  {0.7, {0.76, 0.69, 0.54}},
                                  {1, {0.44, 0.50, 0.52}}},
                                 height);
  return colour * (1 + 0.075 * fractal({0, 0, height * 10}, 31, 3, 0.7));
}

Colour uranus(Vec3 place) {
  const Colour colour = gradient({{-1, {0.44, 0.68, 0.78}},
                                  {0.2, {0.56, 0.80, 0.86}},
                                  {0.62, {0.60, 0.83, 0.87}},
                                  {0.8, {0.76, 0.91, 0.91}}},
                                 place.z);
  return colour * (1 + 0.025 * streaks(place, 40, 9, 0.3, 2));
}

Colour neptune(Vec3 place) {
  constexpr Storm dark_spot{{0.5, -0.8, -0.3}, 0.2};
  Colour colour = gradient({{-1, {0.22, 0.40, 0.80}},
                            {-0.75, {0.14, 0.27, 0.68}},
                            {-0.3, {0.22, 0.42, 0.88}},
                            {0.3, {0.24, 0.46, 0.90}},
                            {1, {0.15, 0.30, 0.70}}},
                           place.z);
  colour =
      colour * (1 + 0.08 * streaks({place.x, place.y, dark_spot.part_bands(place)}, 50, 9, 0.6, 3));
  colour = colour * (1 - 0.35 * smoothstep(1.2, 0.5, dark_spot.distance(place)));
  const double cirrus =
      smoothstep(0.1, 1.0, streaks(place, 51, 26, 2.2, 3)) * bell(std::abs(place.z) - 0.44, 0.11);
  return mix(colour, Colour{0.92, 0.96, 1}, 0.85 * cirrus);
}

Colour venus(Vec3 place) {
  // The equator's clouds outrun the rest, which draws them into chevrons.
  const Vec3 sheared = rotate(place, 2.4 * std::sqrt(square(place.z) + 0.02));
  const double cloud = streaks(sheared + eddies(sheared * 2.5, 60, 3) * 0.07, 61, 3.2, 1.4, 5);
  const Colour colour = gradient(
      {{-1.5, {0.74, 0.57, 0.33}}, {0, {0.89, 0.77, 0.53}}, {1.5, {0.98, 0.93, 0.78}}}, cloud);
  return mix(colour, Colour{0.96, 0.91, 0.78}, smoothstep(0.7, 1, std::abs(place.z)));
}

Colour titan(Vec3 place) {
  const double ground = fractal(place * 2.2, 70, 6, 0.58);
  const double dunes = smoothstep(-0.25, 0.45, ground) * bell(place.z, 0.45);
  const double lakes =
      smoothstep(0.1, 0.4, fractal(place * 6, 71, 3)) * smoothstep(0.85, 0.95, place.z);
  const Colour haze = gradient(
      {{-1, {0.76, 0.52, 0.22}}, {0, {0.88, 0.62, 0.26}}, {1, {0.70, 0.54, 0.28}}}, place.z);
  return mix(haze * (1 - 0.07 * ground), Colour{0.40, 0.26, 0.15}, 0.6 * std::max(dunes, lakes));
}

Texels map_of(Colour (*world)(Vec3), int width) {
  return paint({width, width / 2}, 1, rgb888, [world](Vec3 point) {
    const Vec3 longitude = heading(pi * point.x);
    const Vec3 latitude = heading(-pi / 2 * point.y);
    return world({longitude.x * latitude.x, longitude.y * latitude.x, latitude.y});
  });
}

}  // namespace

StandIns planets() {
  return {{"sky/neptune.tga", map_of(neptune, 384)}, {"sky/uranus.tga", map_of(uranus, 256)},
          {"sky/jupiter.tga", map_of(jupiter, 512)}, {"sky/venus.tga", map_of(venus, 256)},
          {"sky/saturn.tga", map_of(saturn, 384)},   {"sky/titan.tga", map_of(titan, 384)}};
}

}  // namespace sunbake::stand_ins
