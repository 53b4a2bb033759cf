#include "fit/sampling.hpp"

namespace sunbake::baking {

bool lacks_square_footprints(const RingFit& fit) {
  constexpr float least_evidence = 6;                  // in squared deviations
  constexpr Vector between{0.92387953F, 0.38268343F};  // 22.5 degrees
  const RingCurve& curve = fit.curve();
  double predicted = 0;
  double missing = 0;
  for (std::size_t i = 0; i < fit.samples().size(); ++i) {
    const Observation& seen = fit.observations()[i];
    const RingPoint& at = seen.sight.centre;
    if (at.radius < 4 || at.bend > 0.25F || seen.sight.edge >= 0) continue;
    const float knots = length(at.gradient) * knots_per_texel;
    SplineRow usual;
    usual.assign(Footprint::of(curve.position(curve.band_at(at.radius), footprint_at(at, 1).middle),
                               between, knots));
    const Rgba difference = seen.fitted - usual.apply(curve.coefficients.data());
    predicted += dot(difference * seen.weight, difference);
    missing += dot(difference * seen.weight, seen.fitted - fit.samples()[i].range.middle);
  }
  return 2 * missing - predicted > least_evidence;
}

}  // namespace sunbake::baking
