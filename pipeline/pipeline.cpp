// Each call gathers its jobs, refuses what would clash, and then runs one step on each job.
#include "sunbake/pipeline.hpp"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <set>

#include "formats/platform/file_status.hpp"
#include "formats/platform/paths.hpp"
#include "pipeline/jobs/outputs.hpp"
#include "pipeline/jobs/parallel.hpp"
#include "pipeline/lock/turn.hpp"
#include "pipeline/manifest/depfile.hpp"
#include "pipeline/manifest/manifest.hpp"
#include "pipeline/results/junit.hpp"
#include "pipeline/settings/table.hpp"
#include "pipeline/sources/names.hpp"
#include "pipeline/sources/places.hpp"
#include "pipeline/steps/bake_job.hpp"
#include "pipeline/steps/build_job.hpp"
#include "pipeline/steps/check_job.hpp"
#include "sunbake/read.hpp"
#include "text/errors.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;
using Access = platform::FolderLock::Access;

// What `work` throws is part of the results. The JUnit file is then not written, as it may be the
// very clash that was refused.
Results results_of(std::string_view command, const RunOptions& options,
                   const std::function<void(Results&)>& work) {
  Results results;
  try {
    work(results);
    if (!options.junit.empty()) write_file(options.junit, junit_xml(command, results));
  } catch (const Clashes& clashes) {
    results.errors.insert(results.errors.end(), clashes.lines.begin(), clashes.lines.end());
  } catch (const std::exception&) {
    results.errors.push_back(describe_exception({}));
  }
  return results;
}

// A step that throws keeps what it has added to its outcome, and stops no other job.
std::vector<Outcome> run_jobs(std::span<const Job> jobs, const RunOptions& options,
                              const std::function<void(const Job&, Outcome&)>& step) {
  std::vector<Outcome> outcomes(jobs.size());
  for_each_job(jobs, options, [&](std::size_t index) {
    const Job& job = jobs[index];
    Outcome& outcome = outcomes[index] = {.source = job.source, .limits = job.settings.limits};
    const auto start = std::chrono::steady_clock::now();
    try {
      stop_if_asked(options.stop);
      step(job, outcome);
    } catch (const std::exception&) {
      outcome.error = describe_exception(job.source);
    }
    outcome.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  });
  return outcomes;
}

void claim_if_named(std::vector<Claim>& claims, const fs::path& file, std::string_view owner) {
  if (!file.empty()) claims.push_back({file, owner, Content::other});
}

std::vector<Claim> claims_in(const fs::path& output, std::span<const Job> jobs) {
  std::vector<Claim> claims = claims_of(jobs, output);
  if (names_archive(output)) claims.push_back({output, "--output", Content::archive});
  return claims;
}

void make_output_folder(const fs::path& folder) {
  const std::error_code error = platform::make_folders(folder);
  if (error) throw file_error(folder, "cannot make the output folder: " + error.message());
}

// Clears away what killed runs left where this one writes.
void sweep(std::span<const Claim> claims) {
  std::set<fs::path> folders;
  for (const Claim& claim : claims) folders.insert(claim.file.parent_path() / ".");
  for (const fs::path& folder : folders) {
    if (is_folder(folder)) remove_abandoned_files(folder);
  }
}

// An archive that lacked a texture would take the place of one that has it, so any error keeps the
// old one, and nothing counts as baked.
bool commit(Destination& destination, Results& results) {
  if (!destination.is_archive() || results.status() != Status::error) {
    destination.commit();
    return true;
  }
  for (Outcome& outcome : results.outcomes) {
    std::erase_if(outcome.outputs,
                  [](const Output& output) { return output.state == OutputState::baked; });
  }
  results.errors.push_back(destination.root().string() +
                           ": not written; mend the inputs that have errors, or --exclude them");
  return false;
}

void add(Footprint& total, const Footprint& part) {
  total.disk += part.disk;
  total.video += part.video;
}

Growth bake_all(std::span<const Job> jobs, Destination& destination, const RunOptions& options,
                Results& results) {
  std::mutex mutex;
  Growth total;
  results.outcomes = run_jobs(jobs, options, [&](const Job& job, Outcome& outcome) {
    const Growth growth = bake_job(job, destination, options.stop, outcome);
    const std::scoped_lock lock(mutex);
    add(total.before, growth.before);
    add(total.after, growth.after);
  });
  return total;
}

// The outcomes of the sources that cannot be read.
std::vector<Outcome> unreadable(std::span<const Job> jobs, const RunOptions& options) {
  std::vector<Outcome> outcomes =
      run_jobs(jobs, {.threads = options.threads, .stop = options.stop}, [](Job job, Outcome&) {
        job.settings.analysis.scale = 1;
        load_source(job);
      });
  std::erase_if(outcomes, [](const Outcome& outcome) { return outcome.error.empty(); });
  return outcomes;
}

void run_bake(const BakeRequest& request, const RunOptions& options, Results& results) {
  check_combination(request.settings);
  if (request.output.empty()) throw Error("no output folder is named");
  if (has_picture_extension(request.output) && !is_folder(request.output)) {
    throw file_error(request.output,
                     "-o takes a folder or an archive; --format chooses the kind of file");
  }
  const Inputs inputs = gather_inputs(request.inputs, request.settings, request.output);
  results.errors = inputs.errors;
  results.warnings = inputs.warnings;

  std::vector<Claim> claims = claims_in(request.output, inputs.jobs);
  claim_if_named(claims, options.junit, "--junit");
  std::vector<fs::path> read = files_read_by(inputs.jobs);
  read.insert(read.end(), request.inputs.begin(),
              request.inputs.end());  // Even archives that gave no job.
  refuse_clashes(claims, read);
  sweep(claims);

  Destination destination(request.output);
  // Reading is quick, and one bad source would waste all the baking of an archive.
  if (destination.is_archive()) results.outcomes = unreadable(inputs.jobs, options);
  const bool is_futile = destination.is_archive() && results.status() == Status::error;
  Growth growth = is_futile ? Growth() : bake_all(inputs.jobs, destination, options, results);
  if (!commit(destination, results) || growth.after.video == 0) return;
  if (destination.is_archive()) growth.after.disk = size_on_disk(request.output);
  results.growth = growth;
}

