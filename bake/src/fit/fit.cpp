#include "fit/fit.hpp"

#include <optional>
#include <utility>

#include "fit/edges/edges.hpp"
#include "fit/edges/sampling.hpp"
#include "fit/profile/tidy_profile.hpp"
#include "fit/shape/geometry.hpp"
#include "fit/shape/shape_guess.hpp"
#include "numeric/pictures.hpp"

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

/// Rings that leave more of their samples' variance than this add nothing to what the network does
/// alone. A guess may leave more, since it is not yet settled.
constexpr float most_left_by_fit = 0.1F;
constexpr float most_left_by_guess = 0.2F;

/// A guess is worth a trial if it leaves this share of what a circle does, give or take the doubt.
constexpr float better_guess = 0.9F;
constexpr float guess_doubt = 0.005F;

/// Past this misfit, rounding is the least of the errors, and finer work on the curve is wasted.
constexpr float rough_misfit = 4;

/// The share of the samples' variance that remains within rings a third of a texel wide.
float share_left(std::span<const Sample> samples, const Shape& shape) {
  struct Moments {
    Rgba total;
    float count = 0;

    float explained() const { return count > 0 ? dot(total, total) / count : 0; }
  };
  const RingMetric metric(shape);
  Moments all;
  for (const Sample& sample : samples) all = {all.total + sample.range.middle, all.count + 1};
  std::vector<Moments> rings;
  float spread = 0;
  for (const Sample& sample : samples) {
    const auto ring = static_cast<std::size_t>(
        metric.at(sample.position.x, sample.position.y).radius * knots_per_texel);
    if (ring >= rings.size()) rings.resize(ring + 1);
    const Rgba value = sample.range.middle - all.total * (1 / all.count);
    rings[ring] = {rings[ring].total + value, rings[ring].count + 1};
    spread += dot(value, value);
  }
  float left = spread;
  for (const Moments& ring : rings) left -= ring.explained();
  for (const Sample& sample : samples) left -= sum(square(sample.range.half_step));
  return left > 0 ? left / spread : 0;
}

float share_left(const RingFit& fit) {
  ColourSum total;
  for (const Sample& sample : fit.samples()) total += sample.range.middle;
  const Rgba middle = total.over(static_cast<double>(fit.samples().size()));
  double spread = 0;
  double left = 0;
  for (std::size_t i = 0; i < fit.samples().size(); ++i) {
    const auto& [value, half_step] = fit.samples()[i].range;
    spread += sum(square(value - middle));
    left += sum(square(beyond(value - fit.observations()[i].fitted, half_step)));
  }
  return left > 0 ? static_cast<float>(left / std::max(spread, left)) : 0;
}

/// Whether each colour lies in a range of radii of its own, about a corner or the middle of a
/// texel. A small disc with no antialiasing has the very texels of an octagon, and is far the
/// likelier.
bool is_exactly_round(std::span<const Sample> samples, const Shape& circle) {
  constexpr std::size_t most_colours = 8;
  struct Band {
    Rgba colour;
    float inner;
    float outer;
  };
  const Vector centre{std::round(2 * circle.centre_x) / 2, std::round(2 * circle.centre_y) / 2};
  std::vector<Band> bands;
  for (const auto& [position, range] : samples) {
    const float radius = length({position.x - centre.x, position.y - centre.y});
    const auto band = std::ranges::find(bands, range.middle, &Band::colour);
    if (band != bands.end()) {
      *band = {band->colour, std::min(band->inner, radius), std::max(band->outer, radius)};
    } else if (bands.size() == most_colours) {
      return false;
    } else {
      bands.push_back({range.middle, radius, radius});
    }
  }
  std::ranges::sort(bands, {}, &Band::inner);
  return std::ranges::adjacent_find(
             bands, [](const Band& a, const Band& b) { return a.outer >= b.inner; }) == bands.end();
}

/// The circle, and then the other guesses that may beat it. None if all leave more than
/// `most_left`.
std::vector<Shape> worth_a_trial(std::span<const Sample> samples, const ShapeGuesses& guesses,
                                 float most_left) {
  std::vector shapes{guesses.circle};
  if (is_exactly_round(samples, guesses.circle)) return shapes;
  const float by_circle = share_left(samples, guesses.circle);
  float least = by_circle;
  const auto consider = [&](const Shape& guess) {
    const float left = share_left(samples, guess);
    least = std::min(least, left);
    if (left < better_guess * by_circle + guess_doubt) shapes.push_back(guess);
  };
  if (guesses.polygon) consider(*guesses.polygon);
  if (guesses.ellipse.stretch > least_stretch) consider(guesses.ellipse);
  return least > most_left ? std::vector<Shape>() : shapes;
}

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
                     std::span<const Shape> guesses, Size size) {
  const auto try_shape = [&](const Shape& guess) {
    RingFit fit(samples, half_step, guess);
    fit.refit();
    for (int round = 0; round < trial_rounds; ++round) {
      improve_geometry(fit, size);
      fit.refit();
    }
    return fit;
  };
  RingFit circle = try_shape(guesses.front());
  std::optional<RingFit> best;
  for (const Shape& guess : guesses.subspan(1)) {
    RingFit other = try_shape(guess);
    if (other.misfit() < clearly_better * (best ? *best : circle).misfit()) best = std::move(other);
  }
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

Sampling fit_rings(const Source& source, const Rounding& rounding, Detail detail,
                   Analysis& analysis) {
  const Size size = source.light.size();
  const ShapeGuesses guesses = guess_shapes(source.light);
  const Samples samples(source, rounding, {guesses.circle.centre_x, guesses.circle.centre_y});

  const bool is_optional = detail == Detail::automatic;
  const std::vector<Shape> shapes =
      worth_a_trial(samples.few(), guesses, is_optional ? most_left_by_guess : 1);
  if (shapes.empty()) return Sampling::averaged;
  RingFit fit = choose_shape(samples.few(), rounding.typical_half_step(), shapes, size);
  if (is_optional && share_left(fit) > most_left_by_fit) return Sampling::averaged;
  const bool is_rough = is_optional && fit.misfit() > rough_misfit;
  if (!is_rough) {
    if (samples.all().size() > samples.few().size()) fit.extend(samples.all());
    fit.refit();
    settle_geometry(fit, size, 1);
  }
  const Sampling sampling = fit_edges(fit, size);
  fit.polish(is_rough ? 2 : RingFit::most_polishing);

  analysis.model.shape = fit.shape();
  analysis.model.profile = tidy_profile(fit, source);
  analysis.edges = fit.curve().edges();
  analysis.point_sampled = fit.point_sampled();
  return sampling;
}

}  // namespace sunbake::baking
