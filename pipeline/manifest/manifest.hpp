// sunbake.toml: which textures a project bakes, and how.
#pragma once

#include <filesystem>
#include <vector>

#include "pipeline/jobs/jobs.hpp"

namespace sunbake::pipeline {

/// Its paths are joined to the manifest's folder, so they can be opened as they are.
struct Manifest {
  std::filesystem::path output;
  std::vector<Job> jobs;
  std::vector<std::filesystem::path> searched;  ///< The folders that its patterns listed.
  bool prune = false;
  std::optional<std::uint64_t> budget;
  bool knows_outputs = true;  ///< False while a ring file is too broken to tell what it replaces.
};

/// The path itself or, for a folder, the sunbake.toml in it.
std::filesystem::path manifest_at(const std::filesystem::path& path);

/// Throws Error("FILE:LINE: cause"). `output`, unless empty, replaces the manifest's own.
Manifest read_manifest(const std::filesystem::path& file, const std::filesystem::path& output = {});

}  // namespace sunbake::pipeline
