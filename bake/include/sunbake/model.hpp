// A picture as rings and detail, free of any resolution. Distances are in source texels.
#pragma once

#include <array>
#include <optional>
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

/// A spike of light that starts at a shape's centre, and tapers to a point.
struct Ray {
  float angle = 0;  ///< Radians past the shape's own angle. The shape's stretch then acts on it.
  float length = 0;
  float width = 1;  ///< At its start, between the places where it is half as bright.
  float strength = 1;

  bool operator==(const Ray&) const = default;
};

/// More rings, of a shape of their own. If there are rays, the rings show only along those.
struct RingLayer {
  Shape shape;
  Profile profile;
  std::vector<Ray> rays;
};

/// The rows give red, green and blue. Alpha is neither read nor changed.
struct ColourMatrix {
  std::array<Rgba, 3> rows;

  Rgba operator()(Rgba colour) const;
};

/// An offset that restores a picture's light. It fades out toward black and toward full scale.
struct LightOffset {
  Rgba amount;
  float fade = 1;  ///< Values this far from both ends get the whole amount.
};

/// What lies past an edge of a picture, as the game's sampler has it.
enum class Wrap { clamp, repeat, mirror };

struct Wrapping {
  Wrap x = Wrap::clamp;
  Wrap y = Wrap::clamp;

  bool operator==(const Wrapping&) const = default;
};

/// The straight colours, and the alphas, that are seen around a texel.
struct ColourRange {
  Rgba low;
  Rgba high;
};

struct Cell;

/// The picture is profile + detail + layers, clipped to 0..ceiling, then offset and graded.
struct Model {
  Size size;  ///< Of the source.
  AlphaMode alpha = AlphaMode::opaque;
  ColourSpace colour_space = ColourSpace::stored;

  Shape shape;
  Profile profile;
  /// Signed, and enlarged with Catmull-Rom. Empty, or 1, 2, 4 or 8 times `size`. Past 1 it is
  /// never drawn past the two values that a texel lies between.
  Image detail;

  float ceiling = 1;          ///< For colour.
  bool black_border = false;  ///< The outermost source texel all round is drawn black.
  bool clear_border = false;  ///< With `black_border`: its alpha is 0 too.
  LightOffset offset;
  /// Straight alpha only: the colour to store where alpha is 0, for each source texel. When it is
  /// empty, that is black.
  Image hidden_colour;
  /// With `hidden_colour`: that is stored under visible texels too, changed only as much as the
  /// picture's light asks, and within these. Empty: the light alone decides.
  Grid<ColourRange> colour_ranges;
  /// A game may ignore the alpha. Otherwise the hidden colour gives way beside a visible texel, so
  /// that a filter draws no fringe.
  bool may_be_added = false;

  /// With `black_border`: only the outermost texels of each level are black, down to the level of
  /// the model's size. Their light passes to the texels inside them.
  bool thin_border = false;
  /// The ground that a sprite stands on, if not black. It is kept as a thin border is, and the
  /// offset fades out toward it.
  std::optional<Rgba> ground;
  Wrapping wrap;

  /// A sheet's parts, which replace the picture where they lie. They do not overlap, have the
  /// sheet's alpha and colour space, and have no cells of their own.
  std::vector<Cell> cells;

  /// With separate alpha, which a game may scale: on the PlayStation 2, a half is solid.
  float alpha_ceiling = 1;

  std::vector<RingLayer> layers;  ///< Added to the rest, once that is clipped at 0.
  std::optional<ColourMatrix> grade;
};

struct Cell {
  int x = 0;  ///< Of its top left texel in the sheet.
  int y = 0;
  Model model;

  Rect rect() const { return {x, y, model.size}; }
};

}  // namespace sunbake
