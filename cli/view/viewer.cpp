#include "cli/view/viewer.hpp"

#include <epoxy/gl.h>
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>

#include "cli/print/console.hpp"
#include "cli/view/canvas.hpp"
#include "cli/view/capture.hpp"
#include "cli/view/controls.hpp"
#include "cli/view/overlay.hpp"
#include "cli/view/pictures/picture_show.hpp"
#include "cli/view/scene_show.hpp"
#include "cli/view/window.hpp"
#include "formats/platform/paths.hpp"
#include "text/escape.hpp"

namespace sunbake::view {
namespace {

using namespace std::chrono_literals;
using runtime::Rgb;
using Clock = std::chrono::steady_clock;

constexpr auto reload_interval = 250ms;
constexpr auto notice_time = 5s;
constexpr auto shortest_frame = 4ms;   // where the driver does not wait for the display
constexpr double longest_step = 0.25;  // seconds; after a stall, the scene does not leap

std::filesystem::path unused_screenshot_name() {
  for (int number = 1;; ++number) {
    std::filesystem::path name = fmt::format("sunbake-view-{:03}.png", number);
    if (platform::kind_of(name) == platform::Kind::missing) return name;
  }
}

class Viewer {
 public:
  Viewer(const Window& window, Show& show) : window_(window), show_(show) {
    show_.draw(window_.size());
  }

  void run() {
    for (Clock::time_point last = Clock::now(); !quit_;) {
      std::this_thread::sleep_until(last + shortest_frame);
      const Clock::time_point now = Clock::now();
      const double seconds =
          std::min(std::chrono::duration<double>(now - last).count(), longest_step);
      last = now;

      const Input input = controls_.poll(seconds);
      show_.advance(input, seconds);
      for (const Command command : input.commands) showing_errors([&] { obey(command); });
      if (now >= next_reload_) reload();
      draw();
    }
  }

 private:
  void obey(Command command) {
    if (command == Command::quit) quit_ = true;
    if (command == Command::screenshot) screenshot_wanted_ = true;
    if (command == Command::help) text_shown_ = !text_shown_;
    show_.obey(command);
  }

  void reload() {
    next_reload_ = Clock::now() + reload_interval;
    for (const auto& [name, error] : show_.reload_changed()) {
      const std::string text = error ? *error + "; keeping the old one" : "reloaded " + name;
      error ? cli::print_warning(text) : cli::print_note(text);
      notify(text);
    }
  }

  void draw() {
    const Size screen = window_.size();
    glClear(GL_COLOR_BUFFER_BIT);
    showing_errors([&] {
      show_.draw(screen);
      if (!std::exchange(screenshot_wanted_, false)) return;
      const std::filesystem::path file = unused_screenshot_name();
      save_png(file, read_pixels(screen));
      notify("saved " + file.string());
    });
    glDisable(GL_SCISSOR_TEST);
    glViewport(0, 0, screen.width, screen.height);
    renderer_.draw(overlay(screen).list(), runtime::Layer::overlay);
    window_.set_title(
        fmt::format("{} - {} - sunbake-view", printable(show_.name()), show_.status()));
    window_.show_frame();
  }

  Overlay overlay(Size screen) const {
    constexpr Rgb bright{1, 0.9F, 0.6F};
    constexpr Rgb plain = Rgb::grey(0.85);
    Overlay overlay(screen);
    const double line = overlay.line_height();
    if (const auto divider = show_.divider()) {
      overlay.box({std::round(*divider * screen.width), 0}, {1, 1.0 * screen.height}, plain);
    }
    if (Clock::now() < notice_until_) {
      overlay.text({line, screen.height - 3 * line}, notice_, bright);
    }
    if (!text_shown_) return overlay;

    overlay.text({line, line}, show_.status() + show_.clock(), bright);
    double column = 0;
    for (const KeyHelp& row : show_.keys()) column = std::max(column, overlay.text_width(row.keys));
    double y = 2 * line;
    for (const auto& [keys, effect] : show_.keys()) {
      y += line;
      overlay.text({line, y}, keys, bright);
      overlay.text({2 * line + column, y}, effect, plain);
    }
    return overlay;
  }

  template <typename Work>
  void showing_errors(Work work) {
    try {
      work();
    } catch (const Error& error) {
      // A missing texture fails in every frame, and needs saying only once.
      if (notice_ != error.what() || Clock::now() > notice_until_) cli::print_error(error.what());
      notify(error.what());
    }
  }

  void notify(std::string text) {
    notice_ = std::move(text);
    notice_until_ = Clock::now() + notice_time;
  }

  const Window& window_;
  Show& show_;
  runtime::Textures no_textures_;
  runtime::Renderer renderer_{no_textures_};  ///< For the text.
  Controls controls_;
  std::string notice_;
  Clock::time_point notice_until_;
  Clock::time_point next_reload_;
  bool text_shown_ = true;
  bool screenshot_wanted_ = false;
  bool quit_ = false;
};

}  // namespace

// The files are read first, so that a fault in one opens no window.
void run_viewer(const Options& options) {
  if (options.shows_scene()) {
    Playback playback = open_scene(options.scene);
    const Window window = Window::on_screen(options.size);
    SceneShow show(options, std::move(playback));
    Viewer(window, show).run();
  } else {
    Gallery gallery(options);
    const Window window = Window::on_screen(options.size);
    PictureShow show(options, gallery);
    Viewer(window, show).run();
  }
}

}  // namespace sunbake::view
