// Deciding the settings that depend on what a source holds.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "pipeline/records/bake_record.hpp"
#include "pipeline/sources/load.hpp"
#include "pipeline/steps/target.hpp"

namespace sunbake::pipeline {

/// The outputs that are drawn from one reading of a source. There are two readings if, say, an EXR
/// is to hold linear light and a PNG beside it stored values.
struct Plan {
  std::vector<Target> targets;
  LoadedSource loaded;
  AnalysisOptions analysis;
  BakeRecord record;
  PixelFormat source_pixel = PixelFormat::rgba8;

  /// The scales that were open to it, which are one unless the scale is `auto`.
  int least_scale = 1;
  int most_scale = 1;
  std::optional<Analysis> found;  ///< If choosing among them has found the model already.
  ScaleGains gains{};             ///< Of that model.
  /// The bake would take its source's place in a game, and look no different.
  bool is_unchanged = false;
};

/// The source's model, with its light restored at the plan's scale.
Analysis take_analysis(Plan& plan);

/// Reads the source once, and calls `use` for each reading: first for that of the first format.
/// Throws as read_source() does, and for outputs that the source cannot have.
void for_each_plan(const Job& job, const std::filesystem::path& folder,
                   const std::function<void(Plan)>& use);

/// Whether a bake with `--format same --scale auto` would be left out of a pack.
bool would_look_the_same(Job job);

}  // namespace sunbake::pipeline
