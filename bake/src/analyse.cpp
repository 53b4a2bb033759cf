// Source -> model, by the method asked for.
#include "detail/detail.hpp"
#include "edit/guide.hpp"
#include "fit/edges/sampling.hpp"
#include "fit/fit.hpp"
#include "light/back_projection.hpp"
#include "model/ring_metric.hpp"
#include "model/validate.hpp"
#include "numeric/filters.hpp"
#include "numeric/pictures.hpp"
#include "rings/recipe.hpp"
#include "sheet/analyse_sheet.hpp"
#include "source/straight_colour.hpp"
#include "sunbake/bake.hpp"

namespace sunbake {
namespace {

using namespace baking;

/// Among lone specks, a straight sprite cannot keep both its plain colour and its light. Past this
/// share of the light, that comes first.
constexpr float most_light_for_colour = 0.02F;

/// Separate alpha may be solid below 1, as the PlayStation 2's is, so it never passes its greatest.
float alpha_ceiling_of(const Source& source) {
  if (source.alpha != AlphaMode::separate) return 1;
  float top = 0;
  for (const Rgba& texel : source.light.values()) top = std::max(top, texel[alpha_channel]);
  return top;
}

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
          .wrap = source.wrap,
          .alpha_ceiling = alpha_ceiling_of(source)};
}

/// Whether the model is to stay as round as it is, even where the source is not.
bool rings_alone(const AnalysisOptions& options) {
  return options.method != Method::filter && options.detail == Detail::round && !options.safe;
}

void find_picture(const Source& source, const Rounding& rounding, const AnalysisOptions& options,
                  Analysis& analysis) {
  if (options.method == Method::rings) {
    analysis.model.thin_border = false;  // its rings need not end where the source's light does
    recipe::analyse(source, options.detail, analysis);
  } else if (options.method == Method::filter) {
    analysis.model.detail = source.light;
    analysis.not_round = 1;
  } else {
    const Sampling sampling = options.safe || !options.rings
                                  ? Sampling::averaged
                                  : fit_rings(source, rounding, options.detail, analysis);
    fit_detail(source, rounding, options, analysis);
    if (sampling == Sampling::unknown)
      analysis.model.profile = hedge_sharpening(analysis.model.profile);
  }
}

float edge_play(Method method, const Model& model) {
  if (method == Method::rings) return 0.1F;
  // Point samples leave an edge this unsure. But a detail layer is made for the edge where it is.
  return model.detail.empty() ? 0.25F : 0;
}

}  // namespace

Analysis find_model(const Source& source, const AnalysisOptions& options) {
  output_size(source.light.size(), options.scale);
  validate(source);
  if (!(options.strength >= 0 && options.strength <= 1)) throw Error("the strength must be 0 to 1");
  if (!source.cells.empty()) return find_sheet_model(source, options);
  const Rounding rounding(source);
  Analysis analysis{blank_model(source)};
  Model& model = analysis.model;
  find_picture(source, rounding, options, analysis);
  blend_redraw(source, options, analysis);
  if (source.alpha == AlphaMode::straight) {
    model.hidden_colour = tabulate(
        model.size, [&](int x, int y) { return with_alpha(source.straight_colour(x, y), 1); });
    if (options.method != Method::rings && !rings_alone(options))
      model.colour_ranges = colour_ranges(source, rounding.typical_half_step());
    model.may_be_added = may_be_added(source);
  }
  return analysis;
}

void restore_light(const Source& source, const AnalysisOptions& options, Model& model) {
  if (!source.cells.empty()) return restore_sheet_light(source, options, model);
  if (options.method == Method::filter && options.scale == 1) return;  // it is the source
  // The recipe promises bands their exact colours, and its light only to 1%.
  const bool exact_bands = options.method == Method::rings && has_hard_edge(model.profile);
  const bool placed = options.method == Method::fit && !rings_alone(options);
  const LightGoal goal{mean(source.light), options.scale, exact_bands ? 5e-3F : 3e-4F,
                       edge_play(options.method, model), placed ? settled_light : 0};
  // With no rings, rounding has hidden nothing, and an offset would only roughen flat colour.
  if (placed && model.profile.empty() && !model.detail.empty() &&
      back_project(model, source.light, goal) < settled_light)
    return;
  // The fit has restored its own light, so it lacks no more than rounding can have moved.
  const Rgba most = placed ? Rounding(source).typical_half_step() : Rgba::all(1);
  if (restore_light_gently(model, source.light, goal, most)) return;
  if (!rings_alone(options) && back_project(model, source.light, goal) > most_light_for_colour) {
    model.colour_ranges = {};
    back_project(model, source.light, goal);
  }
  restore_light_anyhow(model, goal);
}

Analysis analyse(const Source& source, const AnalysisOptions& options) {
  Analysis analysis = find_model(source, options);
  restore_light(source, options, analysis.model);
  return analysis;
}

}  // namespace sunbake
