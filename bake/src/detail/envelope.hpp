// How dark and how bright a redraw may be. Within that there is no halo, and no dark line beside a
// bright one, whatever the network says.
#pragma once

#include "numeric/colour.hpp"
#include "sunbake/model.hpp"
#include "sunbake/source.hpp"

namespace sunbake::baking {

struct Limits {
  Rgba floor;
  Rgba ceiling;
};

/// The limits in the middle of one texel.
struct TexelLimits : Limits {
  Rgba lowest;            ///< The floor anywhere in it.
  bool is_fixed = false;  ///< It is flat colour, with no room at all.
};

class Envelope {
 public:
  /// How far from a texel the source has a say in its limits.
  static constexpr int support = 4;

  Envelope(const Source& source, const Rgba& half_step, const Model& model);

  /// For each texel of a piece of the source, the range of the nine around it, widened by their
  /// rounding. A narrow crest or trough may pass that range, since no average reaches its end. Flat
  /// colour, unless it is a terrace, and solid alpha get no room at all.
  Grid<TexelLimits> around(const Image& light) const;

  const Rgba& half_step() const { return half_step_; }

 private:
  Rgba half_step_;
  Rgba rise_;  ///< The half-step, but 0 in a channel that has no light anywhere.
  Rgba ground_;
  Rgba white_;
  bool is_grey_;
};

}  // namespace sunbake::baking
