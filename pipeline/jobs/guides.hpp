// Matching sources with another upscaler's pictures of them.
#pragma once

#include <vector>

#include "pipeline/jobs/job.hpp"

namespace sunbake::pipeline {

/// Sets Job::guide where the settings ask for one, or else the job's clash. A guide is no source.
void find_guides(std::vector<Job>& jobs);

}  // namespace sunbake::pipeline
