#include "pipeline/manifest/marks.hpp"

#include "formats/toml/fields.hpp"

namespace sunbake::pipeline {

Mark read_mark(const toml::node& node) {
  return static_cast<Mark>(formats::index_among(node, "mark", mark_names));
}

void apply_mark(Job& job, const Settings& defaults) {
  if (job.mark == Mark::none) return;
  AnalysisSettings& analysis = job.settings.analysis;
  // A texture that other keys keep as it is would show nothing of this mark.
  if (analysis.method == Method::filter && analysis.scale == Scale(1))
    analysis.scale = defaults.analysis.scale == Scale(1) ? Scale() : defaults.analysis.scale;
  job.settings.guide.clear();
  analysis.strength = 1;
  if (job.mark == Mark::round) {
    analysis.detail = Detail::round;
    if (analysis.method == Method::filter) analysis.method = Method::fit;
    return;
  }
  analysis.method = Method::filter;
  if (job.mark != Mark::original) return;
  analysis.scale = 1;
  job.settings.fade_border = false;
}

}  // namespace sunbake::pipeline
