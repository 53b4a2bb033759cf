// Results as tables for people.
#pragma once

#include <string>

#include "cli/results.hpp"

namespace sunbake::cli {

/// A row for each output that was not simply up to date, then a line of totals.
std::string results_table(const Results& results);

/// A row for each level.
std::string levels_table(const CheckResult& check, const CheckLimits& limits);

}  // namespace sunbake::cli
