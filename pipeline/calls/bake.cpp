#include "pipeline/api/options.hpp"
#include "pipeline/calls/run.hpp"
#include "pipeline/jobs/clashes.hpp"
#include "pipeline/jobs/edits.hpp"
#include "pipeline/jobs/jobs.hpp"
#include "pipeline/lock/turn.hpp"
#include "pipeline/planning/planning.hpp"
#include "pipeline/records/ownership.hpp"
#include "pipeline/sources/places.hpp"
#include "pipeline/steps/bake_job.hpp"
#include "pipeline/steps/target.hpp"
#include "text/errors.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

// The outcomes of the sources that cannot be read.
std::vector<Outcome> unreadable(std::span<const Job> jobs, const RunOptions& options) {
  std::vector<Outcome> outcomes =
      run_jobs(jobs, {.threads = options.threads, .stop = options.stop},
               [](const Job& job, Outcome&) { targets_of(job, read_source(job), {}); });
  std::erase_if(outcomes, [](const Outcome& outcome) { return outcome.error.empty(); });
  return outcomes;
}

// The second time, `bake base/*.pk3 -o base/hd.pk3` names its own output.
std::vector<fs::path> without_own_pack(std::vector<fs::path> inputs, const fs::path& output) {
  if (inputs.size() > 1 && names_archive(output) && is_own(output, Kind::pack))
    std::erase_if(inputs, [&](const fs::path& input) { return is_same_place(input, output); });
  return inputs;
}

void run_bake(const BakeRequest& request, const RunOptions& options, Results& results) {
  const fs::path& output = request.output;
  check_combination(request.settings);
  if (output.empty()) throw Error("no output folder is named");
  if (has_picture_extension(output) && !is_folder(output))
    throw file_error(output, "-o takes a folder or an archive; --format chooses the kind of file");

  std::vector<fs::path> read = without_own_pack(request.inputs, output);
  Inputs inputs = gather_inputs(read, request.settings, output);
  mark_clashes(inputs.jobs, output);
  hold_edited_bakes(inputs.jobs, output);
  results.errors = inputs.errors;
  results.warnings = inputs.warnings;
  std::ranges::move(files_read_by(inputs.jobs), std::back_inserter(read));

  // Two runs that each added to the pack as they found it would lose the first one's bakes.
  std::optional<platform::FolderLock> turn;
  if (names_archive(output) && !inputs.jobs.empty() && !request.dry_run)
    turn = wait_for_turn(folder_of(output), platform::FolderLock::Access::write, options);
  std::optional<Archive> earlier = intact_archive_at(output);
  const LockFile lock_file(folder_of(output));
  std::vector<Claim> claims = claims_of(inputs.jobs, output, lock_file, LockTrust::if_unchanged);
  add_if_named(claims, {options.junit, "--junit", Kind::junit, request.settings.overwrite});
  refuse_losses(claims, read);
  Planning planning(inputs.jobs, output, request.budget);
  if (request.dry_run) return planning.dry_run(options, results);
  planning.decide(planning.kin(), options);
  remove_abandoned(claims);

  if (!is_own_pack(output, lock_file, LockTrust::if_unchanged)) earlier.reset();
  Destination destination(output, std::exchange(earlier, {}));
  // Reading is quick, and one bad source would waste all the baking of an archive.
  if (destination.is_archive()) results.outcomes = unreadable(inputs.jobs, options);
  if (destination.is_archive() && results.status() == Status::error) {
    commit(destination, inputs.jobs, results);
    return;
  }
  write_all(inputs.jobs, destination, options, results, [&](const Job& job, Outcome& outcome) {
    return bake_job(job, destination, options.stop, outcome);
  });
  if (results.growth && destination.is_archive()) results.growth->after.disk = size_on_disk(output);
}

}  // namespace

Results bake(const BakeRequest& request, const RunOptions& options) {
  return results_of("bake", options,
                    [&](Results& results) { run_bake(request, options, results); });
}

}  // namespace sunbake::pipeline
