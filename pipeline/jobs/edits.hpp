// Edits: files that take the place of a source, or of one of its cells, under the source's name.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "pipeline/api/ring_document.hpp"
#include "pipeline/jobs/job.hpp"

namespace sunbake::pipeline {

/// What `file` replaces, if it is a ring file that names its source and takes that one's place.
/// It does so unless it has a name and a format of its own, and is then a new texture.
std::optional<Original> replaced_by(const std::filesystem::path& file, const Settings& settings);

/// The name of the original's outputs, where no other job has one for it. `name` is the edit's own.
std::filesystem::path name_in_place_of(const Original& original, const std::filesystem::path& name);

/// `job` is the original's. An edit that meets another becomes the job's clash.
void apply_edit(const std::filesystem::path& file,
                const std::optional<std::variant<int, Rect>>& cell, Job& job);

/// Merges each job that is an edit into its original's, which it makes if there is none.
std::vector<Job> with_edits_applied(std::vector<Job> jobs);

/// Gives whether any ring file is too broken to tell what it is an edit of. If so, no bake that
/// holds an edit is replaced: its job gets a clash.
bool hold_edited_bakes(std::span<Job> jobs, const std::filesystem::path& folder);

}  // namespace sunbake::pipeline
