// Baking one source: read, prepare, analyse, then draw straight into the files and the check.
#pragma once

#include <filesystem>

#include "cli/jobs.hpp"
#include "cli/results.hpp"

namespace sunbake::cli {

/// Writes the job's outputs in `folder`, even those that fail their check. Bad input, a failed
/// write and a lack of memory end up in Outcome::error.
Outcome bake_job(const Job& job, const std::filesystem::path& folder);

}  // namespace sunbake::cli
