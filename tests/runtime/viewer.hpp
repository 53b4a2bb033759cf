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
  Arguments all{"env",
                "-u",
                "WAYLAND_DISPLAY",
                "-u",
                "SDL_VIDEODRIVER",
                "-u",
                "XDG_RUNTIME_DIR",
                "DISPLAY=" + display,
                binary_dir() / "bin/sunbake-view",
                scene,
                "--textures",
                textures};
  all.insert(all.end(), more.begin(), more.end());
  return all;
}

}  // namespace sunbake::test
