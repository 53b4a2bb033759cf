// The pictures that a game would load: of several with one name, the one that it comes to last.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "sunbake/archive.hpp"
#include "sunbake/pipeline/results.hpp"

namespace sunbake::pipeline {

struct GameFile {
  std::filesystem::path root;  ///< The archive or the folder that the game finds it in.
  std::filesystem::path name;  ///< From there.

  std::filesystem::path path() const { return root / name; }
};

struct GameFiles {
  std::vector<GameFile> pictures;  ///< By their roots, in the order that the game loads those.
  std::vector<std::filesystem::path> archives;  ///< In that order.
  std::vector<Archive> open;
  std::vector<Warning> warnings;
};

/// Within a folder, PAKs come first, then the other archives by name, and loose files last.
/// sunbake's own packs and bakes are passed over. Throws Error for a place that holds no files.
GameFiles list_game(std::span<const std::filesystem::path> places);

/// A name for a pack that such a game would load after all of these, whether it orders them by
/// their lower case or their upper.
std::filesystem::path name_after(std::span<const std::filesystem::path> archives);

}  // namespace sunbake::pipeline
