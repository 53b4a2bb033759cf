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
};

struct RingMetric {
  explicit RingMetric(const Shape& shape);

  RingPoint at(float x, float y) const {
    const Vector offset{x - centre.x, y - centre.y};
    const Vector local{along.x * offset.x + along.y * offset.y,
                       across.x * offset.x + across.y * offset.y};
    const RingPoint point = sides == 0 ? on_circle(local) : on_polygon(local);
    return {point.radius,
            {along.x * point.gradient.x + across.x * point.gradient.y,
             along.y * point.gradient.x + across.y * point.gradient.y}};
  }

  /// The largest radius within a picture of this size.
  float reach(Size size) const;

  Vector centre;
  Vector along;  ///< With `across`, the rows of the matrix that undoes the turn and the stretch.
  Vector across;
  bool stretched = false;

  int sides = 0;
  std::array<Vector, max_polygon_sides> normals{};
  /// For the polygon of radius 1 with a side facing +x: the centre and radius of a corner's arc.
  Vector corner;
  float corner_radius = 0;

 private:
  static RingPoint on_circle(Vector point) {
    const float radius = length(point);
    const float inverse = 1 / std::max(radius, 1e-6F);
    return {radius, {point.x * inverse, point.y * inverse}};
  }
  RingPoint on_polygon(Vector point) const;
};

}  // namespace sunbake::baking
