#include "pipeline/steps/build_job.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "pipeline/api/options.hpp"
#include "pipeline/jobs/jobs.hpp"
#include "pipeline/jobs/outputs.hpp"
#include "pipeline/lock/hash.hpp"
#include "pipeline/lock/revision.hpp"
#include "pipeline/sources/names.hpp"
#include "pipeline/sources/places.hpp"
#include "pipeline/steps/bake_job.hpp"
#include "pipeline/steps/check_job.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

std::string hash_source(const fs::path& file) {
  std::string text = read_text(file);
  // Git changes the line ends of a text file from one checkout to the next.
  if (is_ring_file(file)) std::erase(text, '\r');
  return hash_text(text);
}

// All that decides the outputs' bytes and their verdict. Neither times nor paths are in it.
std::string recipe_of(const Job& job) {
  Settings settings = job.settings;
  settings.guide.clear();
  std::string recipe = fmt::format("{} revision {}\nframe {}\n{}", version(), bake_revision,
                                   job.frame.value_or(0), settings_text(settings) + job.kin);
  for (const fs::path& file : inputs_of(job)) recipe += hash_source(file);
  for (const CellEdit& edit : job.cell_edits) {
    if (const int* number = std::get_if<int>(&edit.cell)) recipe += fmt::format(" {}", *number);
  }
  return hash_text(recipe);
}

std::string content_of(const Job& job, const fs::path& output) {
  return hash_files(possible_files(output, job.settings));
}

// Missing, stale, up to date, or `checked` if it is current but must be measured to say why it
// fails.
Output compare(const Job& job, const fs::path& file, const std::string& recipe,
               const LockFile& lock_file) {
  const auto failed = [&](OutputState state, const std::string& reason) {
    return Output{file, state, std::nullopt, {reason + "; run sunbake build"}};
  };
  const std::optional<LockEntry> entry = lock_file.find(file);
  if (!is_present(file)) {
    const bool is_left_out = entry && entry->content == no_content && entry->recipe == recipe;
    return is_left_out ? Output{file, OutputState::left_out}
                       : failed(OutputState::missing, "is missing");
  }
  if (!entry) return failed(OutputState::stale, "is stale: sunbake.lock has no record of it");
  if (entry->recipe != recipe) {
    return failed(OutputState::stale,
                  "is stale: its source, its settings or sunbake's version has changed");
  }
  if (entry->content != content_of(job, file)) {
    return failed(OutputState::stale, "is stale: it has changed since it was baked");
  }
  return {file, entry->passed ? OutputState::up_to_date : OutputState::checked};
}

std::vector<Output> compare_all(const Job& job, const fs::path& folder, const std::string& recipe,
                                const LockFile& lock_file) {
  std::vector<Output> outputs;
  for (const fs::path& file : output_paths(job, folder)) {
    outputs.push_back(compare(job, file, recipe, lock_file));
  }
  return outputs;
}

// Measures the outputs that are current, and adds the others as they are.
void measure_current(const Job& job, const std::vector<Output>& outputs, Outcome& outcome) {
  const auto is_there = [](const Output& output) {
    return output.passed() && output.state != OutputState::left_out;
  };
  std::vector<fs::path> current;
  for (const Output& output : outputs) {
    if (is_there(output)) current.push_back(output.file);
  }
  check_job(job, current, {}, outcome);
  for (const Output& output : outputs) {
    if (!is_there(output)) outcome.outputs.push_back(output);
  }
}

void add_to_lock(const Job& job, Destination& destination, const std::string& recipe,
                 const Outcome& outcome, LockFile& lock_file) {
  for (const fs::path& file : output_paths(job, destination.root())) {
    const Output& output = *std::ranges::find(outcome.outputs, file, &Output::file);
    const bool passed = output.passed();
    const bool is_left_out = output.state == OutputState::left_out;
    destination.when_readable([=, &job, &lock_file] {
      lock_file.add(
          file, {recipe, is_left_out ? std::string(no_content) : content_of(job, file), passed});
    });
  }
}

}  // namespace

Growth build_job(const Job& job, Destination& destination, LockFile& lock_file,
                 const std::stop_token& stop, Outcome& outcome) {
  const std::string recipe = recipe_of(job);
  const std::vector<Output> outputs = compare_all(job, destination.root(), recipe, lock_file);
  if (!std::ranges::all_of(outputs, &Output::passed)) {
    const Growth growth = bake_job(job, destination, stop, outcome);
    // Of a source that was saved meanwhile, nobody knows which version was baked.
    if (recipe_of(job) == recipe) add_to_lock(job, destination, recipe, outcome, lock_file);
    return growth;
  }
  if (std::ranges::count(outputs, OutputState::checked, &Output::state) > 0) {
    measure_current(job, outputs, outcome);
  } else {
    outcome.outputs = outputs;
  }
  return {};
}

void tie_recipes(std::span<Job> jobs, std::span<const std::size_t> kin,
                 std::optional<std::uint64_t> budget) {
  std::string recipes = std::to_string(budget.value_or(0));
  for (const std::size_t job : kin) {
    try {
      recipes += recipe_of(jobs[job]);
    } catch (const Error&) {  // It is reported when the job is baked.
    }
  }
  const std::string hash = hash_text(recipes);
  for (const std::size_t job : kin) jobs[job].kin = hash;
}

bool is_up_to_date(const Job& job, const fs::path& folder, const LockFile& lock_file) try {
  return std::ranges::all_of(compare_all(job, folder, recipe_of(job), lock_file), &Output::passed);
} catch (const Error&) {
  return false;
}

void verify_job(const Job& job, const fs::path& folder, const LockFile& lock_file,
                Outcome& outcome) {
  measure_current(job, compare_all(job, folder, recipe_of(job), lock_file), outcome);
}

}  // namespace sunbake::pipeline
