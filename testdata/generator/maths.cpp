#include "maths.hpp"

namespace sunbake::stand_ins {

double decay(double x) {
  // e^-x is (e^(x/16))^-16, and a short series serves for the small power.
  const double y = x / 16;
  double value = 1 / (1 + y * (1 + y * (0.5 + y / 6)));
  for (int i = 0; i < 4; ++i) value *= value;
  return value;
}

Vec3 heading(double angle) {
  const double x = angle - 2 * pi * std::round(angle / (2 * pi));
  // The series of e^(ix), by Horner's rule.
  Vec3 sum{1, 0};
  for (int n = 24; n > 0; --n) sum = {1 - sum.y * x / n, sum.x * x / n};
  return sum;
}

Vec3 rotate(Vec3 v, double angle) {
  const Vec3 turn = heading(angle);
  return {v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x, v.z};
}

Colour expose(Colour light) {
  return {1 - decay(light.x), 1 - decay(light.y), 1 - decay(light.z)};
}

Colour gradient(std::initializer_list<ColourKey> keys, double at) {
  const ColourKey* below = keys.begin();
  if (at <= below->at) return below->colour;
  for (const ColourKey& key : keys) {
    if (at < key.at) return mix(below->colour, key.colour, smoothstep(below->at, key.at, at));
    below = &key;
  }
  return below->colour;
}

}  // namespace sunbake::stand_ins
