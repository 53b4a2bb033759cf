// A picture made ready for baking and checking: alpha settled, light linear, rounding known.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "sunbake/image.hpp"
#include "sunbake/model.hpp"

namespace sunbake {

struct SourceOptions {
  std::optional<AlphaMode> alpha;  ///< Unset: detect_alpha() decides. `opaque` ignores the channel.
  ColourSpace colour_space = ColourSpace::stored;
  bool fade_border = false;    ///< Bring a lit border down to black.
  bool keep_hdr = false;       ///< Keep colour above 1, for float output. Otherwise it is clipped.
  std::optional<Wrap> wrap_x;  ///< Unset: `repeat` if the picture clearly tiles, or else `clamp`.
  std::optional<Wrap> wrap_y;
  /// A sheet's columns and rows; 1 x 1 is one picture. Unset: cells are found, where they are
  /// clear.
  std::optional<Size> grid;
  std::vector<Rect> cells;  ///< If there are any, they take the place of `grid`.
};

/// How few bits were made into eight.
enum class Widening {
  none,      ///< The values use all that their type holds.
  repeated,  ///< The high bits are repeated below.
  scaled,    ///< Multiplied by 255 / (2^bits - 1).
  shifted,   ///< Zeros below, so that white falls short of 255.
  palette,   ///< Not a grid of levels: the picture uses a few unevenly spaced values.
};

/// The precision that a picture really has, whatever its file can hold.
struct Depth {
  std::array<int, 4> bits{8, 8, 8, 8};  ///< Per channel; 32 stands for floats.
  Widening widening = Widening::none;
  bool truncated = false;  ///< Rounded down, not to the nearest level.
  bool grey = false;       ///< Grey, but for the channels' different rounding.
};

/// Another upscaler's picture of a source. set_guide() makes one.
struct Guide {
  Image picture;
  bool has_alpha = false;     ///< That is of any use.
  bool is_multiplied = true;  ///< Its colour is light already, and not straight.
};

struct Source {
  /// What is baked and measured: colour times alpha if alpha is straight, linear if sRGB.
  Image light;
  /// Straight alpha only: the colour before it was multiplied, under transparent texels too.
  Image straight_colour;

  AlphaMode alpha = AlphaMode::opaque;
  ColourSpace colour_space = ColourSpace::stored;
  SampleType samples = SampleType::uint8;
  Depth depth;
  float peak = 1;  ///< The largest colour value, if that is above 1.

  float border_light = 0;      ///< The brightest colour value in the outermost texels; 0 is black.
  float faded_light = 0;       ///< The share of the light, 0 to 1, that `fade_border` removed.
  bool dropped_alpha = false;  ///< The file had a fourth channel that is not used.
  bool clipped_high = false;   ///< Values above 1 were clipped.
  bool clipped_low = false;    ///< Negative values were raised to 0.

  Wrapping wrap;
  /// A sheet's parts, each baked and checked as a picture of its own. Empty for one picture.
  std::vector<Rect> cells;
  bool of_model = false;  ///< From as_source(): a texel may hide rings of any brightness.
  Rgba clipped_light;     ///< The mean of the light that was above what the output can hold.

  std::vector<Cell> drawn_cells;  ///< Those of `cells` that replace_cell() has given a model.
  Guide guide;
};

/// Throws Error for a picture that is empty, over `max_source_side`, or holds NaN or infinity,
/// and for a grid or cells that do not fit it.
Source prepare(Picture picture, const SourceOptions& options = {});

}  // namespace sunbake
