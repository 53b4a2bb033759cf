// Running the real sunbake-view.
#pragma once

#include "cli/support/project.hpp"
#include "runtime/fixtures.hpp"

namespace sunbake::test {

inline std::string scene_file(const std::string& name) {
  return source_dir() / "testdata/scenes" / (name + ".toml");
}

/// The command for a scene, on this X display or on none.
inline Arguments viewer_with(const std::string& scene, const Arguments& more,
                             const std::filesystem::path& textures = baked_dir(),
                             const std::string& display = "") {
  const std::string known_leaks = source_dir() / "tests/runtime/leaks.supp";
  Arguments all{"env", "--unset=WAYLAND_DISPLAY", "--unset=XDG_RUNTIME_DIR",
                "--unset=SDL_VIDEODRIVER"};
  all.push_back("DISPLAY=" + display);
  all.push_back("LSAN_OPTIONS=suppressions='" + known_leaks + "'");
  all.insert(all.end(), {binary_dir() / "bin/sunbake-view", scene, "--textures", textures});
  all.insert(all.end(), more.begin(), more.end());
  return all;
}

}  // namespace sunbake::test
