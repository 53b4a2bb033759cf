// What the calls share. Each gathers its jobs, refuses what would lose a file, and then runs one
// step on each job.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "pipeline/jobs/claims.hpp"
#include "pipeline/jobs/destination.hpp"
#include "sunbake/pipeline.hpp"

namespace sunbake::pipeline {

/// What `work` throws is part of the results. The JUnit file is then not written, as it may be the
/// very file that was refused.
Results results_of(std::string_view command, const RunOptions& options,
                   const std::function<void(Results&)>& work);

/// A step that throws keeps what it has added to its outcome, and stops no other job.
std::vector<Outcome> run_jobs(std::span<const Job> jobs, const RunOptions& options,
                              const std::function<void(const Job&, Outcome&)>& step);

/// Adds the claim, unless its file has no name.
void add_if_named(std::vector<Claim>& claims, Claim claim);

/// Clears away what killed runs left where this one writes.
void remove_abandoned(std::span<const Claim> claims);

/// An archive that lacked a texture would leave the game half remade, so any error keeps the old
/// one, and nothing counts as baked. Gives whether it was written.
bool commit(Destination& destination, std::span<const Job> jobs, Results& results);

/// Runs a step that bakes on each job, adds up the growth, and commits. Gives what commit() does.
bool write_all(std::span<const Job> jobs, Destination& destination, const RunOptions& options,
               Results& results, const std::function<Growth(const Job&, Outcome&)>& step);

}  // namespace sunbake::pipeline
