// Spreading files over threads, with only a few in memory at once.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string_view>

#include "cli/flags.hpp"
#include "cli/jobs.hpp"

namespace sunbake::cli {

/// Calls `work` with the index of each job, the costliest first, and shows progress as
/// "VERB 3/7". Parallel loops inside `work` share the same `run.threads` threads.
void for_each_job(std::span<const Job> jobs, const RunOptions& run, std::string_view verb,
                  const std::function<void(std::size_t)>& work);

}  // namespace sunbake::cli
