// Source -> model, by the method asked for.
#include "draw/light.hpp"
#include "numeric/pictures.hpp"
#include "rings/recipe.hpp"
#include "sunbake/bake.hpp"

namespace sunbake {
namespace {

using namespace baking;

/// What every method's model takes straight from the source.
Model blank_model(const Source& source) {
  constexpr float largest_half_float = 65504;
  const Size size = source.light.size();
  return {.size = size,
          .alpha = source.alpha,
          .colour_space = source.colour_space,
          .shape = {size.width / 2.0F, size.height / 2.0F},
          .ceiling = source.peak > 1 ? largest_half_float : 1,
          .black_border = source.border_light == 0,
          .clear_border = border_peak(source.light) == Rgba{}};
}

}  // namespace

Analysis analyse(const Source& source, const AnalysisOptions& options) {
  output_size(source.light.size(), options.scale);
  Analysis analysis{blank_model(source)};
  Model& model = analysis.model;
  switch (options.method) {
    case Method::fit:
    case Method::rings:
      recipe::analyse(source, options.detail, analysis);
      break;
    case Method::filter:
      model.detail = source.light;
      analysis.not_round = 1;
      if (options.scale > 1) break;
      model.hidden_colour = source.straight_colour;
      return analysis;  // level 0 is the source, so its light is too
  }
  restore_light(model, mean(source.light), options.scale);
  return analysis;
}

}  // namespace sunbake
