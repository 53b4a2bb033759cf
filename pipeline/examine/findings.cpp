#include "pipeline/examine/findings.hpp"

namespace sunbake::pipeline {
namespace {

/// The share of the picture's variance that comes from its detail layer.
float detail_share(const Model& model, const Image& light) {
  if (model.detail.empty()) return 0;
  Rgba mean;
  for (const Rgba& texel : light.values()) mean += texel * (1.0F / light.size().area());
  double variance = 0;
  double detail = 0;
  for (int c = 0; c < 4; ++c) {
    for (const Rgba& texel : light.values())
      variance += (texel[c] - mean[c]) * (texel[c] - mean[c]);
    for (const Rgba& texel : model.detail.values()) detail += texel[c] * texel[c];
  }
  detail *= static_cast<double>(light.size().area()) / model.detail.size().area();
  return detail < variance ? static_cast<float>(detail / variance) : 1;
}

/// A ring file needs no analysis: it says what it is made of.
Analysis analysis_of(Model model, const Image& light) {
  Analysis analysis{.not_round = detail_share(model, light)};
  for (std::size_t i = 1; i < model.profile.size(); ++i) {
    if (model.profile[i].radius == model.profile[i - 1].radius)
      analysis.edges.push_back({model.profile[i].radius});
  }
  analysis.model = std::move(model);
  return analysis;
}

}  // namespace

Findings findings_of(LoadedSource loaded, Analysis analysis) {
  Findings findings{.source = std::move(loaded.source),
                    .analysis = std::move(analysis),
                    .from_ring_file = loaded.model.has_value(),
                    .warnings = std::move(loaded.warnings)};
  if (findings.from_ring_file)
    findings.analysis = analysis_of(std::move(findings.analysis.model), findings.source.light);
  if (findings.source.cells.empty()) findings.rings = find_rings(findings.analysis);
  return findings;
}

Findings findings_in(const Findings& sheet, const Cell& cell) {
  Findings findings{.source = {.light = Image(cell.model.size),
                               .alpha = sheet.source.alpha,
                               .colour_space = sheet.source.colour_space}};
  Image& light = findings.source.light;
  for (int y = 0; y < light.height(); ++y)
    std::copy_n(&sheet.source.light(cell.x, cell.y + y), light.width(), &light(0, y));
  findings.analysis = analysis_of(cell.model, light);
  findings.rings = find_rings(findings.analysis);
  return findings;
}

}  // namespace sunbake::pipeline
