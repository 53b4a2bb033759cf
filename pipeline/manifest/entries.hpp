// Writing the manifest's TOML for sources and settings that are already known.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "pipeline/jobs/job.hpp"

namespace sunbake::pipeline {

/// A [[texture]] that reaches this job's output and no other, for a manifest in `folder`. Keys that
/// follow it override those of earlier entries. Nothing, if a manifest cannot spell the name.
std::optional<std::string> entry_for(const Job& job, const std::filesystem::path& folder);

/// A manifest takes a backslash for a slash, and refuses control characters.
bool can_spell(const std::filesystem::path& path);

/// The settings that differ from the engine's own or from the defaults, as keys.
std::string setting_lines(const Settings& settings);

/// Those in a table, if there are any.
std::string defaults_table(const Settings& settings);

/// A whole manifest, for the current folder, that bakes `inputs` into `output` as `bake` would.
std::string manifest_for(std::span<const std::filesystem::path> inputs, const Settings& settings,
                         const std::filesystem::path& output);

}  // namespace sunbake::pipeline
