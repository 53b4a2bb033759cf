// Screenshots and frame sequences. They need no display, and are the same on every run.
#pragma once

#include "cli/view/options.hpp"

namespace sunbake::view {

/// Writes `options.screenshot` or `options.frames`, and prints each file's name.
void capture(const Options& options);

/// Throws Error unless it is a PNG's.
void check_screenshot_name(const std::filesystem::path& file);

/// Whole or not at all.
void save_png(const std::filesystem::path& file, const Grid<Rgba8>& pixels);

/// Reads the scene. Requests that its world ignores become warnings.
Playback open_scene(const std::filesystem::path& file);

}  // namespace sunbake::view
