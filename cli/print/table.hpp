// Results as tables for people.
#pragma once

#include <string>
#include <string_view>

#include "sunbake/pipeline/results.hpp"

namespace sunbake::cli {

/// As tables and JSON spell it: "up-to-date".
std::string_view name_of_state(pipeline::OutputState state);

/// name_of() its redraw, but "same size" where that would speak of enlarging.
std::string_view redraw_text(const pipeline::Outcome& outcome);

/// A row for each output that was not simply up to date. Unless `verbose`, a large run has no
/// table: its messages and its summary say what needs attention.
std::string results_table(const pipeline::Results& results, bool verbose);

/// A row for each level.
std::string levels_table(const CheckResult& check, const CheckLimits& limits);

/// What a dry run would write. Empty for any other run.
std::string plan_table(const pipeline::Results& results);

}  // namespace sunbake::cli
