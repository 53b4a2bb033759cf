// A convex polygon that can be cut by planes (Sutherland and Hodgman, 1974).
#pragma once

#include <array>
#include <cstddef>

#include "sunbake/runtime/geometry.hpp"

namespace sunbake::runtime {

/// Starts as a triangle, and has room for the corners that four cuts can add.
class Polygon {
 public:
  Polygon(Vec3 a, Vec3 b, Vec3 c) : corners_{a, b, c}, size_(3) {}

  /// Keeps the part where dot(normal, point) >= offset.
  void cut(Vec3 normal, double offset) {
    const Polygon whole = *this;
    size_ = 0;
    for (std::size_t i = 0; i < whole.size_; ++i) {
      const Vec3 from = whole.corners_[i];
      const Vec3 to = whole.corners_[(i + 1) % whole.size_];
      const double from_height = dot(normal, from) - offset;
      const double to_height = dot(normal, to) - offset;
      if (from_height >= 0) add(from);
      if (from_height * to_height < 0) {
        add(from + (to - from) * (from_height / (from_height - to_height)));
      }
    }
  }

  /// Calls `visit(a, b, c)` for each triangle of a fan, wound as the first triangle was.
  template <typename Visit>
  void for_each_triangle(Visit visit) const {
    for (std::size_t i = 2; i < size_; ++i) visit(corners_[0], corners_[i - 1], corners_[i]);
  }

 private:
  void add(Vec3 corner) {
    if (size_ < corners_.size()) corners_[size_++] = corner;
  }

  std::array<Vec3, 7> corners_;
  std::size_t size_;
};

}  // namespace sunbake::runtime
