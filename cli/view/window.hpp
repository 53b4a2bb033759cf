// An OpenGL 3.3 core context, in a window or with no display at all.
#pragma once

#include <memory>
#include <string>

#include "sunbake/image.hpp"

struct SDL_Window;

namespace sunbake::view {

/// Its context is current from construction on. Only one may exist at a time.
class Window {
 public:
  /// Both throw an Error that says what to install or do instead.
  static Window on_screen(Size size);
  static Window off_screen();

  /// In pixels, which on a dense display are more than the size that was asked for.
  Size size() const;
  void set_title(const std::string& title) const;
  void show_frame() const;
  SDL_Window* handle() const { return window_.get(); }

 private:
  struct Close {
    void operator()(SDL_Window* window) const;
    void operator()(void* context) const;
  };

  Window(Size size, bool visible);

  std::unique_ptr<SDL_Window, Close> window_;
  std::unique_ptr<void, Close> context_;
};

}  // namespace sunbake::view
