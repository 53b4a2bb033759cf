#include "pipeline/api/review.hpp"

#include <algorithm>
#include <map>

#include "pipeline/api/options.hpp"
#include "pipeline/examine/proof.hpp"
#include "pipeline/jobs/claims.hpp"
#include "pipeline/jobs/destination.hpp"
#include "pipeline/jobs/parallel.hpp"
#include "pipeline/manifest/entries.hpp"
#include "pipeline/manifest/manifest.hpp"
#include "pipeline/planning/planning.hpp"
#include "pipeline/records/ownership.hpp"
#include "pipeline/results/verdict.hpp"
#include "pipeline/sources/names.hpp"
#include "pipeline/sources/places.hpp"
#include "text/errors.hpp"

namespace sunbake::pipeline {

namespace fs = std::filesystem;

struct Review::State {
  std::optional<BakeFinder> finder;  ///< If bakes are read.
  std::vector<Job> jobs;             ///< One for each subject.
  std::optional<std::uint64_t> budget;
  fs::path output;  ///< Of the one manifest, since a pack leaves some textures out.
};

namespace {

/// What would bake the same again.
Settings settings_of_bakes(std::span<const fs::path> bakes, const Proof& proof) {
  Settings settings = bake_record_of(bakes.front()).value_or(BakeRecord()).settings;
  settings.include = settings.exclude = {};
  if (settings.analysis.scale.rule != Scale::Rule::automatic)
    settings.analysis.scale =
        std::min(proof.preview.size.width / proof.findings.source.light.width(), max_scale);
  if (proof.pixel != PixelFormat::rgba8 || settings.formats.empty()) settings.pixel = proof.pixel;
  if (settings.formats.empty()) return settings;
  settings.formats.clear();
  for (const fs::path& bake : bakes) {
    const Container format = container_named(bake.extension().string()).value_or(Container::png);
    if (std::ranges::count(settings.formats, format) == 0) settings.formats.push_back(format);
  }
  return settings;
}

}  // namespace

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
  std::map<std::string, std::map<std::string, std::size_t>> entries_by_source;
  const auto add = [&](std::vector<Job> found, const fs::path& origin) {
    for (Job& job : found) {
      Subject& subject = subjects.emplace_back(Subject{job.source, job.name, origin, job.mark});
      if (!is_ring_file(job.source)) subject.entry = entry_for(job, origin.parent_path());
      const std::string source = resolved(job.source).string();
      auto& entries = entries_by_source[source];
      const std::size_t use =
          entries.emplace(subject.entry.value_or(""), entries.size()).first->second;
      subject.key = hash_text(source + ' ' + std::to_string(use));
      jobs.push_back(std::move(job));
    }
  };
  Inputs inputs = gather_inputs(sources, request.settings, baked);
  gathering = {.errors = inputs.errors, .warnings = inputs.warnings};
  add(std::move(inputs.jobs), {});
  // Many of a game's archives hold no effects, and a manifest would refuse those.
  std::erase_if(sources, [&](const fs::path& input) {
    return (!is_present(input) && !holds_files(input)) ||
           std::ranges::none_of(jobs, [&](const Job& job) { return is_within(job.source, input); });
  });
  const fs::path folder = holds_files(baked) ? baked : baked.parent_path() / ".";
  manifest = baked.empty() ? manifest_for(sources, request.settings, "baked")
                           : manifest_for({}, {}, folder);
  state_->budget = request.budget;
  if (request.budget && baked.empty())
    manifest.insert(0, "budget = " + std::to_string(*request.budget) + '\n');
  for (const fs::path& file : manifests) {
    Manifest read = read_manifest(file);
    if (request.inputs.size() == 1) {
      state_->budget = request.budget ? request.budget : read.budget;
      state_->output = read.output;
    }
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
    Planning planning(state_->jobs, state_->output, state_->budget);
    planning.decide(planning.kin(), options);
  }
  std::vector<std::string> entries(subjects.size());
  for_each_job(state_->jobs, options, [&](std::size_t subject) {
    const Job& job = state_->jobs[subject];
    Outcome outcome{.source = job.source, .limits = job.settings.limits};
    std::optional<Proof> proof;
    try {
      if (!job.clash.empty()) throw Error(job.clash);
      proof = state_->finder ? prove_bake(job, *state_->finder, crop_side, outcome)
                             : prove_job(job, names_archive(state_->output), crop_side, outcome);
      const std::optional<std::string> entry = entry_for(job, {});
      if (state_->finder && proof && entry && subjects[subject].manifest.empty() &&
          job.frame.value_or(0) == 0)
        entries[subject] =
            '\n' + *entry + setting_lines(settings_of_bakes(state_->finder->bakes_of(job), *proof));
    } catch (const std::exception&) {
      outcome.error = describe_exception(job.source);
    }
    drop_accepted(outcome.warnings, job.settings);
    take(subject, std::move(outcome), std::move(proof));
  });
  for (const std::string& entry : entries) manifest += entry;
}

}  // namespace sunbake::pipeline
