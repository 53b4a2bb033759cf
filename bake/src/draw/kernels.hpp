// The inner loops of drawing, each compiled for several instruction sets and chosen at run time.
//
// All give the same bits on every CPU: they use only exactly rounded operations, and no value
// depends on its neighbours in a vector.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "draw/ring_table.hpp"
#include "numeric/planes.hpp"

namespace sunbake::baking {

/// The bounds on one row of the picture.
struct Bounds {
  float ceiling = 1;  ///< For colour.
  float alpha_ceiling = 1;
  bool straight_alpha = false;            ///< Colour then stays under alpha times the ceiling.
  bool may_be_added = false;              ///< As in Model.
  const float* column_ceiling = nullptr;  ///< For colour, to keep the border black.
  float row_ceiling = 1;
  bool clear_border = false;  ///< Those two hold for alpha as well.
  LightOffset offset;
  Rgba ground;  ///< The offset fades out toward this, too.
};

/// Under straight alpha, light that is off by no more than this is not worth a change of colour.
inline constexpr float unseen_light = 0.4F / 255;
/// Near the foot of an edge in alpha, the light is unsure by this share of the edge's height.
inline constexpr float edge_doubt = 0.08F;

/// A row of ranges has three planes of the lowest colour and three of the highest. The last is 1
/// where all the source texels around are solid, and otherwise 0.
inline constexpr int solid_plane = 6;
inline constexpr int range_planes = 7;

/// Under less alpha than this, the light says next to nothing of a texel's colour. It is a quarter
/// of a step, and a power of two, so that dividing by it is exact.
inline constexpr float faintest_alpha = 0x1p-10F;

/// Whether an enlargement may pass the two values that a texel lies between.
enum class Overshoot { allowed, cut };

/// What becomes of the values that a row already has.
enum class Mode { replace, add };

/// Sums down each column, which no vector width can reorder.
struct LightSums {
  Planes light;
  Planes room;  ///< The share of an offset that each texel would take.
};

/// A texel may need a margin if the alpha of the nine around it passes `least_around`, and its own
/// is no more than `share` of that, plus `least`.
struct MarginRule {
  float least_around = 0;
  float share = 0;
  float least = 0;
};

/// The kernels, as compiled for one instruction set.
struct Kernels {
  /// Fills `row` with the rings that cross output row `y`.
  void (*paint_rings)(const RingTable& table, int y, Planes& row);

  /// out[x] = the sum over k of weights[k][x] * in[first[x] + k], for k = 0..3, in every plane.
  /// `first` rises by 0 or 1 from each texel to the next.
  void (*enlarge_row)(const Planes& in, const std::int32_t* first, const Planes& weights,
                      Overshoot overshoot, Planes& out);

  /// Puts four weighted rows into `row`, which may have more planes than they.
  void (*blend_rows)(const std::array<const Planes*, 4>& rows, const std::array<float, 4>& weights,
                     Overshoot overshoot, Mode mode, Planes& row);

  /// Between texels and planes. Three planes are an opaque colour.
  void (*split_row)(std::span<const Rgba> texels, int first_column, Planes& row);
  void (*join_row)(const Planes& row, std::span<Rgba> texels);

  /// Adds the planes that both have.
  void (*accumulate_row)(const Planes& row, Planes& total);

  /// Clips `row` to its bounds, and adds the offset.
  void (*bound_row)(const Bounds& bounds, Planes& row);

  /// The same under straight alpha, and fills in the plain colour if `row` has room for it.
  /// `hidden` is the model's hidden colour and, if it has a fourth plane, the top alpha
  /// nearby. Only then is `ranges` read.
  void (*bound_straight_row)(const Bounds& bounds, const Planes& hidden, const Planes& ranges,
                             Planes& row);

  /// Adds a bounded row to the sums.
  void (*measure_row)(const Bounds& bounds, const Planes& row, LightSums& sums);

  /// Averages 2 x 2 texels of two rows.
  void (*halve_rows)(const Planes& upper, const Planes& lower, Planes& out);

  /// Divides colour by alpha, up to `ceiling`. Where there is next to no alpha, the row's plain
  /// colour shows through.
  void (*unmultiply_row)(const Planes& row, float ceiling, Planes& out);

  /// The first column from `from` on that meets the rule, or one past the row. `from` is above 0.
  int (*find_margin)(const RowWindow& rows, const float* alpha, const MarginRule& rule, int from);

  /// Rounds with interleaved gradient noise. Colour times `colour_scale` gives 8-bit codes.
  /// A row of three planes is opaque. `out` has room for `max_lanes` texels more than the row.
  void (*dither_row)(const Planes& row, float colour_scale, int y, Rgba8* out);
};

/// The set for the target in use.
const Kernels& kernels();

}  // namespace sunbake::baking
