// Where the sky is seen from, and how it lands on the screen.
#pragma once

#include <array>
#include <optional>

#include "sunbake/image.hpp"
#include "sunbake/runtime/geometry.hpp"

namespace sunbake::runtime {

enum class Mode {
  original,  ///< As the games drew it: the small sprites, bilinear filters, 16-bit colour.
  enhanced,  ///< The baked sprites, square pixels, cubic filters, lighting for each pixel.
};

enum class Viewpoint {
  outside,
  cockpit,     ///< Forward from the cockpit: no flares.
  chase,       ///< The cockpit view's chase mode: flares only while the sun is in sight.
  launch_bay,  ///< A wider angle in original mode.
};

inline constexpr double near_plane = 100;  ///< In world units. There is no far plane.
inline constexpr double min_field_of_view = radians(34);
inline constexpr double max_field_of_view = radians(94);

struct Camera {
  Vec3 eye;
  Mat3 orientation;
  Viewpoint viewpoint = Viewpoint::outside;
  /// Vertical, held within the limits above; about 64 degrees when unset. Enhanced mode only.
  std::optional<double> field_of_view;
};

/// Takes view units, (x / z, y / z) in camera space, to pixels. The origin is at the top left, and
/// pixel centres lie on whole numbers.
struct Projection {
  Size screen;
  Vec2 scale;  ///< Pixels for each view unit.

  constexpr Vec2 pixel(Vec2 view) const {
    return {screen.width / 2.0 + view.x * scale.x, screen.height / 2.0 + view.y * scale.y};
  }

  /// From camera space to OpenGL's clip space, column by column. A host that draws with it shares
  /// the world layer's depth buffer.
  std::array<float, 16> clip_matrix() const;
};

Projection make_projection(const Camera& camera, Size screen, Mode mode);

}  // namespace sunbake::runtime
