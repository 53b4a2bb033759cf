// Vectors and curves made of + - * / and sqrt alone, so that every machine gets the same bits.
#pragma once

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <numbers>

namespace sunbake::stand_ins {

inline constexpr double pi = std::numbers::pi;

struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;

  friend Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
  friend Vec3 operator*(Vec3 a, double k) { return {a.x * k, a.y * k, a.z * k}; }
  Vec3& operator+=(Vec3 other) { return *this = *this + other; }
};

/// Red, green and blue; 1 is full scale.
using Colour = Vec3;

inline double dot(Vec3 a, Vec3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
inline double length(Vec3 v) {
  return std::sqrt(dot(v, v));
}
inline Vec3 normalise(Vec3 v) {
  return v * (1 / length(v));
}
inline double square(double x) {
  return x * x;
}

template <typename T>
T mix(T from, T to, double share) {
  return from + (to - from) * share;
}

/// Goes smoothly from 0 at `from` to 1 at `to`, which may lie on either side.
inline double smoothstep(double from, double to, double x) {
  const double t = std::clamp((x - from) / (to - from), 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

/// Close to e^-x, for x of 0 or more.
double decay(double x);

/// A Gaussian of height 1 that has fallen to 1/e at `width` from 0.
inline double bell(double x, double width) {
  return decay(square(x / width));
}

/// The unit vector in the xy plane at `angle` radians from +x toward +y.
Vec3 heading(double angle);

/// `v` turned about the z axis.
Vec3 rotate(Vec3 v, double angle);

/// Squeezes any amount of light into 0 to 1 as film does, so that bright colours run to white.
Colour expose(Colour light);

struct ColourKey {
  double at = 0;
  Colour colour;
};

/// Blends smoothly between keys in rising order, and holds the end colours beyond them.
Colour gradient(std::initializer_list<ColourKey> keys, double at);

}  // namespace sunbake::stand_ins
