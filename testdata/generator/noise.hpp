// Repeatable randomness: a sequence of numbers, and smooth noise in space.
#pragma once

#include <cstdint>

#include "maths.hpp"

namespace sunbake::stand_ins {

/// SplitMix64 (Steele, Lea and Flood). The standard's distributions differ between libraries.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  /// Evenly spread from `low` up to `high`.
  double next(double low = 0, double high = 1);

 private:
  std::uint64_t state_;
};

/// Perlin's gradient noise: about -1 to 1, with features one unit across.
double noise(Vec3 point, int seed);

/// Octaves of noise, each twice as fine as the last and `gain` times as strong.
double fractal(Vec3 point, int seed, int octaves, double gain = 0.5);

/// Three unrelated fractals: added to a point, they stir whatever is looked up there.
Vec3 eddies(Vec3 point, int seed, int octaves);

}  // namespace sunbake::stand_ins
