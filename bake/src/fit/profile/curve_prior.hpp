// What the fit expects of a curve before it sees the samples, and how it learns that from them.
#pragma once

#include <vector>

#include "fit/profile/ring_curve.hpp"
#include "numeric/band_matrix.hpp"
#include "numeric/doubles.hpp"

namespace sunbake::baking {

/// The normal equations for a curve's coefficients.
struct CurveEquations {
  BandMatrix<Doubles, SplineRow::max_count> matrix;
  std::vector<Doubles> values;
};

/// Curves are expected to be smooth, but not equally so: a glow's tail is far smoother than its
/// core. Each knot has a distance that the curve averages over, and each round re-estimates that
/// from how much the curve bent there, in the manner of MacKay's "Bayesian Interpolation" (1992).
class CurvePrior {
 public:
  /// Makes room for a curve that reaches this many texels out.
  void resize(int texels);

  /// `ring_weights`: for each texel of radius, what the weights of the samples there add up to.
  void set_evidence(const std::vector<float>& ring_weights, float least_weight);

  void add_smoothness(const RingCurve& curve, CurveEquations& equations) const;

  /// Each channel is rounded at different radii, and so would wander in its own way between them,
  /// which shows as coloured rings. Where the curve is smooth, this draws it toward the hue nearby.
  void add_steady_hue(const RingCurve& curve, const Rgba& half_step,
                      CurveEquations& equations) const;

  void learn(const RingCurve& curve);

  /// Where the picture strays far from its rings, the detail layer must be able to undo them, and
  /// it cannot undo what is finer than a texel. `noise` is per texel of radius.
  void blunt(const std::vector<Rgba>& noise);

 private:
  /// 1 where the curve is smooth, falling to 0 where it has detail as fine as a texel.
  float calm(int knot) const;

  std::vector<float> evidence_;   ///< Per knot: the weight of the samples there.
  std::vector<float> smoothing_;  ///< Per knot: the distance averaged over, in knots.
};

}  // namespace sunbake::baking
