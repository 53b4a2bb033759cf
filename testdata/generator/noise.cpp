#include "noise.hpp"

namespace sunbake::stand_ins {
namespace {

constexpr std::uint64_t golden_gamma = 0x9E3779B97F4A7C15;

std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

Vec3 slope_at(Vec3 corner, int seed) {
  const auto key = static_cast<std::int64_t>(dot(corner, {1, 0x1p12, 0x1p24}) + seed * 0x1p36);
  const std::uint64_t bits = scramble(static_cast<std::uint64_t>(key) * golden_gamma);
  const auto part = [bits](int shift) {
    return static_cast<int>((bits >> shift) & 255) / 127.5 - 1;
  };
  return {part(0), part(8), part(16)};
}

double ease(double t) {
  return t * t * t * (t * (t * 6 - 15) + 10);
}

}  // namespace

double Random::next(double low, double high) {
  state_ += golden_gamma;
  return mix(low, high, static_cast<double>(scramble(state_) >> 11) * 0x1p-53);
}

double noise(Vec3 point, int seed) {
  const Vec3 cell{std::floor(point.x), std::floor(point.y), std::floor(point.z)};
  const Vec3 within = point - cell;
  const auto from = [&](Vec3 corner) {
    return dot(slope_at(cell + corner, seed), within - corner);
  };
  const auto line = [&](double y, double z) {
    return mix(from({0, y, z}), from({1, y, z}), ease(within.x));
  };
  const auto face = [&](double z) { return mix(line(0, z), line(1, z), ease(within.y)); };
  return 2 * mix(face(0), face(1), ease(within.z));
}

double fractal(Vec3 point, int seed, int octaves, double gain) {
  constexpr Vec3 off_lattice{0.37, 0.61, 0.19};  // noise is 0 at every lattice point
  double sum = 0;
  double strength = 1;
  for (int octave = 0; octave < octaves; ++octave) {
    sum += strength * noise(point + off_lattice, seed * 16 + octave);
    point = point * 2.03;
    strength *= gain;
  }
  return sum;
}

Vec3 eddies(Vec3 point, int seed, int octaves) {
  return {fractal(point, seed + 100, octaves), fractal(point, seed + 200, octaves),
          fractal(point, seed + 300, octaves)};
}

}  // namespace sunbake::stand_ins
