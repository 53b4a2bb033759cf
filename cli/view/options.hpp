// What the command line asks of sunbake-view.
#pragma once

#include <filesystem>
#include <optional>

#include "cli/view/stage.hpp"

namespace sunbake::view {

inline constexpr int max_screen_side = 8192;
inline constexpr int max_frames = 100'000;

struct Options {
  std::filesystem::path scene;
  std::filesystem::path textures;
  Showing showing;
  Size size{1280, 720};
  std::optional<double> tick;  ///< In place of the scene's.

  std::optional<std::filesystem::path> screenshot;
  std::optional<std::filesystem::path> frames;  ///< A folder.
  double frames_a_second = 30;
  std::optional<int> frame_count;  ///< In place of as many as reach the scene's last key or event.
};

}  // namespace sunbake::view
