#include "pipeline/api/review.hpp"

#include <algorithm>

#include "pipeline/api/options.hpp"
#include "pipeline/examine/proof.hpp"
#include "pipeline/jobs/claims.hpp"
#include "pipeline/jobs/parallel.hpp"
#include "pipeline/manifest/entries.hpp"
#include "pipeline/manifest/manifest.hpp"
#include "pipeline/planning/planning.hpp"
#include "pipeline/sources/places.hpp"
#include "text/errors.hpp"

namespace sunbake::pipeline {

namespace fs = std::filesystem;

struct Review::State {
  std::optional<BakeFinder> finder;  ///< If bakes are read.
  std::vector<Job> jobs;             ///< One for each subject.
  std::optional<std::uint64_t> budget;
};

Review::Review(const ReviewRequest& request) : state_(std::make_unique<State>()) {
  check_combination(request.settings);
  const fs::path& baked = request.baked;
  std::vector<fs::path> manifests;
  std::vector<fs::path> sources;
  for (const fs::path& input : request.inputs)
    (is_manifest(input) ? manifests : sources).push_back(input);
  if (sources.empty() && settings_text(request.settings) != settings_text({})) {
    throw file_error(
        manifests.front(),
        "a manifest holds its own settings, so flags that change the bake cannot be used with it");
  }

  std::vector<Job>& jobs = state_->jobs;
  const auto add = [&](std::vector<Job> found, const fs::path& origin) {
    for (Job& job : found) {
      subjects.push_back(
          {job.source, job.name, origin, job.settings,
           is_ring_file(job.source) ? std::nullopt : entry_for(job, origin.parent_path())});
      jobs.push_back(std::move(job));
    }
  };
  Inputs inputs = gather_inputs(sources, request.settings, baked);
  gathering = {.errors = inputs.errors, .warnings = inputs.warnings};
  add(std::move(inputs.jobs), {});
  // Many of a game's archives hold no effects, and a manifest would refuse those.
  std::erase_if(sources, [&](const fs::path& input) {
    return std::ranges::none_of(jobs, [&](const Job& job) { return is_within(job.source, input); });
  });
  manifest = manifest_for(sources, request.settings, holds_files(baked) ? baked : "baked");
  for (const fs::path& file : manifests) {
    Manifest read = read_manifest(file);
    if (request.inputs.size() == 1) state_->budget = read.budget;
    add(std::move(read.jobs), file);
  }

  if (!baked.empty()) state_->finder.emplace(baked, jobs);
  if (!baked.empty() && !holds_files(baked)) {
    if (!is_present(baked)) throw file_error(baked, "no such folder or archive");
    if (jobs.size() > 1)
      throw file_error(baked, "must be a folder or an archive, as there are several sources");
  }
  std::vector<fs::path> read = files_read_by(jobs);
  read.insert(read.end(), request.inputs.begin(), request.inputs.end());
  read.push_back(baked);
  const Claim page{request.page, "--output", Kind::report, request.settings.overwrite};
  refuse_losses({&page, 1}, read);
}

Review::~Review() = default;

void Review::prove_each(
    int crop_side, const RunOptions& options,
    const std::function<void(std::size_t, Outcome, std::optional<Proof>)>& take) {
  if (!state_->finder) {
    Planning planning(state_->jobs, {}, state_->budget);
    planning.decide(planning.kin(), options);
  }
  for_each_job(state_->jobs, options, [&](std::size_t subject) {
    const Job& job = state_->jobs[subject];
    Outcome outcome{.source = job.source, .limits = job.settings.limits};
    std::optional<Proof> proof;
    try {
      proof = state_->finder ? prove_bake(job, *state_->finder, crop_side, outcome)
                             : prove_job(job, crop_side, outcome);
    } catch (const std::exception&) {
      outcome.error = describe_exception(job.source);
    }
    take(subject, std::move(outcome), std::move(proof));
  });
}

}  // namespace sunbake::pipeline
