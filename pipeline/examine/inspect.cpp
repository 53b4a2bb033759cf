#include "pipeline/api/inspect.hpp"

#include <fmt/core.h>

#include "pipeline/api/files.hpp"
#include "pipeline/calls/run.hpp"
#include "pipeline/examine/findings.hpp"
#include "pipeline/jobs/parallel.hpp"
#include "pipeline/results/verdict.hpp"
#include "pipeline/sources/colour_key.hpp"
#include "pipeline/sources/warnings.hpp"
#include "pipeline/steps/plan.hpp"
#include "text/errors.hpp"
#include "text/figures.hpp"

namespace sunbake::pipeline {
namespace {

Findings examine(const Job& job) {
  Findings findings;
  for_each_plan(job, {}, [&](Plan plan) {
    LoadedSource& loaded = plan.loaded;
    Analysis analysis = take_analysis(plan);
    std::ranges::move(warnings_about(analysis, loaded.source, plan.analysis),
                      std::back_inserter(loaded.warnings));
    drop_accepted(loaded.warnings, job.settings);
    findings = findings_of(std::move(loaded), std::move(analysis));
  });
  return findings;
}

RingExport export_of(const InspectRequest& request, const Findings& findings) {
  RingDocument document =
      document_of(request.input, findings, request.cell ? Saved::cell_by_cell : Saved::whole);
  if (request.cell >= std::ssize(document.cells)) {
    throw Error(fmt::format("it has {}, which count from 0; --grid cuts it otherwise",
                            counted(document.cells.size(), "cell")));
  }
  if (request.cell) document = cell_of(document, *request.cell);
  RingExport exported = export_rings(document, request.rings);
  exported.text = sealed(std::move(exported.text), Kind::rings);
  return exported;
}

}  // namespace

Inspection inspect(const InspectRequest& request, const RunOptions& options) {
  // Of an animation, the first frame.
  Job job{request.input, texture_name(request.input), request.settings, 0};
  const bool overwrite = request.settings.overwrite;
  std::vector<Claim> claims;
  add_if_named(claims, {request.plot, "--plot", Kind::plot, overwrite});
  add_if_named(claims, {request.rings, "--rings", Kind::rings, overwrite});
  if (!request.rings.empty())
    claims.push_back({detail_picture_path(request.rings), "--rings", Kind::detail, overwrite});
  refuse_losses(claims, files_read_by({&job, 1}));

  Inspection inspection;
  RingExport exported;
  try {
    Settings& settings = job.settings;
    if ((request.is_for_editing || !request.rings.empty()) && !is_ring_file(job.source) &&
        !settings.colour_key && settings.find_colour_key)
      settings.colour_key = likely_key(read_source(job).picture);
    for_each_job({&job, 1}, options, [&](std::size_t) { inspection.findings = examine(job); });
    if (!request.rings.empty()) exported = export_of(request, inspection.findings);
  } catch (const std::exception&) {
    throw Error(describe_exception(job.source));
  }
  std::optional<AtomicFile> plot;
  if (!request.plot.empty()) {
    const std::string text = sealed(request.draw_plot(inspection.findings), Kind::plot);
    plot.emplace(request.plot).write_at(0, std::as_bytes(std::span(text)));
    inspection.written.push_back(request.plot);
  }
  if (!request.rings.empty()) {
    write_rings(exported, request.rings);
    if (!exported.picture.empty()) inspection.written.push_back(detail_picture_path(request.rings));
    inspection.written.push_back(request.rings);
  }
  if (plot) plot->commit();
  return inspection;
}

RingDocument document_of(const std::filesystem::path& source, const Findings& findings,
                         Saved saved) {
  if (is_ring_file(source)) return read_ring_document(source);
  RingDocument document = document_of(findings.analysis.model, saved);
  // One frame cannot stand for an animation.
  if (!has_sprite_extension(source) && count_frames(source) == 1) document.original = {source};
  return document;
}

}  // namespace sunbake::pipeline
