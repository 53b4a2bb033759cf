// Dear ImGui, in an SDL window.
#pragma once

#include <array>
#include <filesystem>
#include <optional>

#include "cli/view/window.hpp"

namespace sunbake::view {

/// What the user has asked of the window itself, since the last frame.
struct Requests {
  bool quit = false;
  std::optional<std::filesystem::path> dropped;
  int key = 0;  ///< An SDL_Keycode that was pressed.
  bool control = false;
  bool shift = false;
};

/// Only one may exist at a time.
class Gui {
 public:
  /// With `off_screen`, it is laid out for that size, and waits for nothing.
  Gui(const Window& window, std::optional<Size> off_screen);
  ~Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;

  /// Sleeps while nothing happens.
  Requests start_frame();
  /// Draws the controls over what the bound framebuffer holds.
  static void end_frame();

 private:
  Requests take_events();

  std::optional<Size> off_screen_;
  int quiet_frames_ = 0;  ///< Since the last event.
  bool is_settling_ = true;
  std::array<float, 2> mouse_{-1, -1};
  std::array<bool, 3> buttons_{};
  int modifiers_ = 0;
};

}  // namespace sunbake::view
