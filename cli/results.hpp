// What a run of bake, check or build found, before it is printed in any form.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/console.hpp"
#include "cli/load.hpp"

namespace sunbake::cli {

enum class OutputState {
  baked,       ///< Written by this run.
  checked,     ///< Read back and measured.
  up_to_date,  ///< Left as it was.
  stale,
  missing,
};

std::string_view name_of(OutputState state);

/// One baked file. A PNG and the files of its mips count as one.
struct Output {
  std::filesystem::path file;
  OutputState state = OutputState::baked;
  std::optional<CheckResult> check;   ///< If it was measured. `drawn_back` is dropped.
  std::vector<std::string> failures;  ///< Why it fails, without its name. Empty if it passes.

  bool passed() const { return failures.empty(); }
};

/// What became of one job.
struct Outcome {
  std::filesystem::path source;
  CheckLimits limits;
  std::optional<Size> source_size;  ///< If the source was decoded.
  double faded_light = 0;
  std::vector<Output> outputs;
  std::vector<Warning> warnings;
  std::string error;  ///< "FILE: cause", if the job could not be finished.

  /// Keeps the first of each code.
  void warn(const Warning& warning);

  /// Takes the size, faded light and warnings of the source.
  void describe(const Source& loaded, const Settings& settings);
};

/// What a bake that is unlike its source counts as. One who asks for rings alone means it to be.
enum class Unlikeness { warns, fails };

/// Adds an output to the outcome, with what is wrong with it put into words.
void add_measured(Outcome& outcome, const std::filesystem::path& file, OutputState state,
                  CheckResult check, Unlikeness unlikeness);

/// The level whose light is furthest off, among those that fail if any do.
std::size_t worst_level(const CheckResult& check);

struct Results {
  std::string_view command;
  std::vector<Outcome> outcomes;
  std::vector<std::string> errors;  ///< Those that belong to no job.
};

Status status_of(const Outcome& outcome);
Status status_of(const Results& results);

/// Errors, failures and, unless `quiet`, warnings, to stderr.
void print_messages(const Results& results, bool quiet);

}  // namespace sunbake::cli
