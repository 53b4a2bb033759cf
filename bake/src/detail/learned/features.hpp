// What the network is told of each texel.
//
// Every difference is divided by the contrast around it, and the network's answer is multiplied by
// that again. So a faint halo is treated as a bright core is, and what is flat stays flat.
#pragma once

#include "detail/learned/colour_axes.hpp"
#include "detail/proposals.hpp"
#include "source/storage_signs.hpp"

namespace sunbake::baking {

inline constexpr int feature_count = 32;

/// Each is within a few units of 0, and stays the same when the picture is flipped or transposed.
/// Any change to them needs new weights.
using Features = std::array<float, feature_count>;

/// What the network's answers at one texel are measured against.
struct Normalisation {
  Rgba unit;  ///< Of a correction, on each colour axis. 0 if the source or the residual is flat.
  float roundness = 0;  ///< From 0 where the source is flat, to 1 where the rings leave nothing.

  /// Whether no correction could be seen.
  bool is_flat() const;
};

/// What holds for a whole picture.
struct PictureTraits {
  PictureTraits(const Proposals& proposals, const Rgba& typical_half_step, bool is_point_sampled);

  float half_step;
  bool point_sampled;
  StorageSigns storage;
  ColourAxes axes;
  Grid<float> fine_rays;  ///< Their finest octave, on the first axis. Empty if there are none.
  float ring_gain = 0;    ///< The share of the source's finest octave that the rings explain.
  float ray_gain = 0;     ///< Likewise of the residual's, by the rays.
  float grain = 0;        ///< The finer octave's share of the residual's two.
  float sharpness = 0;    ///< How much of the source's finest octave is at its very top.
};

/// The features of one padded tile, in whose texels it counts.
class FeatureMaps {
 public:
  /// How far from a texel the source has a say in its features.
  static constexpr int support = 5;

  /// The arguments must outlive the maps.
  FeatureMaps(const Proposals& proposals, const PictureTraits& traits, const PaddedTile& area);

  Size size() const { return area_.size(); }
  Size picture_size() const { return source_.light.size(); }
  Features features(int x, int y) const;
  Normalisation normalisation(int x, int y) const;

 private:
  /// A picture on the colour axes, and its two finest octaves.
  struct Octaves {
    explicit Octaves(Image components);

    Image whole;
    Image fine;
    Grid<float> coarse;  ///< On the first axis.
    Image contrast;      ///< The mean size of both nearby.
  };

  /// The residual, which without rings is all that is seen.
  const Octaves& left() const { return residual_ ? *residual_ : seen_; }
  float radial_bend(int x, int y, Vector from_centre) const;

  const Source& source_;
  const Rays& rays_;
  const PictureTraits& traits_;
  const PaddedTile& area_;
  Octaves seen_;  ///< The rings and the residual together: the source, less its rounding.
  std::optional<Octaves> residual_;  ///< Where there are rings.
};

}  // namespace sunbake::baking
