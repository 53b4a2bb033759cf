// A Shape, set up for measuring many points. draw/kernels.cpp has the same measure in vectors.
#pragma once

#include <array>

#include "numeric/angles.hpp"
#include "sunbake/model.hpp"

namespace sunbake::baking {

/// The ring through a point, and how fast the radius changes there: never by more than 1.
struct RingPoint {
  float radius = 0;
  Vector gradient;
  float bend = 0;  ///< The radius's Laplacian nearby: 1 / radius on a circle, huge at a corner.
};

inline bool centred_within(const Shape& shape, Size size) {
  return shape.centre_x > 0 && shape.centre_x < size.width && shape.centre_y > 0 &&
         shape.centre_y < size.height;
}

inline bool has_hard_edge(const Profile& profile) {
  return std::ranges::adjacent_find(profile, {}, &Stop::radius) != profile.end();
}

struct RingMetric {
  explicit RingMetric(const Shape& shape);

  RingPoint at(float x, float y) const {
    const Vector offset{x - centre.x, y - centre.y};
    const Vector local{along.x * offset.x + along.y * offset.y,
                       across.x * offset.x + across.y * offset.y};
    const RingPoint point = sides == 0 ? on_circle(local) : on_polygon(local);
    const Vector g = point.gradient;
    return {point.radius,
            {along.x * g.x + across.x * g.y, along.y * g.x + across.y * g.y},
            point.bend * (stretched ? g.x * g.x + g.y * g.y * squeeze : 1)};
  }

  /// The largest radius within a picture of this size.
  float outer_radius(Size size) const;

  Vector centre;
  Vector along;  ///< With `across`, the rows of the matrix that undoes the turn and the stretch.
  Vector across;
  bool stretched = false;
  float squeeze = 1;  ///< 1 / stretch^2.

  int sides = 0;
  std::array<Vector, max_polygon_sides> normals{};
  /// For the polygon of radius 1 with a side facing +x: the centre and radius of a corner's arc.
  Vector corner;
  float corner_radius = 0;

 private:
  static RingPoint on_circle(Vector point) {
    const float radius = length(point);
    const float inverse = 1 / std::max(radius, 1e-6F);
    return {radius, {point.x * inverse, point.y * inverse}, inverse};
  }
  RingPoint on_polygon(Vector point) const;
};

}  // namespace sunbake::baking
