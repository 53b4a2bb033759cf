#include "cli/commands.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <set>

#include "cli/bake_job.hpp"
#include "cli/build_job.hpp"
#include "cli/check_job.hpp"
#include "cli/clashes.hpp"
#include "cli/depfile.hpp"
#include "cli/folder_lock.hpp"
#include "cli/json.hpp"
#include "cli/junit.hpp"
#include "cli/manifest.hpp"
#include "cli/parallel.hpp"
#include "cli/table.hpp"
#include "cli/watch.hpp"
#include "sunbake/read.hpp"

namespace sunbake::cli {
namespace {

namespace fs = std::filesystem;

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

// Runs `work` and reports on it. What it throws is part of the results, so that --json still
// prints a document; the JUnit file is then not written, as it may be the very clash refused.
Status report_on(std::string_view command, const ReportOptions& options,
                 const std::function<void(Results&)>& work) {
  Results results{command};
  try {
    work(results);
    if (!options.junit.empty()) write_file(options.junit, junit_xml(results));
  } catch (const std::exception&) {
    results.errors.push_back(describe_exception({}));
  }

  print_messages(results, options.run.quiet);
  if (options.run.json) {
    print_json(results);
  } else if (!options.run.quiet) {
    print_result(results_table(results));
  }
  return status_of(results);
}

std::vector<Outcome> run_jobs(std::span<const Job> jobs, const RunOptions& run,
                              std::string_view verb,
                              const std::function<Outcome(const Job&)>& work) {
  std::vector<Outcome> outcomes(jobs.size());
  for_each_job(jobs, run, verb, [&](std::size_t job) { outcomes[job] = work(jobs[job]); });
  return outcomes;
}

void add_claim(std::vector<Claim>& claims, const fs::path& file, std::string_view owner) {
  if (!file.empty()) claims.push_back({file, owner});
}

void make_output_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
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

void bake(const BakeCommand& command, Results& results) {
  check_combination(command.settings);
  if (has_picture_extension(command.output) && !is_folder(command.output)) {
    throw file_error(command.output, "-o takes a folder; --format chooses the kind of file");
  }
  const Inputs inputs = gather_inputs(command.inputs, command.settings, command.output);
  results.errors = inputs.errors;

  std::vector<Claim> claims = claims_of(inputs.jobs, command.output);
  add_claim(claims, command.junit, "--junit");
  refuse_clashes(claims, files_read_by(inputs.jobs));
  sweep(claims);
  results.outcomes = run_jobs(inputs.jobs, command.run, "baking",
                              [&](const Job& job) { return bake_job(job, command.output); });
}

std::vector<fs::path> bakes_of(const Job& job, const fs::path& baked) {
  return is_folder(baked) ? find_bakes(job, baked) : std::vector{baked};
}

Outcome check_bakes(const Job& job, const fs::path& baked) {
  const std::vector<fs::path> bakes = bakes_of(job, baked);
  Outcome outcome = check_job(job, bakes, PngMips::read, Unlikeness::fails);
  if (bakes.empty()) {
    outcome.outputs.push_back({baked / job.name,
                               OutputState::missing,
                               std::nullopt,
                               {"no bake of " + job.source.string() + " is there, in any format"}});
  }
  return outcome;
}

void check(const CheckCommand& command, Results& results) {
  if (!fs::exists(command.source)) throw file_error(command.source, "no such file or folder");
  if (is_folder(command.source) && !is_folder(command.baked)) {
    throw file_error(command.baked, fs::exists(command.baked)
                                        ? "must be a folder, as the source is one"
                                        : "no such folder");
  }
  const Inputs inputs = gather_inputs({&command.source, 1}, command.settings, command.baked);
  results.errors = inputs.errors;

  if (!command.junit.empty()) {
    std::vector<fs::path> read = files_read_by(inputs.jobs);
    for (const Job& job : inputs.jobs) {
      for (const fs::path& file : bakes_of(job, command.baked)) read.push_back(file);
    }
    refuse_clashes(std::vector<Claim>{{command.junit, "--junit"}}, read);
  }
  results.outcomes = run_jobs(inputs.jobs, command.run, "checking",
                              [&](const Job& job) { return check_bakes(job, command.baked); });

  // Of two files there is room to show every level.
  if (is_folder(command.baked) || command.run.json || command.run.quiet) return;
  for (const Output& output : results.outcomes.front().outputs) {
    if (output.check) print_result(levels_table(*output.check, command.settings.limits) + '\n');
  }
}

// The ledger is the rule's first target, and its stamp: it is new after a build that passes, and
// older than any input after one that does not, so that the step runs again.
void write_depfile(const BuildCommand& command, const Manifest& manifest,
                   std::vector<fs::path> inputs, const Results& results) {
  const fs::path ledger = ledger_path(manifest.output);
  std::vector<fs::path> targets{ledger};
  for (const Outcome& outcome : results.outcomes) {
    for (const Output& output : outcome.outputs) targets.push_back(output.file);
  }
  inputs.insert(inputs.end(), manifest.searched.begin(), manifest.searched.end());

  const Depfile depfile = make_depfile(targets, inputs);
  write_file(command.depfile, depfile.text);
  if (!depfile.unnamed.empty() && !command.run.quiet) {
    print_warning(depfile.unnamed.front().string() +
                  ": a depfile cannot hold this name, so the step will run every time");
  }
  const timespec stamp{1, status_of(results) == Status::fine ? UTIME_NOW : 0};
  utimensat(AT_FDCWD, ledger.c_str(), std::array{stamp, stamp}.data(), 0);
}

void build(const BuildCommand& command, Results& results) {
  const Manifest manifest = read_manifest(command.manifest, command.output);
  const fs::path& folder = manifest.output;
  std::vector<fs::path> inputs = files_read_by(manifest.jobs);
  inputs.push_back(command.manifest);

  std::vector<Claim> claims = claims_of(manifest.jobs, folder);
  add_claim(claims, ledger_path(folder), "the build's hashes");
  add_claim(claims, command.junit, "--junit");
  add_claim(claims, command.depfile, "--depfile");
  refuse_clashes(claims, inputs);

  if (command.check) {
    const FolderLock lock(folder, FolderLock::Access::read, command.run.quiet);
    const Ledger ledger(folder);
    results.outcomes = run_jobs(manifest.jobs, command.run, "checking",
                                [&](const Job& job) { return verify_job(job, folder, ledger); });
    return;
  }

  make_output_folder(folder);
  const FolderLock lock(folder, FolderLock::Access::write, command.run.quiet);
  sweep(claims);
  Ledger ledger(folder);
  results.outcomes = run_jobs(manifest.jobs, command.run, "building",
                              [&](const Job& job) { return build_job(job, folder, ledger); });
  ledger.save();
  if (!command.depfile.empty()) write_depfile(command, manifest, inputs, results);
}

}  // namespace

Status run(const BakeCommand& command) {
  return report_on("bake", command, [&](Results& results) { bake(command, results); });
}

Status run(const CheckCommand& command) {
  return report_on("check", command, [&](Results& results) { check(command, results); });
}

Status run(BuildCommand command) {
  if (is_folder(command.manifest)) command.manifest /= BuildCommand{}.manifest;
  const auto build_once = [&] {
    return report_on("build", command, [&](Results& results) { build(command, results); });
  };
  if (!command.watch || !fs::exists(command.manifest)) return build_once();

  watch(command.manifest, command.output, [&] {
    build_once();
    if (!command.run.quiet) print_note("watching for changes; Ctrl-C stops");
  });
}

}  // namespace sunbake::cli
