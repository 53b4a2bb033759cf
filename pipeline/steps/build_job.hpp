// Deciding by content whether a job's outputs are current, and baking them only if they are not.
#pragma once

#include <filesystem>
#include <stop_token>

#include "pipeline/jobs/destination.hpp"
#include "pipeline/jobs/job.hpp"
#include "pipeline/lock/lock_file.hpp"
#include "sunbake/pipeline/results.hpp"

namespace sunbake::pipeline {

/// Bakes the job and records it, unless every output is current. A current output that failed its
/// check is measured again, so that it fails every build until it is mended.
Growth build_job(const Job& job, Destination& destination, LockFile& lock_file,
                 const std::stop_token& stop, Outcome& outcome);

/// Writes nothing: fails the outputs that are missing or stale, and measures the rest.
void verify_job(const Job& job, const std::filesystem::path& folder, const LockFile& lock_file,
                Outcome& outcome);

/// Makes each of these jobs stale when any of them changes, or the budget does.
void tie_recipes(std::span<Job> jobs, std::span<const std::size_t> kin,
                 std::optional<std::uint64_t> budget);

/// False too if its source cannot be read.
bool is_up_to_date(const Job& job, const std::filesystem::path& folder, const LockFile& lock_file);

}  // namespace sunbake::pipeline
