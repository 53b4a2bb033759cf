// Which curve, averaged over each texel and then rounded, gives these texels?
#pragma once

#include <span>
#include <vector>

#include "fit/profile/curve_prior.hpp"
#include "fit/profile/samples.hpp"

namespace sunbake::baking {

/// A sample, as the present curve explains it.
struct Observation {
  Rgba fitted;
  Rgba weight;  ///< The inverse variance of its error, lowered if it is an outlier.
  Sight sight;
};

/// Fits a curve to samples in rounds. Each round takes one Newton step toward the most probable
/// curve, then learns from it how noisy each ring is and how sharply the curve bends there.
class RingFit {
 public:
  /// `samples` must outlive the fit. `half_step` is the quantisation half-step of a typical
  /// sample's range.
  RingFit(std::span<const Sample> samples, const Rgba& half_step, const Shape& shape);

  /// One round that is nearly least squares, and so safe from any start.
  void refit();

  /// Several rounds in which the ends of each sample's range grow sharper, until any value within
  /// it is as good as another. That sees through terraces, which least squares would copy.
  void polish(int rounds);
  static constexpr int most_polishing = 6;

  /// Each keeps what has been learnt. Call refit() next.
  void set_geometry(const Shape& shape, std::vector<Edge> edges);
  void set_point_sampled();
  /// `samples` starts with the present ones.
  void extend(std::span<const Sample> samples);

  /// How far the curve misses the average sample, in reaches: about 0.2 if by rounding alone.
  float misfit() const;

  const Shape& shape() const { return shape_; }
  const RingCurve& curve() const { return curve_; }
  bool point_sampled() const { return point_sampled_; }
  std::span<const Sample> samples() const { return samples_; }
  std::span<const Observation> observations() const { return observations_; }
  const Rgba& typical_half_step() const { return half_step_; }

 private:
  struct Round {
    float softness;  ///< The least blur of a range's ends, as a share of its half-step.
    float distrust;  ///< How fast a sample loses weight as it strays.
    bool steady_hue;
  };

  void run(const Round& round);
  CurveEquations weigh_samples(const Round& round);
  void learn_noise();

  std::span<const Sample> samples_;
  Rgba half_step_;
  Shape shape_;
  bool point_sampled_ = false;
  RingCurve curve_;
  CurvePrior prior_;
  std::vector<Observation> observations_;
  std::vector<Rgba> noise_;  ///< Per texel of radius: the deviation that rounding does not explain.
  bool noise_known_ = false;
};

}  // namespace sunbake::baking
