#include "pipeline/api/inspect.hpp"

#include "pipeline/api/files.hpp"
#include "pipeline/calls/run.hpp"
#include "pipeline/examine/findings.hpp"
#include "pipeline/jobs/parallel.hpp"
#include "pipeline/rings/ring_export.hpp"
#include "pipeline/sources/warnings.hpp"
#include "pipeline/steps/plan.hpp"
#include "text/errors.hpp"

namespace sunbake::pipeline {
namespace {

struct PendingFile {
  std::filesystem::path file;
  Bytes bytes;
};

PendingFile sealed_file(const std::filesystem::path& file, std::string text, Kind kind) {
  text = sealed(std::move(text), kind);
  const auto bytes = std::as_bytes(std::span(text));
  return {file, {bytes.begin(), bytes.end()}};
}

Findings examine(const Job& job) {
  Findings findings;
  for_each_plan(job, {}, [&](Plan plan) {
    LoadedSource& loaded = plan.loaded;
    Analysis analysis = take_analysis(plan);
    std::ranges::move(warnings_about(analysis, loaded.source, plan.analysis),
                      std::back_inserter(loaded.warnings));
    findings = findings_of(std::move(loaded), std::move(analysis));
  });
  return findings;
}

std::vector<PendingFile> files_for(const InspectRequest& request, const Findings& findings) {
  std::vector<PendingFile> files;
  if (!request.plot.empty())
    files.push_back(sealed_file(request.plot, request.draw_plot(findings), Kind::plot));
  if (request.rings.empty()) return files;
  RingExport exported = export_rings(findings.analysis.model, request.rings);
  if (!exported.picture.empty())
    files.push_back({exported.picture, std::move(exported.picture_bytes)});
  files.push_back(sealed_file(request.rings, std::move(exported.text), Kind::rings));
  return files;
}

}  // namespace

Inspection inspect(const InspectRequest& request, const RunOptions& options) {
  // Of an animation, the first frame.
  const Job job{request.input, texture_name(request.input), request.settings, 0};
  const bool overwrite = request.settings.overwrite;
  std::vector<Claim> claims;
  add_if_named(claims, {request.plot, "--plot", Kind::plot, overwrite});
  add_if_named(claims, {request.rings, "--rings", Kind::rings, overwrite});
  if (!request.rings.empty())
    claims.push_back({detail_picture_path(request.rings), "--rings", Kind::detail, overwrite});
  refuse_losses(claims, files_read_by({&job, 1}));

  Inspection inspection;
  std::vector<PendingFile> pending;
  try {
    for_each_job({&job, 1}, options, [&](std::size_t) { inspection.findings = examine(job); });
    pending = files_for(request, inspection.findings);
  } catch (const std::exception&) {
    throw Error(describe_exception(job.source));
  }
  // No file is replaced until all are on the disk: a ring file and its picture belong together.
  std::vector<AtomicFile> files;
  files.reserve(pending.size());
  for (const auto& [file, bytes] : pending) {
    files.emplace_back(file).write_at(0, bytes);
    inspection.written.push_back(file);
  }
  for (AtomicFile& file : files) file.commit();
  return inspection;
}

}  // namespace sunbake::pipeline
