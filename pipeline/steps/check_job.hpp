// Reading baked files back and measuring them against their source.
#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "pipeline/jobs/job.hpp"
#include "pipeline/records/bake_record.hpp"
#include "sunbake/pipeline/results.hpp"

namespace sunbake::pipeline {

/// As in CheckRequest.
struct CheckRules {
  SettingNames stated;
  std::optional<int> scale;
};

struct CheckedBake {
  Source source;  ///< Upside down, if the texture is.
  Texture texture;
  Image drawn_back;
  Image own_texels;  ///< As LoadedSource has it.
};

/// Measures the file into `outcome`. Gives nothing if its header shows it to be no bake of this
/// source, and throws if either cannot be read.
std::optional<CheckedBake> check_file(const Job& job, const std::filesystem::path& file,
                                      const CheckRules& rules, Outcome& outcome);

/// Measures each file into `outcome`. One that cannot be read sets its error, and stops no other.
void check_job(const Job& job, std::span<const std::filesystem::path> bakes,
               const CheckRules& rules, Outcome& outcome);

}  // namespace sunbake::pipeline
