// Which textures are frames of one animation.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "pipeline/jobs/job.hpp"

namespace sunbake::pipeline {

/// Places in a list.
using Group = std::vector<std::size_t>;

/// The runs of three files or more whose names differ only by the number that they end in, and in
/// which those numbers follow each other.
std::vector<Group> numbered_runs(std::span<const std::filesystem::path> files);

/// Every job, in one group: with the other frames of its file, of its run of files, or of Dolphin's
/// mips; or else alone.
std::vector<Group> animations_of(std::span<const Job> jobs);

}  // namespace sunbake::pipeline
