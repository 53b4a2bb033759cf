#include "pipeline/examine/proof.hpp"

#include "pipeline/api/files.hpp"
#include "pipeline/examine/findings.hpp"
#include "pipeline/examine/preview.hpp"
#include "pipeline/results/verdict.hpp"
#include "pipeline/sources/flip.hpp"
#include "pipeline/sources/warnings.hpp"
#include "pipeline/steps/check_job.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

std::vector<Spot> spots_in(const Source& source, int scale, int crop_side) {
  const int close_up = std::max(8, longer_side(source.light.size()) / 3);
  return find_spots(source.light, std::clamp(crop_side / scale, 2, close_up));
}

/// Of a source that was turned over to match its bake.
void turn_upright(Proof& proof) {
  Source& source = proof.findings.source;
  flip(source.light);
  flip(proof.drawn_back);
  flip(proof.own_texels);
  const auto turn = [&](Rect& area) { area.y = source.light.height() - area.bottom(); };
  std::ranges::for_each(source.cells, turn);
  turn(proof.worst_patch);
}

}  // namespace

Proof prove_job(const Job& job, bool is_for_pack, int crop_side, Outcome& outcome) {
  std::optional<Proof> first;
  for_each_plan(job, {}, [&](Plan plan) {
    // No file is made, so the messages name the source.
    for (Target& target : plan.targets) target.file = job.source;
    const Source& source = plan.loaded.source;
    Source upright{.light = source.light,
                   .alpha = source.alpha,
                   .colour_space = source.colour_space,
                   .wrap = source.wrap};
    if (plan.record.settings.flip) flip(upright.light);
    Proof proof{.pixel = plan.targets.front().pixel,
                .spots = spots_in(upright, plan.analysis.scale, crop_side)};
    const auto make_preview = [&](const TextureInfo& info) {
      return std::make_unique<PreviewMaker>(upright, info, proof.spots);
    };
    Draft draft = redraw(plan, {.observe = make_preview});
    add_draft(outcome, plan, draft);
    for (Output& output : outcome.outputs) {
      if (plan.is_unchanged && is_for_pack) output.video_bytes = 0;  // It would be left out.
    }
    if (first) return;
    proof.own_texels = std::move(plan.loaded.own_texels);

    proof.preview = static_cast<PreviewMaker&>(*draft.observer).finish();
    proof.drawn_back = std::move(draft.checks.front().drawn_back);
    proof.worst_patch = draft.checks.front().worst_patch_at;
    const bool flipped = plan.record.settings.flip;
    if (flipped) flip(draft.analysis.model);
    proof.findings = findings_of(std::move(plan.loaded), std::move(draft.analysis));
    if (flipped) turn_upright(proof);
    first = std::move(proof);
  });
  return std::move(first).value();
}

std::optional<Proof> prove_bake(const Job& job, BakeFinder& finder, int crop_side,
                                Outcome& outcome) {
  const std::vector<fs::path> bakes = finder.bakes_of(job);
  if (bakes.empty()) {
    outcome.outputs.push_back(finder.missing_bake(job));
    return std::nullopt;
  }
  std::optional<CheckedBake> checked = check_file(job, bakes.front(), {}, outcome);
  if (!checked) return std::nullopt;

  const TextureInfo& info = checked->texture.info;
  Proof proof{{std::move(checked->source)}, info.pixel, std::move(checked->drawn_back)};
  proof.worst_patch = outcome.outputs.back().check.value().worst_patch_at;
  proof.own_texels = std::move(checked->own_texels);
  if (info.flipped) turn_upright(proof);
  const Source& source = proof.findings.source;
  const int scale = info.size.width / source.light.width();
  // A check has no advice on the source, but one who reviews a redraw wants it.
  if (const auto lit = lit_border_warning(source, is_ring_file(job.source)); lit && scale > 1)
    add_warning(outcome, *lit);
  proof.spots = spots_in(source, scale, crop_side);
  proof.preview = preview_of(source, checked->texture, proof.spots);
  return proof;
}

}  // namespace sunbake::pipeline
