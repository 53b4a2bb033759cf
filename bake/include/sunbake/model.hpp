// A picture as rings and detail, free of any resolution. Distances are in source texels.
#pragma once

#include <vector>

#include "sunbake/image.hpp"

namespace sunbake {

inline constexpr int max_polygon_sides = 32;

/// The outline that every ring follows: a circle or regular polygon, which may be stretched.
struct Shape {
  float centre_x = 0;
  float centre_y = 0;
  float angle = 0;     ///< Radians from +x toward +y: along the stretch, and to a side's middle.
  float stretch = 1;   ///< Length over width, 1 or more. Radii are measured across the stretch.
  int sides = 0;       ///< 0 for a circle or an ellipse, or 3 to `max_polygon_sides`.
  float rounding = 0;  ///< A polygon's corners: 0 is sharp, 1 makes it a circle.

  bool operator==(const Shape&) const = default;
};

/// The radius of the ring through a point. A polygon's radius reaches the middle of a side.
float ring_radius(const Shape& shape, float x, float y);

struct Stop {
  float radius = 0;
  Rgba colour;  ///< In the terms of Source::light.

  bool operator==(const Stop&) const = default;
};

/// Colour by radius: stops in rising order, joined by straight lines and held past both ends.
/// Two stops at one radius are a hard edge, which is drawn one output texel wide at any scale.
using Profile = std::vector<Stop>;

/// The colour at a radius; on a hard edge, the outer one. An empty profile is zero.
Rgba colour_at(const Profile& profile, float radius);

/// Fewer stops that stay within `tolerance` of the profile in every channel. Hard edges remain.
Profile simplify(const Profile& profile, float tolerance);

/// An offset that restores a picture's light. It fades out toward black and toward full scale.
struct LightOffset {
  Rgba amount;
  float fade = 1;  ///< Values this far from both ends get the whole amount.
};

/// The picture is profile + detail, clipped to 0..ceiling, then offset.
struct Model {
  Size size;  ///< Of the source.
  AlphaMode alpha = AlphaMode::opaque;
  ColourSpace colour_space = ColourSpace::stored;

  Shape shape;
  Profile profile;
  /// Signed, and enlarged with Catmull-Rom. Empty, or 1, 2 or 4 times `size`.
  Image detail;

  float ceiling = 1;          ///< For colour; alpha stops at 1.
  bool black_border = false;  ///< The outermost source texel all round is drawn black.
  bool clear_border = false;  ///< With `black_border`: its alpha is 0 too.
  LightOffset offset;
  /// Straight alpha only: the colour to store where alpha is 0, for each source texel. When it is
  /// empty, the model's own colours are carried outward.
  Image hidden_colour;
};

}  // namespace sunbake
