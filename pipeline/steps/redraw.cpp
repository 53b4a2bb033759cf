#include "pipeline/steps/redraw.hpp"

#include <algorithm>
#include <utility>

#include "pipeline/api/causes.hpp"
#include "pipeline/jobs/parallel.hpp"
#include "pipeline/results/verdict.hpp"
#include "pipeline/sizes/fitting.hpp"
#include "pipeline/sources/warnings.hpp"
#include "pipeline/steps/cutout.hpp"
#include "pipeline/steps/measure.hpp"

namespace sunbake::pipeline {
namespace {

DrawOptions draw_options(const Plan& plan) {
  const auto is_rounded = [](const Target& target) {
    return !traits_of(target.pixel).from_unrounded;
  };
  return {.scale = plan.analysis.scale,
          .mips = std::ranges::any_of(plan.targets, &Target::mips),
          .rounded = std::ranges::any_of(plan.targets, is_rounded),
          .unrounded =
              !std::ranges::all_of(plan.targets, is_rounded) || Cutout::is_needed(plan.record)};
}

TextureInfo info_of(const Plan& plan, const Model& model, const DrawOptions& options) {
  TextureInfo info = texture_info(model, options);
  info.flipped = plan.record.settings.flip;
  // A sprite keeps the size of its file, in whose texels a resized sheet's cells cannot be told.
  if (model.size != plan.loaded.stored_size) info.cells.clear();
  info.source_size = plan.loaded.stored_size;
  info.record = record_text(plan.record);
  if (plan.record.is_keyed) info.alpha = AlphaMode::opaque;
  return info;
}

// The targets that share a pixel format share an encoding, so each strip is encoded and measured
// once for them all.
void draw_targets(const Plan& plan, const RedrawOptions& options, Draft& draft) {
  const Source& source = plan.loaded.source;
  const Settings& settings = plan.record.settings;
  DrawOptions drawing = draw_options(plan);
  drawing.mips |= options.observe != nullptr;
  TextureInfo info = info_of(plan, draft.analysis.model, drawing);

  std::optional<Cutout> cutout;
  if (Cutout::is_needed(plan.record)) cutout.emplace(plan.record, draft.analysis.model, drawing);

  std::vector<Encoding> encodings;
  const auto encoding_of = [&](const Target& target) {
    return std::ranges::find(encodings, target.pixel,
                             [](const Encoding& each) { return each.info.pixel; });
  };
  for (const Target& target : plan.targets) {
    info.pixel = target.pixel;
    draft.writers.emplace_back(target, info, settings, options.destination);
    if (encoding_of(target) != encodings.end()) continue;
    const auto store = [&, info](const Strip& drawn, const StripSink& read_back) {
      stop_if_asked(options.stop);
      std::vector<Rgba8> rounded;
      std::vector<Rgba> unrounded;
      const Strip strip = cutout ? cutout->cut(drawn, rounded, unrounded) : drawn;
      Bytes buffer;
      const EncodedRows rows{info.pixel, strip.size, encode_strip(strip, info, buffer)};
      for (std::size_t i = 0; i < plan.targets.size(); ++i) {
        if (plan.targets[i].pixel != info.pixel) continue;
        draft.writers[i].write(strip.level, strip.first_row, rows.bytes);
        if (i == 0 && draft.observer) draft.observer->add(strip.level, strip.first_row, rows);
      }
      if (!plan.record.is_keyed)
        return decode_strip(strip.level, strip.first_row, rows, info.colour_space, read_back);
      clear_key(settings.colour_key.value_or(ColourKey()), rounded);
      read_back({strip.level, strip.first_row, strip.size, rounded, {}});
    };
    encodings.push_back({info, store});
  }
  if (options.observe) draft.observer = options.observe(encodings.front().info);

  std::vector<CheckResult> checks =
      draw_and_check(source, draft.analysis.model, drawing, encodings, settings.limits);
  for (std::size_t i = 0; i < plan.targets.size(); ++i) {
    const Target& target = plan.targets[i];
    CheckResult& check = checks[encoding_of(target) - encodings.begin()];
    if (!options.observe) check.drawn_back = {};  // Nobody will look at it.
    if (const std::optional<Texture> read_back = draft.writers[i].finish()) {
      draft.checks.push_back(
          measure_texture(source, *read_back, target.container, settings.limits));
    } else {
      draft.checks.push_back(target.mips && !cutout ? check : level_zero_alone(check));
    }
  }
}

Redraw redraw_of(const Source& source, const Model& model, const AnalysisOptions& options) {
  if (!source.guide.picture.empty() && !options.safe && options.scale > 1) return Redraw::guided;
  if (options.method == Method::rings) return Redraw::recipe;
  if (options.method == Method::filter) return options.scale == 1 ? Redraw::copy : Redraw::filter;
  if (options.safe) return Redraw::safe;
  if (!model.cells.empty()) return Redraw::cells;
  if (model.profile.empty()) return Redraw::enlarged;
  return model.detail.empty() ? Redraw::rings : Redraw::rings_and_detail;
}

Draft draft_of(Analysis found, const AnalysisOptions& analysis, const Plan& plan,
               const RedrawOptions& options) {
  const LoadedSource& loaded = plan.loaded;
  Draft draft{.analysis = std::move(found)};
  if (!loaded.model) {
    draft.redraw = redraw_of(loaded.source, draft.analysis.model, analysis);
    draft.warnings = warnings_about(draft.analysis, loaded.source, analysis);
  }
  draw_targets(plan, options, draft);
  return draft;
}

int fault_count(const Draft& draft) {
  int count = 0;
  for (const CheckResult& check : draft.checks) {
    for (const bool passed : {check.light_passed, check.border_passed, check.likeness_passed,
                              check.patch_passed, check.chain_passed, check.mips_passed})
      count += passed ? 0 : 1;
  }
  return count;
}

// Whether sunbake is free to drop the fit, and that could help.
bool may_fall_back(const Plan& plan) {
  const bool fails_anyway =
      plan.loaded.source.clipped_light != Rgba{} && !plan.record.settings.limits.clip;
  return !plan.loaded.model && plan.analysis.method == Method::fit && !plan.record.rings_alone &&
         !fails_anyway;
}

}  // namespace

Draft redraw(Plan& plan, const RedrawOptions& options) {
  Draft fitted = draft_of(take_analysis(plan), plan.analysis, plan, options);
  if (fault_count(fitted) == 0 || !may_fall_back(plan)) return fitted;
  AnalysisOptions safely = plan.analysis;
  safely.safe = true;
  Draft safe = draft_of(analyse(plan.loaded.source, safely), safely, plan, options);
  const std::string code = fitted.redraw == Redraw::guided ? "guide-dropped" : "baked-safely";
  safe.warnings.push_back({code, std::string(cause_of({code}).text)});
  // A limit that neither can meet must not cost the fit.
  return std::move(fault_count(safe) < fault_count(fitted) ? safe : fitted);
}

void add_draft(Outcome& outcome, const Plan& plan, const Draft& draft) {
  add_source(outcome, plan.loaded);
  outcome.redraw = draft.redraw;
  for (const Warning& warning : draft.warnings) add_warning(outcome, warning);
  for (std::size_t i = 0; i < plan.targets.size(); ++i) {
    add_measured(outcome, plan.targets[i].file, OutputState::baked, draft.checks[i], outcome.limits,
                 plan.record.rings_alone ? Unlikeness::warns : Unlikeness::fails);
    outcome.outputs.back().scale = plan.analysis.scale;
    outcome.outputs.back().video_bytes =
        video_bytes(outcome.outputs.back().size, plan.targets[i].pixel);
  }
}

}  // namespace sunbake::pipeline
