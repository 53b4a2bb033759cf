// A manifest's `mark`: a reviewer's verdict on one texture. It lies over the other keys and changes
// none, so a later mark, or "none", undoes it wholly.
#pragma once

#include "formats/toml/toml_file.hpp"
#include "pipeline/jobs/job.hpp"

namespace sunbake::pipeline {

Mark read_mark(const toml::node& node);

/// Once every entry has been read.
void apply_mark(Job& job, const Settings& defaults);

}  // namespace sunbake::pipeline
