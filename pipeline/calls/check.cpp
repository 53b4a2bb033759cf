#include <algorithm>
#include <map>

#include "pipeline/calls/run.hpp"
#include "pipeline/jobs/jobs.hpp"
#include "pipeline/records/ownership.hpp"
#include "pipeline/sources/places.hpp"
#include "pipeline/sources/selection.hpp"
#include "pipeline/steps/bake_finder.hpp"
#include "pipeline/steps/check_job.hpp"
#include "text/errors.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

// A source needs no bake if each run that left one here was told to pass it over.
void drop_unchosen(std::vector<Job>& jobs, const fs::path& folder, BakeFinder& finder) {
  std::vector<fs::path> unbaked;
  for (const Job& job : jobs) {
    if (finder.bakes_of(job).empty()) unbaked.push_back(job.source);
  }
  if (unbaked.empty() || unbaked.size() == jobs.size()) return;

  std::set<std::pair<std::vector<std::string>, std::vector<std::string>>> selections;
  for (const Job& job : jobs) {
    for (const fs::path& bake : finder.bakes_of(job)) {
      const Settings settings = bake_record_of(bake).value_or(BakeRecord()).settings;
      if (settings.include.empty() && settings.exclude.empty()) return;
      selections.emplace(settings.include, settings.exclude);
    }
  }
  std::set<fs::path> unchosen(unbaked.begin(), unbaked.end());
  for (const auto& [include, exclude] : selections) {
    for (const fs::path& source :
         selected(unbaked, folder, {.include = include, .exclude = exclude}))
      unchosen.erase(source);
  }
  std::erase_if(jobs, [&](const Job& job) { return unchosen.contains(job.source); });
}

void run_check(const CheckRequest& request, const RunOptions& options, Results& results) {
  const std::optional<Archive> open_source = open_archive_at(request.source);
  const std::optional<Archive> open_bakes = open_archive_at(request.baked);
  const bool are_many = holds_files(request.source);
  if (!are_many && !is_present(request.source))
    throw file_error(request.source, "no such file or folder");
  if (are_many && !holds_files(request.baked)) {
    throw file_error(request.baked, is_present(request.baked)
                                        ? "must be a folder or an archive, as the source is one"
                                        : "no such folder or archive");
  }
  Inputs inputs = gather_inputs({&request.source, 1}, request.settings, request.baked);
  BakeFinder finder(request.baked, inputs.jobs);
  results.errors = inputs.errors;
  results.warnings = inputs.warnings;
  if (request.settings.include.empty() && request.settings.exclude.empty())
    drop_unchosen(inputs.jobs, request.source, finder);

  if (!options.junit.empty()) {
    std::vector<fs::path> read = files_read_by(inputs.jobs);
    for (const Job& job : inputs.jobs) {
      for (const fs::path& file : finder.bakes_of(job)) read.push_back(file_on_disk(file));
    }
    const Claim junit{options.junit, "--junit", Kind::junit, request.settings.overwrite};
    refuse_losses({&junit, 1}, read);
  }
  results.outcomes = run_jobs(inputs.jobs, options, [&](const Job& job, Outcome& outcome) {
    const std::vector<fs::path> bakes = finder.bakes_of(job);
    check_job(job, bakes, {request.stated, request.scale}, outcome);
    if (bakes.empty()) outcome.outputs.push_back(finder.missing_bake(job));
  });
}

}  // namespace

Results check(const CheckRequest& request, const RunOptions& options) {
  return results_of("check", options,
                    [&](Results& results) { run_check(request, options, results); });
}

}  // namespace sunbake::pipeline
