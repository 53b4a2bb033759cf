// Source -> model, by the method asked for.
#include "detail/detail.hpp"
#include "detail/ring_trials.hpp"
#include "fit/edges/sampling.hpp"
#include "fit/fit.hpp"
#include "light/local_light.hpp"
#include "light/offset.hpp"
#include "model/validate.hpp"
#include "numeric/filters.hpp"
#include "numeric/pictures.hpp"
#include "rings/recipe.hpp"
#include "sheet/analyse_sheet.hpp"
#include "sunbake/bake.hpp"

namespace sunbake {
namespace {

using namespace baking;

/// What every method's model takes straight from the source.
Model blank_model(const Source& source) {
  const Size size = source.light.size();
  const std::optional<Rgba> ground = even_border(source.light);
  return {.size = size,
          .alpha = source.alpha,
          .colour_space = source.colour_space,
          .shape = {size.width / 2.0F, size.height / 2.0F},
          .ceiling = source.peak > 1 ? largest_half_float : 1,
          .black_border = source.border_light == 0,
          .clear_border = border_peak(source.light) == Rgba{},
          .thin_border = true,
          .ground = ground != black_of(source.alpha) ? ground : std::nullopt,
          .wrap = source.wrap};
}

/// Any colour within a texel is a mixture of those around it, or was rounded to one of them.
Grid<float> colour_leeway(const Source& source, const Rgba& half_step) {
  const Image low = min3x3(min3x3(source.straight_colour, source.wrap), source.wrap);
  const Image high = max3x3(max3x3(source.straight_colour, source.wrap), source.wrap);
  const float rounding = source.depth.widening == Widening::none ? 0 : brightest_colour(half_step);
  return tabulate(low.size(), [&](int x, int y) {
    return brightest_colour(high(x, y) - low(x, y)) + rounding;
  });
}

/// Whether the model is to stay as round as it is, even where the source is not.
bool rings_alone(const AnalysisOptions& options) {
  return options.method != Method::filter && options.detail == Detail::round && !options.safe;
}

/// Returns the model's aim, if that must hold around every texel.
std::optional<Aim> find_model(const Source& source, const Rounding& rounding,
                              const AnalysisOptions& options, Analysis& analysis) {
  if (options.method == Method::rings) {
    analysis.model.thin_border = false;  // its rings need not end where the source's light does
    recipe::analyse(source, options.detail, analysis);
    return {};
  }
  if (options.method == Method::filter) {
    analysis.model.detail = source.light;
    analysis.not_round = 1;
    return {};
  }
  if (options.safe) return enlarge_safely(source, options.scale, analysis);
  const Sampling sampling = fit_rings(source, rounding, analysis);
  std::optional<Aim> aim = fit_detail(source, rounding, options, analysis);
  if (sampling == Sampling::unknown)
    analysis.model.profile = hedge_sharpening(analysis.model.profile);
  return aim;
}

/// Keeps the light of `aim` around every texel.
void reach_aim(const Aim& aim, int scale, Analysis& analysis) {
  Model& model = analysis.model;
  keep_local_light(model, aim, scale);
  if (rings_leave_ghost(model, scale)) {
    dissolve_rings(aim, analysis);
    keep_local_light(model, aim, scale);
  }
}

float edge_play(Method method, const Model& model) {
  if (method == Method::rings) return 0.1F;
  // Point samples leave an edge this unsure. But a detail layer is made for the edge where it is.
  return model.detail.empty() ? 0.25F : 0;
}

void keep_light(const Source& source, const Rgba& half_step, const AnalysisOptions& options,
                Analysis& analysis) {
  // The recipe promises bands their exact colours, and its light only to 1%.
  const bool exact_bands =
      options.method == Method::rings && std::ranges::count(analysis.edges, 0.0F, &Edge::width) > 0;
  // The fit has kept the light in its place, so it lacks no more than rounding can have moved.
  const bool placed = options.method == Method::fit && !rings_alone(options);
  const LightGoal goal{mean(source.light), options.scale, exact_bands ? 5e-3F : 3e-4F,
                       edge_play(options.method, analysis.model), placed ? 7e-4F : 0};
  Model& model = analysis.model;
  if (restore_light_gently(model, source.light, goal, placed ? half_step : Rgba::all(1))) return;
  if (placed && model.detail.empty())
    model.detail = Image(output_size(model.size, upsampling_for(source, options.scale)));
  if (!rings_alone(options)) reach_aim(Aim(source.light, model), options.scale, analysis);
  restore_light_anyhow(model, goal);
}

}  // namespace

Analysis analyse(const Source& source, const AnalysisOptions& options) {
  output_size(source.light.size(), options.scale);
  validate(source);
  if (!source.cells.empty()) return analyse_sheet(source, options);
  const Rounding rounding(source);
  Analysis analysis{blank_model(source)};
  Model& model = analysis.model;
  const std::optional<Aim> aim = find_model(source, rounding, options, analysis);
  if (source.alpha == AlphaMode::straight) {
    model.hidden_colour = tabulate(
        model.size, [&](int x, int y) { return with_alpha(source.straight_colour(x, y), 1); });
    if (options.method != Method::rings && !rings_alone(options))
      model.colour_leeway = colour_leeway(source, rounding.typical_half_step());
  }
  if (options.method == Method::filter && options.scale == 1) return analysis;  // it is the source
  if (aim) reach_aim(*aim, options.scale, analysis);
  keep_light(source, rounding.typical_half_step(), options, analysis);
  return analysis;
}

}  // namespace sunbake
