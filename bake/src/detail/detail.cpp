#include "detail/detail.hpp"

#include "detail/cleaned.hpp"
#include "detail/confine.hpp"
#include "detail/enlarge.hpp"
#include "detail/learned/fill_in.hpp"
#include "detail/ring_trials.hpp"
#include "draw/paint_rows.hpp"
#include "numeric/filters.hpp"
#include "numeric/pictures.hpp"

namespace sunbake::baking {
namespace {

/// Detail::automatic drops a residual whose root mean square is under both of these.
constexpr float negligible_residual = 0.1F;  // reaches
constexpr float negligible_share = 0.02F;    // of the picture's standard deviation

/// Rings are no account of a picture if so little of them is kept, or they leave so much of it.
constexpr float least_ring_share = 0.25F;
constexpr float most_not_round = 0.5F;

/// No storage adds noise of this share of a picture's variance: where the network finds it, it has
/// taken pixel art for dither. A fainter picture than this deviation may truly be all grain.
constexpr float most_noise = 0.25F;
constexpr float least_art = 0.25F;

void add(Image& picture, const Image& other, float share) {
  for_each_row(picture.size(), [&](int y) {
    for (int x = 0; x < picture.width(); ++x) picture(x, y) += other(x, y) * share;
  });
}

void drop_rings(Analysis& analysis) {
  Model& model = analysis.model;
  model.profile.clear();
  model.shape = {model.size.width / 2.0F, model.size.height / 2.0F};
  analysis.edges.clear();
  analysis.point_sampled = false;
  analysis.fell_back = true;
  analysis.not_round = 1;
}

}  // namespace

int upsampling_for(const Source& source, int scale) {
  const int side = std::max(source.light.width(), source.light.height());
  int upsampling = side <= 128 ? 4 : side <= 1024 || source.peak > 1 ? 2 : 1;
  while (upsampling > scale) upsampling /= 2;
  return upsampling;
}

std::optional<Aim> fit_detail(const Source& source, const Rounding& rounding,
                              const AnalysisOptions& options, Analysis& analysis) {
  Model& model = analysis.model;
  const Rgba half_step = rounding.typical_half_step();
  if (options.detail != Detail::round && rings_make_seam(model, half_step)) drop_rings(analysis);
  const Residual residual = find_residual(source, rounding, analysis);
  const float left = sum(mean_square(residual.picture));
  analysis.not_round = left > 0 ? left / std::max(variance(source.light), left) : 0;
  analysis.dithered = residual.dithered;
  // What little point samples leave may be a sliver of wild rings along the frame.
  const bool negligible =
      left == 0 || (options.detail == Detail::automatic && !analysis.point_sampled &&
                    left < sum(square(half_step * negligible_residual)) &&
                    analysis.not_round < square(negligible_share));
  if (options.detail == Detail::round || negligible) return {};

  const int upsampling = upsampling_for(source, options.scale);
  Filling filling = fill_in(source, rounding, residual, analysis, options.enlarge, upsampling);
  Image noise = noise_found(residual, filling.detail);
  if (sum(mean_square(noise)) > most_noise * std::max(variance(source.light), square(least_art))) {
    filling = fill_in(source, rounding, residual, analysis, Enlarge::plain, upsampling);
    noise = Image(noise.size());
  }
  const bool rings_hold =
      filling.ring_share >= least_ring_share && analysis.not_round <= most_not_round;
  const Image seen = unrounded(source, residual, rings_hold ? half_step : Rgba{});
  const Image possible = possible_noise(source, half_step);
  if (options.enlarge == Enlarge::learned) {
    const Image removed = wrongly_removed(seen, noise, possible, model.wrap);
    if (!removed.empty()) {
      add(filling.detail, enlarge(removed, upsampling, model.wrap), 1);
      add(noise, removed, -1);
    }
  }
  Aim aim(seen, cleaned(source, seen, noise, possible, residual.hidden_tail, half_step), half_step,
          model);
  model.detail = std::move(filling.detail);
  if (!model.profile.empty() && !rings_hold) {
    dissolve_rings(aim, analysis);
  } else {
    confine(model, aim, residual.rings);
  }
  return aim;
}

Aim enlarge_safely(const Source& source, int scale, Analysis& analysis) {
  drop_rings(analysis);
  Model& model = analysis.model;
  Aim aim(source.light, model);
  model.detail = enlarge(source.light, upsampling_for(source, scale), model.wrap);
  confine(model, aim);
  return aim;
}

void dissolve_rings(const Aim& aim, Analysis& analysis) {
  Model& model = analysis.model;
  model.detail = draw_light(model, model.detail.width() / model.size.width);
  drop_rings(analysis);
  confine(model, aim);
}

}  // namespace sunbake::baking
