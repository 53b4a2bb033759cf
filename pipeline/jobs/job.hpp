// One source, and how to bake it.
#pragma once

#include <filesystem>
#include <optional>

#include "sunbake/archive.hpp"
#include "sunbake/pipeline/settings.hpp"

namespace sunbake::pipeline {

struct Job {
  std::filesystem::path source;
  /// Of its outputs: below the output folder, with no suffix or extension.
  std::filesystem::path name;
  Settings settings;
  std::optional<int> frame;        ///< Of an animation that is baked frame by frame.
  std::optional<Archive> archive;  ///< That the source lies in, held open to be listed only once.
  std::string clash;  ///< If another source would share an output: why neither is baked.
};

}  // namespace sunbake::pipeline
