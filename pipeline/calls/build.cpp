#include <algorithm>

#include "formats/platform/file_status.hpp"
#include "pipeline/calls/run.hpp"
#include "pipeline/jobs/clashes.hpp"
#include "pipeline/jobs/edits.hpp"
#include "pipeline/lock/orphans.hpp"
#include "pipeline/lock/turn.hpp"
#include "pipeline/manifest/depfile.hpp"
#include "pipeline/planning/planning.hpp"
#include "pipeline/sources/places.hpp"
#include "pipeline/steps/build_job.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

// The lock file is the rule's first target, and its stamp: it is new after a build that passes, and
// older than any input after one that does not, so that the step runs again.
void write_depfile(const fs::path& file, const Manifest& manifest, std::vector<fs::path> inputs,
                   Results& results) {
  const fs::path stamp = lock_path(folder_of(manifest.output));
  std::vector<fs::path> targets{stamp};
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
  results.passed() ? platform::touch(stamp) : platform::backdate(stamp);
}

// Gives the claims.
std::vector<Claim> refuse_losses_of(const BuildRequest& request, const Manifest& manifest,
                                    std::span<const fs::path> inputs, const fs::path& junit) {
  const fs::path folder = folder_of(manifest.output);
  const std::optional<Archive> open = intact_archive_at(manifest.output);
  std::vector<Claim> claims =
      claims_of(manifest.jobs, manifest.output, LockFile(folder), LockTrust::always);
  // A check replaces no bake, but its JUnit file must not take the name of one.
  for (Claim& claim : claims) claim.may_replace |= request.check_only || request.overwrite;
  claims.push_back({lock_path(folder), "the build's hashes", Kind::lock});
  add_if_named(claims, {junit, "--junit", Kind::junit, request.overwrite});
  add_if_named(claims, {request.depfile, "--depfile", Kind::depfile, request.overwrite});
  refuse_losses(claims, inputs);
  return claims;
}

Warning orphan_warning(const fs::path& file) {
  return {"orphan",
          file.string() + ": the manifest no longer names this bake; build --prune deletes it"};
}

void verify(const Manifest& manifest, const fs::path& file, const RunOptions& options,
            Results& results) {
  const fs::path folder = folder_of(manifest.output);
  const platform::FolderLock turn =
      wait_for_turn(folder, platform::FolderLock::Access::read, options);
  const LockFile lock_file(folder, file);
  const std::optional<Archive> open = intact_archive_at(manifest.output);
  for (const auto& orphan : find_orphans(manifest, lock_file))
    results.warnings.push_back(orphan_warning(orphan.front()));
  results.outcomes = run_jobs(manifest.jobs, options, [&](const Job& job, Outcome& outcome) {
    verify_job(job, manifest.output, lock_file, outcome);
  });
}

void run_build(const BuildRequest& request, const RunOptions& options, Results& results) {
  const fs::path file = manifest_at(request.manifest);
  Manifest manifest = read_manifest(file, request.output);
  mark_clashes(manifest.jobs, manifest.output);
  manifest.knows_outputs = !hold_edited_bakes(manifest.jobs, manifest.output);
  std::vector<fs::path> inputs = files_read_by(manifest.jobs);
  inputs.push_back(file);
  const std::vector<Claim> claims = refuse_losses_of(request, manifest, inputs, options.junit);
  const std::optional<std::uint64_t> budget = request.budget ? request.budget : manifest.budget;
  Planning planning(manifest.jobs, manifest.output, budget);
  if (request.dry_run) return planning.dry_run(options, results);
  for (const Group& group : planning.kin()) tie_recipes(manifest.jobs, group, budget);
  if (request.check_only) return verify(manifest, file, options, results);

  const fs::path folder = folder_of(manifest.output);
  const platform::FolderLock turn =
      wait_for_turn(folder, platform::FolderLock::Access::write, options);
  remove_abandoned(claims);
  LockFile lock_file(folder, file);
  std::vector<Group> stale = planning.kin();
  {
    const std::optional<Archive> open = intact_archive_at(manifest.output);
    std::erase_if(stale, [&](const Group& group) {
      return std::ranges::all_of(group, [&](std::size_t job) {
        return is_up_to_date(manifest.jobs[job], manifest.output, lock_file);
      });
    });
  }
  planning.decide(stale, options);
  const bool keeps_members = is_own_pack(manifest.output, lock_file, LockTrust::always);
  Destination destination(manifest.output,
                          keeps_members ? intact_archive_at(manifest.output) : std::nullopt);

  // First, since a new output may be an old one to a file system that ignores case.
  std::vector<Warning> pruned;
  for (const auto& orphan : find_orphans(manifest, lock_file)) {
    if (!request.prune && !manifest.prune) {
      results.warnings.push_back(orphan_warning(orphan.front()));
      continue;
    }
    for (const fs::path& part : orphan) destination.remove(part);
    pruned.push_back(
        {"pruned", orphan.front().string() + ": deleted, as the manifest no longer names it"});
  }
  const auto build_one = [&](const Job& job, Outcome& outcome) {
    return build_job(job, destination, lock_file, options.stop, outcome);
  };
  if (write_all(manifest.jobs, destination, options, results, build_one))
    std::ranges::move(pruned, std::back_inserter(results.warnings));
  lock_file.save();
  if (!request.depfile.empty()) write_depfile(request.depfile, manifest, inputs, results);
}

}  // namespace

Results build(const BuildRequest& request, const RunOptions& options) {
  return results_of("build", options,
                    [&](Results& results) { run_build(request, options, results); });
}

}  // namespace sunbake::pipeline
