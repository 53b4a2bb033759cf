// Filling in an Outcome: what a source and a check's figures mean, in words.
#pragma once

#include <filesystem>

#include "pipeline/api/verdict.hpp"
#include "pipeline/sources/load.hpp"
#include "sunbake/pipeline/results.hpp"

namespace sunbake::pipeline {

/// Keeps the first of each code.
void add_warning(Outcome& outcome, const Warning& warning);

/// Takes the size, faded light and warnings of the source.
void drop_accepted(std::vector<Warning>& warnings, const Settings& settings);

void add_source(Outcome& outcome, const LoadedSource& loaded);

/// What a bake that is unlike its source counts as. One who asks for rings alone means it to be.
enum class Unlikeness { warns, fails };

/// Adds an output to the outcome, with what is wrong with it put into words.
void add_measured(Outcome& outcome, const std::filesystem::path& file, OutputState state,
                  CheckResult check, const CheckLimits& limits, Unlikeness unlikeness);

}  // namespace sunbake::pipeline
