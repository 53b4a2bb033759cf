// Finding a source's bakes, with no word of the flags that made them.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <span>
#include <vector>

#include "pipeline/jobs/job.hpp"
#include "sunbake/pipeline/results.hpp"

namespace sunbake::pipeline {

/// Remembers the folders that it lists. Safe from several threads.
class BakeFinder {
 public:
  /// `baked` is a folder or an archive. Any other path is taken to be the bake itself.
  /// `jobs` are all that it will be asked about.
  BakeFinder(std::filesystem::path baked, std::span<const Job> jobs);

  /// In any format, and with any suffix that its record owns to. The job's first format is first.
  std::vector<std::filesystem::path> bakes_of(const Job& job);

  /// The failure of a job that has none.
  Output missing_bake(const Job& job) const;

 private:
  std::vector<std::filesystem::path> named_as_asked(const Job& job) const;
  const std::vector<std::string>& names_in(const std::filesystem::path& folder);

  std::filesystem::path baked_;
  std::optional<Archive> archive_;
  std::set<std::filesystem::path> in_own_format_;  ///< What `--format same` makes of each job.
  std::mutex mutex_;
  std::map<std::filesystem::path, std::vector<std::string>> listings_;  ///< Each sorted.
};

}  // namespace sunbake::pipeline
