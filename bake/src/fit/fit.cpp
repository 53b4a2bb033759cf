#include "fit/fit.hpp"

#include <optional>
#include <utility>

#include "fit/edges/edges.hpp"
#include "fit/edges/sampling.hpp"
#include "fit/profile/tidy_profile.hpp"
#include "fit/shape/geometry.hpp"
#include "fit/shape/shape_guess.hpp"

namespace sunbake::baking {
namespace {

/// Another shape must miss the samples by this much less than a circle does.
constexpr float clearly_better = 0.8F;

/// A rounder ellipse is not worth a trial, and a longer one is stripes.
constexpr float least_stretch = 1.01F;
constexpr float most_stretch = 32;

/// Enough to tell shapes apart, and to settle the chosen one.
constexpr int trial_rounds = 2;
constexpr int settling_rounds = 5;

void settle_geometry(RingFit& fit, Size size, int most_rounds) {
  constexpr float clearly_worse = 1.2F;  // the misfit wavers by less as the noise is learned
  float misfit = fit.misfit();
  for (int round = 0; round < most_rounds; ++round) {
    const Shape shape = fit.shape();
    std::vector<Edge> edges = fit.curve().edges();
    if (!improve_geometry(fit, size)) return;
    fit.refit();
    const float before = std::exchange(misfit, fit.misfit());
    if (misfit < clearly_worse * before) continue;
    // Beside a steep curve the steps overshoot, and each would then be longer than the last.
    fit.set_geometry(shape, std::move(edges));
    fit.refit();
    return;
  }
}

/// Parallel stripes pass for the sides of a far polygon or an endless ellipse. But they may meet
/// the texel grid at one phase only, and then there is nothing finer to find.
bool is_only_stripes(const Shape& shape, Size size) {
  return shape.stretch > most_stretch || (shape.sides > 0 && !centred_within(shape, size));
}

/// Gives each guess the same few rounds, and settles the simplest shape that does well.
RingFit choose_shape(std::span<const Sample> samples, const Rgba& half_step,
                     const ShapeGuesses& guesses, Size size) {
  const auto try_shape = [&](const Shape& guess) {
    RingFit fit(samples, half_step, guess);
    fit.refit();
    for (int round = 0; round < trial_rounds; ++round) {
      improve_geometry(fit, size);
      fit.refit();
    }
    return fit;
  };
  RingFit circle = try_shape(guesses.circle);
  std::optional<RingFit> best;
  const auto consider = [&](const Shape& guess) {
    RingFit other = try_shape(guess);
    if (other.misfit() < clearly_better * (best ? *best : circle).misfit()) best = std::move(other);
  };
  if (guesses.polygon) consider(*guesses.polygon);
  if (guesses.ellipse.stretch > least_stretch) consider(guesses.ellipse);
  if (best) {
    settle_geometry(*best, size, settling_rounds);
    if (!is_only_stripes(best->shape(), size)) return std::move(*best);
  }
  settle_geometry(circle, size, settling_rounds);
  return circle;
}

/// Point samples pull on an edge only from within its width, so that starts wide and narrows.
void close_in_on_edges(RingFit& fit, const std::vector<Edge>& found, Size size) {
  for (const float width : {0.6F, 0.3F, 0.0F}) {
    std::vector<Edge> edges = fit.curve().edges();
    for (std::size_t i = 0; i < edges.size(); ++i) edges[i].width = std::max(found[i].width, width);
    fit.set_geometry(fit.shape(), std::move(edges));
    fit.refit();
    settle_geometry(fit, size, 2);
  }
  fit.set_geometry(fit.shape(), parted_edges(fit));
  fit.refit();
}

/// Breaks the curve at its edges, and settles how the source was sampled.
Sampling fit_edges(RingFit& fit, Size size) {
  std::vector<Edge> edges = find_edges(fit);
  Sampling sampling = edges.empty() ? find_sampling(fit) : Sampling::averaged;
  if (has_point_sampled_edge(fit)) sampling = Sampling::point;
  if (sampling == Sampling::point) {
    fit.set_point_sampled();
    fit.refit();
    settle_geometry(fit, size, settling_rounds);
    edges = find_edges(fit);
  }
  if (edges.empty()) return sampling;

  fit.set_geometry(fit.shape(), edges);
  fit.refit();  // unlearns the bends that stood for the edges
  if (sampling == Sampling::point) {
    close_in_on_edges(fit, edges, size);
  } else {
    fit.refit();
    settle_geometry(fit, size, settling_rounds);
  }
  return sampling;
}

}  // namespace

Sampling fit_rings(const Source& source, const Rounding& rounding, Analysis& analysis) {
  const Size size = source.light.size();
  const ShapeGuesses guesses = guess_shapes(source.light);
  const Samples samples(source, rounding, {guesses.circle.centre_x, guesses.circle.centre_y});

  RingFit fit = choose_shape(samples.few(), rounding.typical_half_step(), guesses, size);
  if (samples.all().size() > samples.few().size()) fit.extend(samples.all());
  fit.refit();
  settle_geometry(fit, size, 1);
  const Sampling sampling = fit_edges(fit, size);
  fit.polish();

  analysis.model.shape = fit.shape();
  analysis.model.profile = tidy_profile(fit, source);
  analysis.edges = fit.curve().edges();
  analysis.point_sampled = fit.point_sampled();
  return sampling;
}

}  // namespace sunbake::baking
