// What a redraw aims at, and how dark and how bright it may be at each place on the way.
#pragma once

#include "numeric/colour.hpp"
#include "numeric/fine_row.hpp"

namespace sunbake::baking {

/// What a model should average back to, and the bounds on it. Within them there is no dark line
/// beside a bright edge, and no halo, whatever the fit or the network says.
class Aim {
 public:
  /// The bounds are the range of the nine texels of `source` around each, and hold the texel of
  /// `cleaned`. A narrow ridge may pass that range, since no average reaches its crest.
  Aim(const Image& source, Image cleaned, const Rgba& slack, const Model& model);
  Aim(const Image& source, const Model& model) : Aim(source, source, {}, model) {}

  const Image& texels() const { return texels_; }

  /// Each bound's mean over each texel.
  Image mean_floor(int upsampling) const;
  Image mean_ceiling(int upsampling) const;

  /// The bounds along one row of a finer picture.
  class Row {
   public:
    Row(const Aim& aim, const Place& row);

    Rgba floor(const Place& at) const { return max(floor_[at], lowest_[at.texel]); }
    Rgba ceiling(const Place& at) const { return min(ceiling_[at], highest_[at.texel]); }

   private:
    FineRow floor_;
    FineRow ceiling_;
    std::span<const Rgba> lowest_;
    std::span<const Rgba> highest_;
  };

 private:
  Wrapping wrap_;
  Rgba white_;  ///< The ceiling may pass this, so that it stays there all across a white texel.
  Image texels_;
  Image lowest_;  ///< Anywhere within each texel.
  Image highest_;
  Image floor_;  ///< At each texel's middle, with straight lines between.
  Image ceiling_;
};

}  // namespace sunbake::baking
