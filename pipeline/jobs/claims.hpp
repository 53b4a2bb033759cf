// Refusing, before any work, a run that would lose somebody's file.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "pipeline/jobs/job.hpp"
#include "pipeline/lock/lock_file.hpp"
#include "pipeline/records/record.hpp"

namespace sunbake::pipeline {

/// A file to be written.
struct Claim {
  std::filesystem::path file;
  std::filesystem::path owner;  ///< The source or the flag ("--junit") that it is written for.
  Kind kind;
  bool may_replace = false;  ///< Whoever wrote it: the user allows that, or a lock lists it.
};

/// How far a lock's entry shows a file to be sunbake's.
enum class LockTrust { if_unchanged, always };

/// Whether `output` is a pack that sunbake wrote, by its own word or the lock's.
bool is_own_pack(const std::filesystem::path& output, const LockFile& lock_file, LockTrust trust);

/// The files that the jobs may write in a folder or a pack, and the pack itself.
std::vector<Claim> claims_of(std::span<const Job> jobs, const std::filesystem::path& output,
                             const LockFile& lock_file, LockTrust trust);

/// Throws ErrorList if any claimed file is one of `inputs`, is claimed for two purposes, or is
/// there and is not sunbake's own of that kind.
void refuse_losses(std::span<const Claim> claims, std::span<const std::filesystem::path> inputs);

}  // namespace sunbake::pipeline
