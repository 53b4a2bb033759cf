#include "pipeline/calls/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <mutex>
#include <set>

#include "pipeline/jobs/parallel.hpp"
#include "pipeline/results/junit.hpp"
#include "pipeline/results/verdict.hpp"
#include "pipeline/sources/names.hpp"
#include "pipeline/sources/places.hpp"
#include "text/errors.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

std::string way_out(std::span<const Job> jobs, const Results& results) {
  const auto failed = std::ranges::find(results.outcomes, Status::error, &Outcome::status);
  if (failed == results.outcomes.end()) return "mend the inputs above, or leave them out";
  const Job& job = *std::ranges::find(jobs, failed->source, &Job::source);
  return fmt::format(
      "mend the files above, or leave them out, as with --exclude {} or a manifest's "
      "exclude",
      slashed(job.name.parent_path() / job.source.filename()));
}

std::uint64_t baked_bytes(std::span<const Outcome> outcomes) {
  std::uint64_t bytes = 0;
  for (const Outcome& outcome : outcomes) {
    for (const Output& output : outcome.outputs)
      bytes += output.state == OutputState::baked ? size_on_disk(output.file) : 0;
  }
  return bytes;
}

}  // namespace

Results results_of(std::string_view command, const RunOptions& options,
                   const std::function<void(Results&)>& work) {
  Results results;
  try {
    work(results);
    if (!options.junit.empty()) write_file(options.junit, junit_xml(command, results));
  } catch (const std::exception&) {
    std::ranges::move(exception_lines(), std::back_inserter(results.errors));
  }
  return results;
}

std::vector<Outcome> run_jobs(std::span<const Job> jobs, const RunOptions& options,
                              const std::function<void(const Job&, Outcome&)>& step) {
  std::vector<Outcome> outcomes(jobs.size());
  for_each_job(jobs, options, [&](std::size_t index) {
    const Job& job = jobs[index];
    Outcome& outcome = outcomes[index] = {.source = job.source, .limits = job.settings.limits};
    const auto start = std::chrono::steady_clock::now();
    try {
      stop_if_asked(options.stop);
      if (!job.clash.empty()) throw Error(job.clash);
      step(job, outcome);
    } catch (const std::exception&) {
      outcome.error = describe_exception(job.source);
    }
    drop_accepted(outcome.warnings, job.settings);
    outcome.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  });
  return outcomes;
}

void add_if_named(std::vector<Claim>& claims, Claim claim) {
  if (!claim.file.empty()) claims.push_back(std::move(claim));
}

void remove_abandoned(std::span<const Claim> claims) {
  std::set<fs::path> folders;
  for (const Claim& claim : claims) folders.insert(claim.file.parent_path() / ".");
  for (const fs::path& folder : folders) {
    if (is_folder(folder)) remove_abandoned_files(folder);
  }
}

bool commit(Destination& destination, std::span<const Job> jobs, Results& results) {
  if (!destination.is_archive() || results.status() != Status::error) {
    destination.commit();
    return true;
  }
  for (Outcome& outcome : results.outcomes) {
    std::erase_if(outcome.outputs,
                  [](const Output& output) { return output.state == OutputState::baked; });
  }
  results.errors.push_back(
      fmt::format("{}: not written, since a pack is written whole or not at all; {}",
                  destination.root().string(), way_out(jobs, results)));
  return false;
}

bool write_all(std::span<const Job> jobs, Destination& destination, const RunOptions& options,
               Results& results, const std::function<Growth(const Job&, Outcome&)>& step) {
  std::mutex mutex;
  Growth total;
  results.outcomes = run_jobs(jobs, options, [&](const Job& job, Outcome& outcome) {
    const auto [before, after] = step(job, outcome);
    const std::scoped_lock lock(mutex);
    total.before = {total.before.disk + before.disk, total.before.video + before.video};
    total.after = {total.after.disk + after.disk, total.after.video + after.video};
  });
  if (!commit(destination, jobs, results)) return false;
  if (total.after.video == 0) return true;
  // A member has no size on disk until its archive is written.
  if (destination.is_archive()) total.after.disk += baked_bytes(results.outcomes);
  results.growth = total;
  return true;
}

}  // namespace sunbake::pipeline
