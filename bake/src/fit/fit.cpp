#include "fit/fit.hpp"

#include "fit/detail.hpp"
#include "fit/edges.hpp"
#include "fit/geometry.hpp"
#include "fit/sampling.hpp"
#include "fit/shape_guess.hpp"
#include "fit/tidy_profile.hpp"

namespace sunbake::baking {
namespace {

/// Another shape must miss the samples by this much less than a circle does.
constexpr float clearly_better = 0.8F;
constexpr float least_stretch = 1.01F;

constexpr int trial_rounds = 2;

void settle_geometry(RingFit& fit, Size size, int most_rounds) {
  for (int round = 0; round < most_rounds && improve_geometry(fit, size); ++round) {
    fit.refit();
  }
}

/// Gives each guess the same few rounds, and keeps the simplest shape that does well.
RingFit choose_shape(std::span<const Sample> samples, const Rgba& reach,
                     const ShapeGuesses& guesses, Size size) {
  const auto try_shape = [&](const Shape& guess) {
    RingFit fit(samples, reach, guess);
    fit.refit();
    for (int round = 0; round < trial_rounds; ++round) {
      improve_geometry(fit, size);
      fit.refit();
    }
    return fit;
  };
  RingFit best = try_shape(guesses.circle);
  const auto consider = [&](const Shape& guess) {
    RingFit other = try_shape(guess);
    if (other.misfit() < clearly_better * best.misfit()) best = std::move(other);
  };
  if (guesses.polygon) consider(*guesses.polygon);
  if (guesses.ellipse.stretch > least_stretch) consider(guesses.ellipse);
  return best;
}

void fit_rings(const Source& source, const Rounding& rounding, Analysis& analysis) {
  const Size size = source.light.size();
  const ShapeGuesses guesses = guess_shapes(source.light);
  const Samples samples(source, rounding, {guesses.circle.centre_x, guesses.circle.centre_y});

  RingFit fit = choose_shape(samples.few(), rounding.typical_reach(), guesses, size);
  settle_geometry(fit, size, 5);
  if (samples.all().size() > samples.few().size()) fit.extend(samples.all());
  fit.refit();
  settle_geometry(fit, size, 1);

  std::vector<Edge> edges = find_edges(fit);
  if (has_point_sampled_edge(fit) || (edges.empty() && lacks_square_footprints(fit))) {
    fit.set_point_sampled();
    fit.refit();
    edges = find_edges(fit);
  }
  if (!edges.empty()) {
    fit.set_geometry(fit.shape(), std::move(edges));
    fit.refit();
    fit.refit();  // the first only unlearns the bends that stood for the edges
    settle_geometry(fit, size, 4);
  }
  fit.polish();

  analysis.model.shape = fit.shape();
  analysis.model.profile = tidy_profile(fit, source);
  analysis.edges = fit.curve().edges();
  analysis.point_sampled = fit.point_sampled();
}

}  // namespace

void fit(const Source& source, const AnalysisOptions& options, Analysis& analysis) {
  const Rounding rounding(source);
  fit_rings(source, rounding, analysis);
  fit_detail(source, rounding, options, analysis);
}

}  // namespace sunbake::baking
