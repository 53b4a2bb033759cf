// The small pictures of the environment: a planet's air, a bomb's flash and the ice field's rocks.
#include "noise.hpp"
#include "stand_ins.hpp"

namespace sunbake::stand_ins {
namespace {

/// Space at the top and the ground at the bottom. It repeats around the ring, so columns are alike.
Colour air(Vec3 point) {
  return gradient({{-0.97, {}}, {-0.3, {0.62, 0.74, 0.95}}, {0.4, {1, 1, 1}}}, point.y);
}

Colour flash(Vec3 point) {
  const double radius = length(point);
  const double reach = 0.30 + 0.05 * fractal(normalise(point) * 2.5, 80, 2);
  const double heat = 9 * decay(2 * radius / reach) + 1.3 * bell(radius, 1.8 * reach);
  return expose(Colour{1, 0.52, 0.22} * (heat * smoothstep(0.93, 0.55, radius)));
}

/// A convex crystal seen from above: the lowest of a set of planes, wherever that is above 0.
class Crystal {
 public:
  Crystal(Vec3 centre, Random& random) : centre_(centre) {
    constexpr int flanks = 7;
    constexpr int crowns = 5;
    for (int i = 0; i < flanks; ++i) {
      const Vec3 outward = heading(2 * pi * (i + random.next(0, 0.6)) / flanks);
      const double steepness = random.next(1.4, 2.6);
      facets_.push_back({outward * steepness, steepness * random.next(0.58, 0.84)});
    }
    for (int i = 0; i < crowns; ++i) {
      const Vec3 outward = heading(2 * pi * (i + random.next()) / crowns);
      facets_.push_back({outward * random.next(0.3, 0.9), random.next(0.62, 0.8)});
    }
  }

  Colour shade(Vec3 point) const {
    constexpr double radius = 0.27;  // well inside the circle that fits each triangle
    const Vec3 local = (point - centre_) * (1 / radius);
    const Facet& top = *std::ranges::min_element(
        facets_, {}, [&](const Facet& facet) { return facet.height_at(local); });
    if (length(local) > 1 || top.height_at(local) < 0) return {};
    const double lit = dot(normalise(top.slope + Vec3{0, 0, 1}), normalise({-0.55, -0.6, 0.6}));
    const double frost = 1 + 0.16 * fractal(point * 14, 81, 3, 0.6);
    return gradient(
               {{-0.5, {0.06, 0.11, 0.20}}, {0.45, {0.30, 0.45, 0.62}}, {1.05, {0.85, 0.94, 1}}},
               lit) *
           frost;
  }

 private:
  struct Facet {
    Vec3 slope;
    double height;

    double height_at(Vec3 point) const { return height - dot(slope, point); }
  };

  Vec3 centre_;
  std::vector<Facet> facets_;
};

/// Five rocks, each in the middle of the triangle that the runtime cuts out for it.
Texels ice_sheet() {
  Random random(8);
  std::vector<Crystal> rocks;
  for (const Vec3 centre :
       {Vec3{-0.5, -0.309}, {0.5, -0.309}, {-0.5, 0.691}, {0.5, 0.691}, {0, -0.691}}) {
    rocks.emplace_back(centre, random);
  }
  return paint({128, 128}, 3, rgb565, [&](Vec3 point) {
    Colour sum;
    for (const Crystal& rock : rocks) sum += rock.shade(point);
    return sum;
  });
}

}  // namespace

StandIns effects() {
  return {{"sky/atmos.tga", paint({32, 64}, 1, rgb888, air)},
          {"sky/pbang.tga", paint({32, 32}, 8, rgb565, flash)},
          {"sky/farast2.tga", ice_sheet()}};
}

}  // namespace sunbake::stand_ins
