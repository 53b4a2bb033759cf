// Refusing, before anything is written, a run that would write over its own files.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "cli/jobs.hpp"

namespace sunbake::cli {

/// A file to be written.
struct Claim {
  std::filesystem::path file;
  std::filesystem::path owner;  ///< The source or the flag ("--junit") that it is written for.
};

/// The files that the jobs may write in `folder`.
std::vector<Claim> claims_of(std::span<const Job> jobs, const std::filesystem::path& folder);

/// The files that the jobs read: their sources, and the pictures that ring files refer to.
std::vector<std::filesystem::path> files_read_by(std::span<const Job> jobs);

/// Throws Error if a claimed file is one of `inputs`, under any spelling or link, or is claimed
/// twice. Claims that differ only in case clash too, as they would on Windows and macOS.
void refuse_clashes(std::span<const Claim> claims, std::span<const std::filesystem::path> inputs);

}  // namespace sunbake::cli
