// One source, and how to bake it.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "sunbake/archive.hpp"
#include "sunbake/pipeline/settings.hpp"

namespace sunbake::pipeline {

/// What was decided for a job together with others, before any is baked.
struct Choice {
  int scale = 1;
  bool has_rings = true;      ///< False if another frame has none.
  bool is_uncut = false;      ///< The frames do not agree on their cells.
  bool is_unchanged = false;  ///< As Plan::is_unchanged, of all the frames.
  std::optional<Analysis>
      found;  ///< The model that it was decided by, if there was room to keep it.
};

struct Job {
  std::filesystem::path source;
  /// Of its outputs: below the output folder, with no suffix or extension.
  std::filesystem::path name;
  Settings settings;
  std::optional<int> frame;        ///< Of an animation that is baked frame by frame.
  std::optional<Archive> archive;  ///< That the source lies in, held open to be listed only once.
  std::string clash;  ///< If another source would share an output: why neither is baked.
  /// Of a sprite's frame: `name` as it would be with no engine, and as each engine has it.
  std::vector<std::filesystem::path> other_names;
  std::filesystem::path stem;  ///< Of a frame: `name`, before the frame was added to it.
  std::string kin;             ///< For `build`: the hash of all else that its scale depends on.
  std::shared_ptr<Choice> choice;
};

}  // namespace sunbake::pipeline