void check_bakes(const Job& job, const CheckRequest& request, Outcome& outcome) {
  const std::vector<fs::path> bakes = bakes_in(job, request.baked);
  check_job(job, bakes, {.scale = request.scale}, outcome);
  if (bakes.empty()) outcome.outputs.push_back(missing_bake(job, request.baked));
}

void run_check(const CheckRequest& request, const RunOptions& options, Results& results) {
  const std::array open_archives{open_archive_at(request.source), open_archive_at(request.baked)};
  const bool are_many = holds_files(request.source);
  if (!are_many && !is_present(request.source))
    throw file_error(request.source, "no such file or folder");
  if (are_many && !holds_files(request.baked)) {
    throw file_error(request.baked, is_present(request.baked)
                                        ? "must be a folder or an archive, as the source is one"
                                        : "no such folder or archive");
  }
  const Inputs inputs = gather_inputs({&request.source, 1}, request.settings, request.baked);
  results.errors = inputs.errors;
  results.warnings = inputs.warnings;

  if (!options.junit.empty()) {
    std::vector<fs::path> read = files_read_by(inputs.jobs);
    for (const Job& job : inputs.jobs) {
      for (const fs::path& file : bakes_in(job, request.baked)) read.push_back(file_on_disk(file));
    }
    refuse_clashes(std::array{Claim{options.junit, "--junit", Content::other}}, read);
  }
  results.outcomes = run_jobs(inputs.jobs, options, [&](const Job& job, Outcome& outcome) {
    check_bakes(job, request, outcome);
  });
}

// That of the ledger, and of the wait for other builds: an archive's is the one that it lies in.
fs::path folder_of(const fs::path& output) {
  return names_archive(output) ? output.parent_path() : output;
}

// The ledger is the rule's first target, and its stamp: it is new after a build that passes, and
// older than any input after one that does not, so that the step runs again.
void write_depfile(const fs::path& file, const Manifest& manifest, std::vector<fs::path> inputs,
                   Results& results) {
  const fs::path ledger = ledger_path(folder_of(manifest.output));
  std::vector<fs::path> targets{ledger};
  for (const Outcome& outcome : results.outcomes) {
    for (const Output& output : outcome.outputs) targets.push_back(file_on_disk(output.file));
  }
  targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
  inputs.insert(inputs.end(), manifest.searched.begin(), manifest.searched.end());

  const Depfile depfile = make_depfile(targets, inputs);
  write_file(file, depfile.text);
  if (!depfile.unnamed.empty()) {
    results.warnings.push_back(
        {"unspellable-name",
         depfile.unnamed.front().string() +
             ": a depfile cannot hold this name, so the step may run every time"});
  }
  results.passed() ? platform::touch(ledger) : platform::backdate(ledger);
}

void run_build(const BuildRequest& request, const RunOptions& options, Results& results) {
  const fs::path file = manifest_at(request.manifest);
  const Manifest manifest = read_manifest(file, request.output);
  const fs::path folder = folder_of(manifest.output);
  std::vector<fs::path> inputs = files_read_by(manifest.jobs);
  inputs.push_back(file);

  std::vector<Claim> claims = claims_in(manifest.output, manifest.jobs);
  claim_if_named(claims, ledger_path(folder), "the build's hashes");
  claim_if_named(claims, options.junit, "--junit");
  claim_if_named(claims, request.depfile, "--depfile");
  refuse_clashes(claims, inputs);

  if (request.check_only) {
    const platform::FolderLock turn =
        wait_for_turn(folder.empty() ? "." : folder, Access::read, options);
    const Ledger ledger(folder);
    const std::optional<Archive> open_archive = earlier_archive(manifest.output);
    results.outcomes = run_jobs(manifest.jobs, options, [&](const Job& job, Outcome& outcome) {
      verify_job(job, manifest.output, ledger, outcome);
    });
    return;
  }

  if (!folder.empty()) make_output_folder(folder);
  const platform::FolderLock turn =
      wait_for_turn(folder.empty() ? "." : folder, Access::write, options);
  sweep(claims);
  Ledger ledger(folder);
  Destination destination(manifest.output);
  results.outcomes = run_jobs(manifest.jobs, options, [&](const Job& job, Outcome& outcome) {
    build_job(job, destination, ledger, options.stop, outcome);
  });
  commit(destination, results);
  ledger.save();
  if (!request.depfile.empty()) write_depfile(request.depfile, manifest, inputs, results);
}

}  // namespace

Results bake(const BakeRequest& request, const RunOptions& options) {
  return results_of("bake", options,
                    [&](Results& results) { run_bake(request, options, results); });
}

Results check(const CheckRequest& request, const RunOptions& options) {
  return results_of("check", options,
                    [&](Results& results) { run_check(request, options, results); });
}

Results build(const BuildRequest& request, const RunOptions& options) {
  return results_of("build", options,
                    [&](Results& results) { run_build(request, options, results); });
}

}  // namespace sunbake::pipeline
