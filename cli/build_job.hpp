// Deciding by content whether a job's outputs are current, and baking them only if they are not.
#pragma once

#include <filesystem>

#include "cli/jobs.hpp"
#include "cli/ledger.hpp"
#include "cli/results.hpp"

namespace sunbake::cli {

/// Bakes the job and records it, unless every output is current. A current output that failed its
/// check is measured again, so that it fails every build until it is mended.
Outcome build_job(const Job& job, const std::filesystem::path& folder, Ledger& ledger);

/// Writes nothing: fails the outputs that are missing or stale, and measures the rest.
Outcome verify_job(const Job& job, const std::filesystem::path& folder, const Ledger& ledger);

}  // namespace sunbake::cli
