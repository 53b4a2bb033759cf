// sunbake.toml: which textures a project bakes, and how.
#pragma once

#include <filesystem>
#include <vector>

#include "cli/jobs.hpp"

namespace sunbake::cli {

/// Its paths are joined to the manifest's folder, so they can be opened as they are.
struct Manifest {
  std::filesystem::path output;
  std::vector<Job> jobs;
  std::vector<std::filesystem::path> searched;  ///< The folders that its patterns listed.
};

/// Whether the name ends in .toml and is not a ring file's.
bool is_manifest(const std::filesystem::path& file);

/// Throws Error("FILE:LINE: cause"). `output`, unless empty, replaces the manifest's own.
Manifest read_manifest(const std::filesystem::path& file, const std::filesystem::path& output = {});

}  // namespace sunbake::cli
