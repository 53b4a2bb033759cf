// Results as JUnit XML, which CI services show as a list of tests.
#pragma once

#include <string>

#include "cli/results.hpp"

namespace sunbake::cli {

/// A test case for each output and for each error.
std::string junit_xml(const Results& results);

}  // namespace sunbake::cli
