#include "cli/view/capture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "cli/print/console.hpp"
#include "cli/view/canvas.hpp"
#include "cli/view/pictures/picture_show.hpp"
#include "cli/view/shipped.hpp"
#include "cli/view/window.hpp"
#include "formats/platform/paths.hpp"
#include "pipeline/api/view.hpp"
#include "sunbake/write.hpp"
#include "text/errors.hpp"
#include "text/escape.hpp"

namespace sunbake::view {
namespace {

/// Frame 0 is the first that is saved.
struct FrameClock {
  double start;
  double frames_a_second;

  double tick(int frame) const {
    return start + frame * runtime::ticks_per_second / frames_a_second;
  }
  int frames_in(double ticks) const {
    return static_cast<int>(ticks * frames_a_second / runtime::ticks_per_second + 1e-6);
  }
};

bool starts_bombardment(const Event& event) {
  return event.action == Action::effect && event.number % 32 == runtime::effect::bombardment;
}

// Streaks and the glow look back two frames. Flashes begin all together, and take longer to part.
int run_up_frames(const Scene& scene, const FrameClock& clock) {
  constexpr double flashes_run_up = 20 * runtime::ticks_per_second;
  const int wanted =
      std::ranges::any_of(scene.events, starts_bombardment) ? clock.frames_in(flashes_run_up) : 2;
  return std::min(wanted, clock.frames_in(clock.start));
}

int frame_count(const Options& options, const Playback& playback, const FrameClock& clock) {
  if (options.screenshot) return 1;
  if (options.frame_count) return *options.frame_count;
  const int count = 1 + clock.frames_in(std::max(0.0, playback.last_tick() - clock.start));
  if (count > max_frames) {
    throw file_error(options.scene,
                     fmt::format("that would be {} frames, and the limit is {}; lower --fps "
                                 "or give a --count",
                                 count, max_frames));
  }
  return count;
}

std::filesystem::path frame_file(const Options& options, int frame) {
  if (options.screenshot) return *options.screenshot;
  return options.frames.value_or("") / fmt::format("frame-{:05}.png", frame);
}

void add_textures_below(const std::filesystem::path& folder,
                        std::vector<std::filesystem::path>& files) {
  std::error_code ignored;  // open_textures() tells what is wrong with the folder.
  for (const platform::FolderEntry& entry : platform::entries_of(folder, ignored)) {
    const std::filesystem::path path = folder / entry.name;
    if (entry.is_folder && !platform::is_link(path)) add_textures_below(path, files);
    if (path.extension() == ".ktx2") files.push_back(path);
  }
}

// The scene, its shaders, and any texture that it might draw.
std::vector<std::filesystem::path> inputs_of(const Options& options, const Scene& scene) {
  std::vector<std::filesystem::path> inputs{options.scene};
  for (const SceneFunction& function : scene.functions) inputs.push_back(function.file);
  if (!options.textures.empty()) add_textures_below(options.textures, inputs);
  return inputs;
}

void claim_frames(const Options& options, int count,
                  std::span<const std::filesystem::path> inputs) {
  std::vector<std::filesystem::path> files(count);
  for (int frame = 0; frame < count; ++frame) files[frame] = frame_file(options, frame);
  pipeline::claim_screenshots(files, options.screenshot ? "--screenshot" : "--frames", inputs,
                              options.overwrite);
}

void capture_pictures(const Options& options) {
  Gallery gallery(options);
  claim_frames(options, 1, gallery.files());
  const Window window = Window::off_screen();
  const Canvas canvas(options.size);
  PictureShow(options, gallery).draw(options.size);
  save_png(frame_file(options, 0), canvas.pixels());
}

void capture_scene(const Options& options) {
  Playback playback = open_scene(options.scene);
  const FrameClock clock{options.tick.value_or(playback.scene().tick), options.frames_a_second};
  const int count = frame_count(options, playback, clock);
  claim_frames(options, count, inputs_of(options, playback.scene()));

  const Window window = Window::off_screen();
  const Canvas canvas(options.size);
  Stage stage(open_textures(options.textures));
  stage.open(playback.scene());
  for (int frame = -run_up_frames(playback.scene(), clock); frame < 0; ++frame) {
    playback.advance_to(std::max(0.0, clock.tick(frame)));
    stage.skip(playback, options.size, options.showing);
  }

  for (int frame = 0; frame < count; ++frame) {
    playback.advance_to(clock.tick(frame));
    stage.draw(playback, options.size, options.showing);
    save_png(frame_file(options, frame), canvas.pixels());
  }
}

}  // namespace

void capture(const Options& options) {
  if (options.screenshot) check_screenshot_name(*options.screenshot);
  options.shows_scene() ? capture_scene(options) : capture_pictures(options);
}

void check_screenshot_name(const std::filesystem::path& file) {
  if (container_named(file.extension().string()) != Container::png) {
    throw file_error(file, "a screenshot is a PNG, so its name must end in .png");
  }
}

void save_png(const std::filesystem::path& file, const Grid<Rgba8>& pixels) {
  pipeline::write_screenshot(file, pixels);
  cli::print_result(printable(file.string()) + "\n");
}

Playback open_scene(const std::filesystem::path& file) {
  return Playback(read_scene(file), [file](std::string_view message) {
    cli::print_warning(fmt::format("{}: {}", file.string(), message));
  });
}

}  // namespace sunbake::view
