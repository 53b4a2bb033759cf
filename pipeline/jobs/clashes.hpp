// Sources that would share an output.
#pragma once

#include <filesystem>
#include <span>

#include "pipeline/jobs/job.hpp"

namespace sunbake::pipeline {

/// Sets Job::clash of each such job. Names that Windows or macOS would take for one count as one.
void mark_clashes(std::span<Job> jobs, const std::filesystem::path& folder);

}  // namespace sunbake::pipeline
