// An X server of the test's own, worked with real key and mouse events.
#pragma once

#include <csignal>

#include "runtime/viewer.hpp"

namespace sunbake::test {

/// Marks a skip when it cannot.
inline bool can_have_desktop() {
  if (run({"sh", "-c", "command -v Xvfb && command -v xdotool"}).status == 0) return true;
  skip("Xvfb and xdotool are not installed");
  return false;
}

class Desktop {
 public:
  explicit Desktop(const std::string& size = "640x480")
      : server_({"sh", "-c",
                 "exec Xvfb -displayfd 3 -screen 0 \"$1\"x24 -noreset -nolisten tcp 3>\"$0\"",
                 announced_, size}) {
    // Xvfb picks a free display, and writes its number when it is ready.
    REQUIRE(eventually([&] { return read_text(announced_).ends_with('\n'); }));
    display_ = ":" + std::to_string(std::stoi(read_text(announced_)));
  }
  ~Desktop() {
    server_.send(SIGTERM);  // which, unlike a kill, lets it remove its socket
    eventually([&] { return !std::filesystem::exists("/tmp/.X11-unix/X" + display_.substr(1)); });
  }
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;

  const std::string& display() const { return display_; }

  int xdotool(Arguments arguments) const {
    arguments.insert(arguments.begin(), {"env", "DISPLAY=" + display_, "xdotool"});
    return run(arguments).status;
  }

  bool title_becomes(const std::string& pattern) const {
    return eventually([&] { return xdotool({"search", "--name", pattern}) == 0; });
  }

 private:
  static std::filesystem::path empty_file(const std::filesystem::path& file) {
    write_text(file, "");
    return file;
  }

  TempDir dir_;
  std::filesystem::path announced_ = empty_file(dir_ / "display");
  Process server_;
  std::string display_;
};

}  // namespace sunbake::test
