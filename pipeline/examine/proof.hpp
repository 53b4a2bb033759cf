// The proof of one job.
#pragma once

#include <optional>

#include "pipeline/api/review.hpp"
#include "pipeline/steps/bake_finder.hpp"

namespace sunbake::pipeline {

/// Bakes in memory, and adds the verdict to `outcome`. Throws as bake_job() does.
Proof prove_job(const Job& job, bool is_for_pack, int crop_side, Outcome& outcome);

/// As prove_job(), of the job's bake. There is no proof of one that is missing, or is no bake of
/// this source: `outcome` then says so.
std::optional<Proof> prove_bake(const Job& job, BakeFinder& finder, int crop_side,
                                Outcome& outcome);

}  // namespace sunbake::pipeline
