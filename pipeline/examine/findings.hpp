// From an analysis to what a person is told of it.
#pragma once

#include "pipeline/api/inspect.hpp"
#include "pipeline/sources/load.hpp"

namespace sunbake::pipeline {

std::vector<Ring> find_rings(const Analysis& analysis);

/// A ring file's `analysis` holds its model alone.
Findings findings_of(LoadedSource loaded, Analysis analysis);

}  // namespace sunbake::pipeline
