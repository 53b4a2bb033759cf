#include "fit/profile/curve_prior.hpp"

#include <bit>

#include "numeric/filters.hpp"

namespace sunbake::baking {
namespace {

// Distances averaged over, in knots: next to none, eight texels, and where fine detail ends.
constexpr float least_smoothing = 0.12F;
constexpr float most_smoothing = 24;
constexpr float calm_smoothing = 2;

// Weights, as shares of the samples' own.
constexpr float centre_weight = 0.8F;  // for a round top
constexpr float hue_weight = 0.1F;     // to break ties only

constexpr float hue_distance = 14;  // knots: wider than a step of a glow's rounding

/// A fitted curve bends less than the true one, as the smoothing hides some of its bends.
constexpr float hidden_bending = 1;
constexpr float bending_window = 0.4F;  // in smoothing distances

/// To about 0.1%: a third of the exponent's bits, then one step of Newton's method.
float sixth_root(float value) {
  const float cubed = std::sqrt(value);
  const auto root = std::bit_cast<float>(std::bit_cast<std::uint32_t>(cubed) / 3 + 0x2A510000U);
  return (2 * root + cubed / square(root)) / 3;
}

}  // namespace

void CurvePrior::resize(int texels) {
  evidence_.resize(texels * knots_per_texel);
  smoothing_.resize(texels * knots_per_texel, smoothing_.empty() ? 1 : smoothing_.back());
}

void CurvePrior::set_evidence(const std::vector<float>& ring_weights, float least_weight) {
  const auto last = static_cast<int>(ring_weights.size()) - 1;
  for (int ring = 0; ring <= last; ++ring) {
    const float weight = (ring_weights[std::max(ring - 1, 0)] + 2 * ring_weights[ring] +
                          ring_weights[std::min(ring + 1, last)]) /
                         4;
    std::fill_n(&evidence_[ring * knots_per_texel], knots_per_texel,
                weight / knots_per_texel + least_weight);
  }
}

float CurvePrior::calm(int knot) const {
  return std::min(1.0F, square(square(smoothing_[knot] / calm_smoothing)));
}

void CurvePrior::add_smoothness(const RingCurve& curve, CurveEquations& equations) const {
  // Third differences of this weight halve a wave of one radian per smoothing distance.
  const auto stiffness = [&](int knot) {
    return evidence_[knot] * square(square<double>(smoothing_[knot]) * smoothing_[knot]);
  };
  for (int band = 0; band < curve.band_count(); ++band) {
    const RingCurve::Span span = curve.span(band);
    for (int i = span.first; i <= span.last; ++i) {
      const int knot = RingCurve::knot_of(band, i);
      equations.matrix.add_penalty(i, std::array{-1.0, 3.0, -3.0, 1.0}, stiffness(knot));
    }
  }
  equations.matrix.add_penalty(0, std::array{-1.0, 0.0, 1.0},
                               stiffness(0) * centre_weight / square(square(smoothing_[0] + 1)));
}

void CurvePrior::add_steady_hue(const RingCurve& curve, const Rgba& half_step,
                                CurveEquations& equations) const {
  const Rgba channel_weight = with_alpha(square(divide(Rgba::all(half_step[1]), half_step)), 0);
  for (int band = 0; band < curve.band_count(); ++band) {
    const RingCurve::Span span = curve.span(band);
    std::vector<Rgba> hues;
    for (int i = span.first; i <= span.last; ++i)
      hues.push_back(max(curve.coefficients[i + 1], {}));
    smooth_line(hues, [](std::size_t) { return hue_distance; });

    for (int i = span.first; i <= span.last; ++i) {
      const Rgba& colour = curve.coefficients[i + 1];
      const Rgba& hue = hues[i - span.first];
      const Rgba weighted = hue * channel_weight;
      const Rgba target =
          hue * (std::max(0.0F, dot(weighted, colour)) / (dot(weighted, hue) + 1e-12F));
      // A colour more than a rounding away from that hue is one of its own.
      const float distance = brightest_colour(divide(abs(target - colour), half_step));
      const int knot = RingCurve::knot_of(band, i);
      const Rgba weight =
          channel_weight * (hue_weight * evidence_[knot] * calm(knot) / (1 + square(distance)));
      for (int c = 0; c < 3; ++c) {
        equations.matrix.at(i + 1, 0)[c] += weight[c];
        equations.values[i + 1][c] += weight[c] * target[c];
      }
    }
  }
}

void CurvePrior::blunt(const std::vector<Rgba>& noise) {
  // Straying by 18 steps is worth a knot. Half a texel is blunt enough for the detail layer.
  constexpr float knots_per_noise = 1 / (18 * byte_step);
  constexpr float bluntest = 1.5F;
  for (std::size_t knot = 0; knot < smoothing_.size(); ++knot) {
    const float least = square(largest(noise[knot / knots_per_texel]) * knots_per_noise);
    smoothing_[knot] = std::max(smoothing_[knot], std::min(least, bluntest));
  }
}

void CurvePrior::learn(const RingCurve& curve) {
  std::vector<float> bending(smoothing_.size());
  const Rgba* c = curve.coefficients.data();
  for (int band = 0; band < curve.band_count(); ++band) {
    const RingCurve::Span span = curve.span(band);
    for (int i = span.first; i <= span.last; ++i) {
      const Rgba third_difference = (c[i + 3] - c[i]) - (c[i + 2] - c[i + 1]) * 3;
      float& energy = bending[RingCurve::knot_of(band, i)];
      energy = std::max(energy, dot(third_difference, third_difference) / 3);
    }
  }
  smooth_line(bending, [&](std::size_t i) {
    return bending_window * std::min(smoothing_[i - 1], smoothing_[i]);
  });
  for (std::size_t knot = 0; knot < smoothing_.size(); ++knot) {
    float& smoothing = smoothing_[knot];
    const float variance = hidden_bending * std::sqrt(smoothing) * bending[knot];
    smoothing = std::clamp(1 / sixth_root(variance * evidence_[knot] + 1e-12F), least_smoothing,
                           std::min(2 * smoothing, most_smoothing));
  }
}

}  // namespace sunbake::baking
