// What is decided for several textures together: an animation's scale and method, and the budget.
#pragma once

#include <optional>

#include "pipeline/planning/animations.hpp"
#include "sunbake/pipeline.hpp"

namespace sunbake::pipeline {

/// The jobs of one run.
class Planning {
 public:
  /// Under a budget, every scale that is not exact becomes `auto`. `jobs` must outlive this.
  Planning(std::span<Job> jobs, std::filesystem::path output, std::optional<std::uint64_t> budget);

  /// The jobs whose scales depend on each other. Any other job decides its own as it is baked.
  const std::vector<Group>& kin() const { return kin_; }

  /// Gives each job of these groups its Job::choice. A source that cannot be read gets none, and
  /// fails when it is baked. Throws Error if the budget cannot be met.
  void decide(std::span<const Group> groups, const RunOptions& options);

  /// Decides for every job, and tells what would be written.
  void dry_run(const RunOptions& options, Results& results);

 private:
  struct Prospect;

  std::vector<Outcome> survey(const Group& chosen, const RunOptions& options, bool keeps_models,
                              std::vector<Prospect>& prospects);
  void choose(const Group& chosen, std::vector<Prospect>& prospects);

  std::span<Job> jobs_;
  std::filesystem::path output_;
  std::optional<std::uint64_t> budget_;
  std::vector<Group> animations_;
  std::vector<Group> kin_;
};

}  // namespace sunbake::pipeline
