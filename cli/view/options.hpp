// What the command line asks of sunbake-view.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "cli/view/stage.hpp"

namespace sunbake::view {

inline constexpr int max_screen_side = 8192;
inline constexpr int max_frames = 100'000;

struct Options {
  // One of these three is shown.
  std::filesystem::path scene;
  std::optional<std::filesystem::path> flare;
  std::vector<std::filesystem::path> pictures;
  std::filesystem::path edited;  ///< For the editor, which may start from nothing.

  std::filesystem::path textures;  ///< May be empty, as may `sources`.
  std::filesystem::path sources;   ///< Of the bakes that are shown: a file or a folder.
  Showing showing;
  bool bake_alone = false;
  std::optional<runtime::Vec2> sun;  ///< As shares of the view's width and height.
  Size size{1280, 720};
  std::optional<double> tick;  ///< In place of the scene's.

  std::optional<std::filesystem::path> screenshot;
  std::optional<std::filesystem::path> frames;  ///< A folder.
  double frames_a_second = 30;
  std::optional<int> frame_count;  ///< In place of as many as reach the scene's last key or event.
  bool overwrite = false;          ///< Replace files that are not screenshots.

  bool shows_scene() const { return !flare && pictures.empty(); }
};

/// Tells the command line's files apart; with none, the scene is the demo. Throws Error if they do
/// not go together, or with the flags.
void assign_files(const std::vector<std::filesystem::path>& files, Options& options);

}  // namespace sunbake::view
