// A lens flare as data, and the TOML file that holds one: docs/runtime/flare-files.md.
// Axes on the screen are +X right and +Y down; angles are radians, clockwise.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sunbake/image.hpp"
#include "sunbake/runtime/geometry.hpp"

namespace sunbake::runtime {

/// Straight lines through points whose x never falls, level beyond the first and the last. Two
/// points at one x make a step, and the later holds there. With no points it is 1 everywhere.
struct Curve {
  std::vector<Vec2> points;

  static Curve identity() { return {{{0, 0}, {1, 1}}}; }

  double at(double x) const {
    if (points.empty()) return 1;
    if (x < points.front().x) return points.front().y;
    for (std::size_t i = 1; i < points.size(); ++i) {
      const Vec2 from = points[i - 1];
      const Vec2 to = points[i];
      if (x < to.x) return from.y + (to.y - from.y) * ((x - from.x) / (to.x - from.x));
    }
    return points.back().y;
  }

  bool operator==(const Curve&) const = default;
};

/// Colours at even steps from 0 to 1. With none it is white.
struct Gradient {
  std::vector<Rgb> colours;

  Rgb at(double x) const;

  bool operator==(const Gradient&) const = default;
};

/// Factors that follow a light's place and visibility. They are multiplied together.
struct Fades {
  Curve by_tangent;     ///< Of the angle between the light and straight ahead.
  Curve by_edge;        ///< 0 for a light in the middle of the screen, and 1 on any edge.
  Curve by_visibility;  ///< 0 for a hidden light, and 1 for a clear one.

  bool operator==(const Fades&) const = default;
};

enum class SizeUnit {
  screen,  ///< The screen's height.
  pixels,
  source,  ///< At 1, each texel of the source spans 1/384 of a view unit. It zooms with the view.
};

/// In the order that they are drawn.
enum class FlareBlend {
  over,    ///< Covers what is behind it, by the texture's alpha.
  screen,  ///< Brightens toward white, and never past it.
  add,
};

enum class FlareLayer {
  lens,   ///< Over everything.
  scene,  ///< At the light's depth, so that nearer things cover it.
};

/// Stretches an element as it moves outward.
struct Distortion {
  Vec2 stretch{1, 1};  ///< Of its width and height, where `by_radius` gives 1.
  /// Of the element's distance from the middle, where the screen's edges are 1 away.
  Curve by_radius = Curve::identity();
  bool from_light = false;  ///< Measure that from the light instead.

  bool operator==(const Distortion&) const = default;
};

/// The lens barrel: a disc that slides over an element as it moves outward, hiding all outside it.
struct Cutoff {
  double radius = 1;  ///< In the element's half sizes.
  double speed = 1;   ///< How many of those it has slid inward, at the screen's edge.

  bool operator==(const Cutoff&) const = default;
};

/// One sprite. A file's repeats become elements of their own.
struct FlareElement {
  std::string texture;       ///< A name for Textures::get.
  std::optional<int> cell;   ///< From 0: of `grid`, row by row, or else of those the bake records.
  std::optional<Size> grid;  ///< Columns and rows.
  std::optional<Rect> rect;  ///< In the source's texels, in place of a cell.

  double place = 1;       ///< On the axis: 1 is the light, 0 the middle, and -1 opposite the light.
  double axis_angle = 0;  ///< Turns the axis about the light.
  Vec2 travel{1, 1};      ///< Scales its way from the light, in X and Y.
  double across = 0;      ///< At right angles to the axis, in screen heights.
  Vec2 offset;            ///< In screen heights.

  Vec2 size{0.1, 0.1};
  SizeUnit size_unit = SizeUnit::screen;
  bool keep_aspect = true;  ///< The width is multiplied by the picture's width over its height.
  double rotation = 0;
  bool follow_axis = false;  ///< It also turns, so that its +X points away from the middle.
  std::optional<Distortion> distortion;

  Rgb tint{1, 1, 1};
  Gradient radial_tint;   ///< From its centre to its sides.
  Gradient angular_tint;  ///< Once round, from its +X.
  std::optional<Cutoff> cutoff;
  bool takes_light_colour = true;
  double opacity = 1;
  FlareBlend blend = FlareBlend::add;
  FlareLayer layer = FlareLayer::lens;

  Fades fades{.by_tangent = {}, .by_edge = {}, .by_visibility = Curve::identity()};
  Curve by_strength = Curve::identity();  ///< Of the flare's strength.

  std::string origin;  ///< "FILE:LINE", for messages.

  bool operator==(const FlareElement&) const = default;
};

struct Flare {
  static constexpr std::size_t max_elements = 1024;  ///< In a file, repeats included.

  std::vector<FlareElement> elements;

  /// The strength, from 0 to 1, that all its elements follow is the product of these two.
  Fades strength;
  Curve strength_by_distance;  ///< To a light at a point, in the host's units.
  Curve size_by_distance;

  double fade_in = 0.1;  ///< Seconds from hidden to clear.
  double fade_out = 0.1;
  bool off_screen = false;  ///< The screen's edges do not hide its light.

  bool operator==(const Flare&) const = default;
};

/// Every Error is "FILE:LINE: cause", or "FILE: cause" if it cannot be read.
Flare read_flare(const std::filesystem::path& file);

/// As read_flare(), from the bytes of the file `name`.
Flare parse_flare(std::string_view text, const std::filesystem::path& name);

/// What Backdrop draws in enhanced mode: starlancer.flare.toml, which the library holds.
const Flare& starlancer_flare();

}  // namespace sunbake::runtime
