#include "fit/sampling.hpp"

namespace sunbake::baking {

namespace {

/// Texels. Nearer the centre, rings are too bent and have too few texels to tell by.
constexpr float least_radius = 4;

}  // namespace

Sampling find_sampling(const RingFit& fit) {
  constexpr float least_evidence = 2.5F;               // in squared deviations
  constexpr Vector between{0.92387953F, 0.38268343F};  // 22.5 degrees
  const RingCurve& curve = fit.curve();
  double predicted = 0;
  double missing = 0;
  for (std::size_t i = 0; i < fit.samples().size(); ++i) {
    const Observation& seen = fit.observations()[i];
    const RingPoint& at = seen.sight.centre;
    if (at.radius < least_radius || at.bend > 0.25F || seen.sight.edge >= 0) continue;
    const float knots = length(at.gradient) * knots_per_texel;
    SplineRow usual;
    usual.assign(Footprint::of(curve.position(curve.band_at(at.radius), footprint_at(at, 1).middle),
                               between, knots));
    const Rgba difference = seen.fitted - usual.apply(curve.coefficients.data());
    predicted += dot(difference * seen.weight, difference);
    missing += dot(difference * seen.weight, seen.fitted - fit.samples()[i].range.middle);
  }
  const double for_points = 2 * missing - predicted;
  if (std::abs(for_points) < least_evidence) return Sampling::unknown;
  return for_points > 0 ? Sampling::point : Sampling::averaged;
}

Profile hedge_sharpening(const Profile& profile) {
  constexpr float step = 0.25F;  // with weights of 1/6, a quarter of a texel's variance
  Profile hedged = profile;
  for (Stop& stop : hedged) {
    const Rgba around =
        (colour_at(profile, stop.radius - step) + colour_at(profile, stop.radius + step)) * 0.5F;
    stop.colour = mix(stop.colour, around, smoothstep(stop.radius - least_radius + 1) / 3);
  }
  return hedged;
}

}  // namespace sunbake::baking
