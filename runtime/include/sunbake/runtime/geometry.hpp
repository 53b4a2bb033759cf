// Vectors and orientations. Axes are right-handed: +X right, +Y down, +Z ahead. Angles are radians.
#pragma once

#include <cmath>
#include <numbers>

namespace sunbake::runtime {

struct Vec2 {
  double x = 0;
  double y = 0;

  bool operator==(const Vec2&) const = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
};

struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;

  bool operator==(const Vec3&) const = default;
  constexpr Vec3 operator-() const { return {-x, -y, -z}; }
  friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend constexpr Vec3 operator*(Vec3 a, double factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
  }
};

constexpr double dot(Vec2 a, Vec2 b) {
  return a.x * b.x + a.y * b.y;
}
constexpr double dot(Vec3 a, Vec3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
constexpr double cross(Vec2 a, Vec2 b) {
  return a.x * b.y - a.y * b.x;
}
constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(Vec2 a) {
  return std::sqrt(dot(a, a));
}
inline double length(Vec3 a) {
  return std::sqrt(dot(a, a));
}
inline Vec3 normalised(Vec3 a) {
  return a * (1 / length(a));
}
constexpr double radians(double degrees) {
  return degrees * (std::numbers::pi / 180);
}

/// An orientation: the three columns of a matrix that is applied as `m * point`.
struct Mat3 {
  Vec3 right{1, 0, 0};
  Vec3 down{0, 1, 0};
  Vec3 forward{0, 0, 1};

  bool operator==(const Mat3&) const = default;
  constexpr Mat3 operator-() const { return {-right, -down, -forward}; }
  friend constexpr Vec3 operator*(const Mat3& m, Vec3 p) {
    return m.right * p.x + m.down * p.y + m.forward * p.z;
  }
  friend constexpr Mat3 operator*(const Mat3& a, const Mat3& b) {
    return {a * b.right, a * b.down, a * b.forward};
  }
};

/// For an orientation, this is also the inverse.
constexpr Mat3 transposed(const Mat3& m) {
  return {{m.right.x, m.down.x, m.forward.x},
          {m.right.y, m.down.y, m.forward.y},
          {m.right.z, m.down.z, m.forward.z}};
}

Mat3 rotation_x(double angle);  ///< Tips forward upward.
Mat3 rotation_y(double angle);  ///< Turns forward to the right.
Mat3 rotation_z(double angle);  ///< Rolls right downward.

/// The orientation with no roll whose forward column points along `direction`.
Mat3 look(Vec3 direction);

/// A gamma-encoded colour; 1 is full scale.
struct Rgb {
  float red = 0;
  float green = 0;
  float blue = 0;

  static constexpr Rgb grey(double value) { return Rgb{1, 1, 1} * value; }

  bool operator==(const Rgb&) const = default;
  friend constexpr Rgb operator+(Rgb a, Rgb b) {
    return {a.red + b.red, a.green + b.green, a.blue + b.blue};
  }
  friend constexpr Rgb operator*(Rgb a, Rgb b) {
    return {a.red * b.red, a.green * b.green, a.blue * b.blue};
  }
  friend constexpr Rgb operator*(Rgb a, double factor) {
    const auto single = static_cast<float>(factor);
    return a * Rgb{single, single, single};
  }
};

}  // namespace sunbake::runtime
