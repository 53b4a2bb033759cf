// What is known of each pixel of the detail layer before the network has its say.
#pragma once

#include <optional>

#include "detail/envelope.hpp"
#include "detail/residual.hpp"
#include "draw/painter.hpp"
#include "numeric/angles.hpp"
#include "numeric/tile.hpp"
#include "numeric/upsampled_row.hpp"

namespace sunbake::baking {

/// The rays that run through a residual, all of one colour. Both grids are empty if there are none.
struct Rays {
  Vector centre;
  Rgba colour;           ///< Of one unit of amplitude.
  Grid<float> averaged;  ///< Their amplitude over each texel.
  Grid<float> finer;     ///< What they add to an enlargement of that.
};

/// The measurements of one source. Constant, and shared by all threads.
struct Proposals {
  /// `rings` is the model so far, with no detail. It and the source must outlive the proposals.
  Proposals(const Source& whole, const Rgba& half_step, const Model& rings, Residual left,
            int pixels_across, Enlarge how);

  bool has_rings() const { return !model.profile.empty(); }
  PaddedTile padded(const Rect& tile, int margin) const {
    return {tile, margin, model.size, model.wrap};
  }

  const Source& source;
  const Model& model;
  int upsampling;
  Residual residual;
  Envelope envelope;
  Rays rays;  ///< Fitted whether or not the picture has any: the network decides their worth.
};

/// The rings and the limits along one row of a tile's pixels, fastest from top to bottom. A pixel
/// is named by its texel's column `x` in the tile, and by which `part` of that it is.
class LimitRow {
 public:
  LimitRow(const Proposals& proposals, const Rect& tile);

  void move_to(int fine_y);

  /// Whether all of a texel's pixels are its own colour, whatever the network says.
  bool is_settled(int x, int y) const {
    return !rings_ && texels_(x + area_.left(), y + area_.top()).is_fixed;
  }

  /// Only for a model that has rings.
  const Rgba& rings(int x, int part) const { return rings_->row[x * upsampling_ + part]; }

  Limits limits(int x, int part) const {
    const Phase& phase = phases_[part];
    const Limits own = phase.between(line_[x + 1], line_[x + 1 + phase.side]);
    if (!rings_) return own;
    // Rings that explain their texels are right however sharp they are, so they pass the envelope.
    const Rgba& error = rings_->error_row[x];
    // So does a tail that rounding hid, or a dark line would part it from the lit texels.
    const Rgba& drawn = rings(x, part);
    return {min(own.floor, drawn + error),
            max(own.ceiling, max(drawn - error, min(drawn, half_step_)))};
  }

 private:
  /// Where a part lies between its texel and the one on its `side`.
  struct Phase {
    Rgba share;
    int side = 0;
    bool touches = false;

    /// A pixel that touches a fixed texel is fixed too, or enlarging the layer would carry its
    /// value into that one.
    TexelLimits between(const TexelLimits& own, const TexelLimits& next) const {
      if (own.is_fixed) return own;
      if (touches && next.is_fixed) return next;
      return {{max(own.floor + (next.floor - own.floor) * share, own.lowest), own.ceiling},
              own.lowest};
    }
  };

  struct Rings {
    Rings(Model whole, const Rect& tile, int upsampling);

    Model model;
    Canvas canvas;
    Painter painter;
    Planes painted;
    std::vector<Rgba> row;
    Image error;  ///< How far they may be wrong within each texel.
    const Rgba* error_row = nullptr;
  };

  Image ring_error(const Proposals& proposals) const;

  int upsampling_;
  Rgba half_step_;
  std::array<Phase, 4> phases_;
  PaddedTile area_;
  Grid<TexelLimits> texels_;
  std::vector<TexelLimits> line_;  ///< The row's, from one texel before the tile to one after it.
  std::optional<Rings> rings_;
};

/// All else that is proposed along that row.
class ProposalRow : public LimitRow {
 public:
  ProposalRow(const Proposals& proposals, const Rect& tile);

  void move_to(int fine_y);

  /// Enlarged. With `smooth_rings`, it makes a plain enlargement of the source.
  Rgba residual(int x, int part) const { return residual_.at(x + area_.left(), part); }
  /// As an enlargement of their own texels shows them. Only for a model that has rings.
  Rgba smooth_rings(int x, int part) const { return smooth_rings_.at(x + area_.left(), part); }
  float rays(int x, int part) const {
    return rays_ != nullptr ? rays_[x * proposals_.upsampling + part] : 0;
  }

 private:
  const Proposals& proposals_;
  Rect tile_;
  PaddedTile area_;
  Image residual_texels_;
  Image ring_texels_;
  UpsampledRow<Rgba> residual_;
  UpsampledRow<Rgba> smooth_rings_;
  const float* rays_ = nullptr;
};

}  // namespace sunbake::baking
