// What the commands bake, check, build and scan do, as calls.
//
//   const Results results = bake({.inputs = {"art"}, .output = "baked"});
//
// They print nothing. Bad input, a failed write and a lack of memory come back in the Results, and
// one bad source stops no other. Every file is written whole or not at all, and a run that would
// replace one of its inputs, or a file that sunbake did not write, is refused before any work.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "sunbake/pipeline/results.hpp"
#include "sunbake/pipeline/settings.hpp"

namespace sunbake::pipeline {

struct Progress {
  std::filesystem::path source;  ///< The one that was started last.
  std::size_t finished = 0;
  std::size_t total = 0;
  double share_done = 0;  ///< Of the work, 0 to 1: an estimate, in which large sources count more.
};

/// How any call runs. None of it changes the baked bytes.
struct RunOptions {
  int threads = 0;  ///< 0 uses the caller's TBB arena, which by default has one for each core.

  /// Called as each source is started and as it is finished: from any thread, but one at a time.
  std::function<void(const Progress&)> on_progress;

  /// Called once if build() must wait for another build in this folder.
  std::function<void(const std::filesystem::path& folder)> on_wait;

  /// Cancels the run. Finished outputs stay, and the others keep the files that they had.
  std::stop_token stop;

  /// Where to write the results as JUnit XML, unless this is empty or the run is refused.
  std::filesystem::path junit;
};

struct BakeRequest {
  std::vector<std::filesystem::path> inputs;  ///< Pictures, ring files, folders and archives.
  /// A folder or an archive, in which subfolders are mirrored. An error leaves an archive as it
  /// was.
  std::filesystem::path output;
  Settings settings;
  /// The most bytes of video memory for all the outputs. Scales that are not exact are chosen to
  /// fit.
  std::optional<std::uint64_t> budget;
  bool dry_run = false;  ///< Give the plan, and write nothing.
};

/// Redraws each source, writes it in each format, and checks the texels as they are written.
Results bake(const BakeRequest& request, const RunOptions& options = {});

struct CheckRequest {
  std::filesystem::path source;  ///< A source, or a folder or an archive of them.
  std::filesystem::path baked;   ///< Its bake, or the folder or the archive of bakes.
  /// A bake's record stands in for those that have their defaults, and are not `stated`.
  Settings settings;
  /// If set, a bake fails unless this scale, with `settings`, gives its size.
  std::optional<int> scale;
  std::set<std::string, std::less<>> stated;  ///< Settings, as their flags are named: "tolerance".
};

/// Reads bakes back, and measures them against their sources.
Results check(const CheckRequest& request, const RunOptions& options = {});

struct BuildRequest {
  std::filesystem::path manifest = "sunbake.toml";  ///< Or the folder that holds sunbake.toml.
  std::filesystem::path output;                     ///< Unless empty, replaces the manifest's own.
  std::filesystem::path depfile;  ///< Unless empty, where to tell Make or Ninja what was read.
  /// Bake nothing, and write no depfile: fail the outputs that are missing or stale, and measure
  /// the rest.
  bool check_only = false;
  bool prune = false;                   ///< Delete the bakes that the manifest no longer names.
  bool overwrite = false;               ///< As Settings::overwrite, for every file of the build.
  std::optional<std::uint64_t> budget;  ///< As BakeRequest's. It replaces the manifest's own.
  bool dry_run = false;
};

/// Bakes those textures of a manifest that sunbake.lock does not show to be up to date.
Results build(const BuildRequest& request, const RunOptions& options = {});

struct ScanRequest {
  /// The folders that hold a game's data, or its archives. A later one overrides an earlier one.
  std::vector<std::filesystem::path> game;
  std::filesystem::path manifest = "sunbake.toml";  ///< To write.
  Settings settings;  ///< Only `engine`, `exclude` and `overwrite` count.
};

struct ScanResults : Results {
  std::size_t textures = 0;                    ///< That the game would load.
  std::vector<std::filesystem::path> effects;  ///< Those that the manifest names.
  std::size_t grids = 0;
  std::size_t animations = 0;
  std::filesystem::path output;  ///< Where the manifest has them baked.
};

/// Tells which of a game's textures are effects, and writes a manifest for them.
ScanResults scan(const ScanRequest& request, const RunOptions& options = {});

}  // namespace sunbake::pipeline
