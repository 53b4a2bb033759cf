#include "pipeline/steps/build_job.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "pipeline/jobs/outputs.hpp"
#include "pipeline/lock/hash.hpp"
#include "pipeline/lock/revision.hpp"
#include "pipeline/settings/table.hpp"
#include "pipeline/sources/load.hpp"
#include "pipeline/sources/names.hpp"
#include "pipeline/sources/places.hpp"
#include "pipeline/steps/bake_job.hpp"
#include "pipeline/steps/check_job.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

std::string hash_source(const fs::path& file) {
  const Bytes bytes = read_file(file);
  const std::string_view content(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  if (!is_ring_file(file)) return hash_text(content);
  // Git changes the line ends of a text file from one checkout to the next.
  std::string text(content);
  std::erase(text, '\r');
  return hash_text(text);
}

// All that decides the outputs' bytes and their verdict. Neither times nor paths are in it.
std::string recipe_of(const Job& job) {
  Settings settings = job.settings;
  settings.include = settings.exclude = {};
  settings.engine.clear();
  std::string recipe = fmt::format("{} revision {}\nframe {}\n{}", version(), bake_revision,
                                   job.frame.value_or(0), settings_text(settings));
  recipe += hash_source(job.source);
  for (const fs::path& layer : layers_of(job.source)) recipe += hash_source(layer);
  return hash_text(recipe);
}

std::string content_of(const Job& job, const fs::path& folder, Container format) {
  return hash_files(possible_files(job, folder, format));
}

// Missing, stale, up to date, or `checked` if it is current but must be measured to say why it
// fails.
Output compare(const Job& job, const fs::path& folder, Container format, const std::string& recipe,
               const Ledger& ledger) {
  const fs::path file = output_path(job, folder, format);
  const auto failed = [&](OutputState state, const std::string& reason) {
    return Output{file, state, std::nullopt, {reason + "; run sunbake build"}};
  };
  if (!is_present(file)) return failed(OutputState::missing, "is missing");

  const std::optional<Record> record = ledger.find(file);
  if (!record) return failed(OutputState::stale, "is stale: sunbake.lock has no record of it");
  if (record->recipe != recipe) {
    return failed(OutputState::stale,
                  "is stale: its source, its settings or sunbake's version has changed");
  }
  if (record->content != content_of(job, folder, format)) {
    return failed(OutputState::stale, "is stale: it has changed since it was baked");
  }
  return {file, record->passed ? OutputState::up_to_date : OutputState::checked};
}

std::vector<Output> compare_all(const Job& job, const fs::path& folder, const std::string& recipe,
                                const Ledger& ledger) {
  std::vector<Output> outputs;
  for (const Container format : job.settings.formats) {
    outputs.push_back(compare(job, folder, format, recipe, ledger));
  }
  return outputs;
}

// Measures the outputs that are current, and adds the others as they are.
void measure_current(Job job, const std::vector<Output>& outputs, Outcome& outcome) {
  std::vector<fs::path> current;
  for (const Output& output : outputs) {
    if (output.passed()) current.push_back(output.file);
  }
  if (!job.settings.same_format && !job.settings.colour_space)
    job.settings.colour_space = ColourSpace::stored;
  const PngMips png_mips = job.settings.png_mips ? PngMips::read : PngMips::ignored;
  check_job(job, current, {png_mips, Unlikeness::warns}, outcome);
  for (const Output& output : outputs) {
    if (!output.passed()) outcome.outputs.push_back(output);
  }
}

void record(const Job& job, Destination& destination, const std::string& recipe,
            const Outcome& outcome, Ledger& ledger) {
  for (const Container format : job.settings.formats) {
    const fs::path file = output_path(job, destination.root(), format);
    const bool passed = std::ranges::find(outcome.outputs, file, &Output::file)->passed();
    destination.when_readable([=, &job, &destination, &ledger] {
      ledger.add(file, {recipe, content_of(job, destination.root(), format), passed});
    });
  }
}

}  // namespace

void build_job(const Job& job, Destination& destination, Ledger& ledger,
               const std::stop_token& stop, Outcome& outcome) {
  const std::string recipe = recipe_of(job);
  const std::vector<Output> outputs = compare_all(job, destination.root(), recipe, ledger);
  if (!std::ranges::all_of(outputs, &Output::passed)) {
    bake_job(job, destination, stop, outcome);
    // Of a source that was saved meanwhile, nobody knows which version was baked.
    if (recipe_of(job) == recipe) record(job, destination, recipe, outcome, ledger);
    return;
  }
  for (const Claim& claim : claims_of({&job, 1}, destination.root())) destination.keep(claim.file);
  if (std::ranges::count(outputs, OutputState::checked, &Output::state) > 0) {
    measure_current(job, outputs, outcome);
  } else {
    outcome.outputs = outputs;
  }
}

void verify_job(const Job& job, const fs::path& folder, const Ledger& ledger, Outcome& outcome) {
  measure_current(job, compare_all(job, folder, recipe_of(job), ledger), outcome);
}

}  // namespace sunbake::pipeline
