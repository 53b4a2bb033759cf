// Matching sources with another upscaler's pictures of them.
#pragma once

#include <vector>

#include "pipeline/jobs/job.hpp"
#include "pipeline/sources/search.hpp"

namespace sunbake::pipeline {

/// Sets Job::guide where the settings ask for one, or else the job's clash. A search that comes
/// upon a guide does not take it for a source.
void find_guides(std::vector<Job>& jobs, SourceFinder& finder);

}  // namespace sunbake::pipeline
