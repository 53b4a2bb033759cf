// The program `sunbake-view`.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <new>

#include "cli/print/console.hpp"
#include "cli/view/capture.hpp"
#include "cli/view/controls.hpp"
#include "cli/view/edit/editor.hpp"
#include "cli/view/viewer.hpp"
#include "cli/wildcards.hpp"
#include "formats/platform/launch.hpp"
#include "formats/platform/signals.hpp"
#include "pipeline/api/workers.hpp"
#include "sunbake/pipeline/results.hpp"
#include "text/errors.hpp"

namespace sunbake::view {
namespace {

Size parse_size(const std::string& text) {
  const auto side = [&](std::string_view digits) {
    int value = 0;
    const char* const last = digits.data() + digits.size();
    const auto [end, problem] = std::from_chars(digits.data(), last, value);
    if (problem != std::errc{} || end != last || value < 1 || value > max_screen_side) {
      throw Error(fmt::format("--size is WxH, each from 1 to {}, such as 1920x1080; not \"{}\"",
                              max_screen_side, text));
    }
    return value;
  };
  const std::string_view whole = text;
  const std::size_t times = whole.find_first_of("xX");
  return {side(whole.substr(0, times)),
          side(times == std::string_view::npos ? "" : whole.substr(times + 1))};
}

runtime::Vec2 parse_place(const std::string& text) {
  const auto share = [&](const std::string& digits) {
    double value = 0;
    const bool fine = CLI::detail::lexical_cast(digits, value) && value >= -1 && value <= 2;
    if (!fine) {
      throw Error(
          fmt::format("--sun is X,Y, each from -1 to 2, such as 0.4,0.3; not \"{}\"", text));
    }
    return value;
  };
  const std::size_t comma = text.find(',');
  return {share(text.substr(0, comma)),
          share(comma == std::string::npos ? "" : text.substr(comma + 1))};
}

// CLI::Range lets "nan" through.
CLI::Validator between(double least, double most) {
  const auto check = [=](const std::string& text) {
    double value = 0;
    const bool fine = CLI::detail::lexical_cast(text, value) && value >= least && value <= most;
    return fine ? "" : fmt::format("must be from {} to {}, not {}", least, most, text);
  };
  return {check, ""};
}

std::string key_list(std::string_view title, std::span<const KeyHelp> rows) {
  std::string text = fmt::format("{}:\n", title);
  for (const auto& [keys, effect] : rows) text += fmt::format("  {:<28}{}\n", keys, effect);
  return text + "\n";
}

std::string footer() {
  return key_list("In the window, with pictures or a flare file", picture_keys) +
         key_list("With a scene", scene_keys) +
         "A picture, a bake or a flare file that is saved again is reloaded at once.\n\n"
         "Examples:\n"
         "  sunbake-view art/sun.tga art/ghost.png\n"
         "  sunbake-view baked/sun.ktx2 --source art\n"
         "  sunbake-view --edit art/sun.tga\n"
         "  sunbake-view art/lens.flare.toml\n"
         "  sunbake-view sun.toml --textures baked --split\n"
         "  sunbake-view sun.toml --textures baked --screenshot sun.png --size 1920x1080\n\n"
         "Exit status: 0 fine; 2 bad usage, bad input or a failed write.";
}

void declare(CLI::App& app, Options& options, std::vector<std::filesystem::path>& files) {
  app.set_version_flag("--version", fmt::format("sunbake-view {}", version()));
  app.footer(footer());
  app.add_option("FILE", files,
                 "Pictures or folders, a flare file or a scene; with none, a demo sky")
      ->type_name("");
  app.add_option("--textures", options.textures, "The bakes for a scene or a flare file")
      ->type_name("DIR");
  app.add_option("--source", options.sources, "The source of a bake, or a folder of sources")
      ->type_name("PATH");
  auto* original = app.add_flag_callback(
      "--original", [&] { options.showing.mode = runtime::Mode::original; },
      "Draw as the games did, with the small sprites");
  auto* split =
      app.add_flag("--split", options.showing.split, "Original on the left, enhanced on the right")
          ->excludes(original);
  app.add_flag("--baked", options.bake_alone, "Show the bake alone, not beside its source")
      ->excludes(original, split);
  app.add_option_function<std::string>(
         "--sun", [&](const std::string& text) { options.sun = parse_place(text); },
         "Where a picture's sun stands, from 0,0 at the top left to 1,1")
      ->type_name("X,Y");
  app.add_option_function<std::string>(
         "--size", [&](const std::string& text) { options.size = parse_size(text); },
         "In pixels; 1280x720 by default")
      ->type_name("WxH");
  app.add_option("--tick", options.tick, "Start here, not at the scene's tick; 100 a second")
      ->check(between(0, max_tick))
      ->type_name("N");

  auto* screenshot =
      app.add_option("--screenshot", options.screenshot, "Save one picture; needs no display")
          ->type_name("FILE.png");
  auto* frames = app.add_option("--frames", options.frames,
                                "Save DIR/frame-00000.png and on; needs no display")
                     ->type_name("DIR")
                     ->excludes(screenshot);
  app.add_option("--fps", options.frames_a_second,
                 "Frames a second, which sets the streaks' length; 30 by default")
      ->check(between(1, 240))
      ->type_name("N");
  app.add_option("--count", options.frame_count,
                 "How many frames; by default, up to the last key or event")
      ->check(between(1, max_frames))
      ->type_name("N")
      ->needs(frames);
  app.add_flag("--overwrite", options.overwrite, "Replace files that are not screenshots");
  CLI::Option* edit = app.add_flag("--edit")->description(
      "Edit a picture, a ring file or a flare file; with none, a new flare");
  for (const char* other : {"--textures", "--source", "--original", "--split", "--baked", "--sun",
                            "--tick", "--frames", "--fps"})
    edit->excludes(other);
}

pipeline::Status run(const std::vector<std::string>& arguments) {
  Options options;
  std::vector<std::filesystem::path> files;
  CLI::App app("Shows any picture as a sun with ghosts, beside its bake, or flies through a sky.",
               "sunbake-view");
  app.allow_windows_style_options(false);
  declare(app, options, files);
  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::Success& request) {
    app.exit(request);
    return pipeline::Status::fine;
  } catch (const CLI::ParseError& error) {
    throw Error(fmt::format("{}; see sunbake-view --help", error.what()));
  }
  files = cli::with_wildcards_expanded(files);
  if (app.count("--edit") > 0) {
    if (files.size() > 1) throw Error("--edit takes one file");
    if (!files.empty()) options.edited = files.front();
    run_editor(options);
    return pipeline::Status::fine;
  }
  assign_files(files, options);
  options.screenshot || options.frames ? capture(options) : run_viewer(options);
  return pipeline::Status::fine;
}

}  // namespace
}  // namespace sunbake::view

int main(int argc, char** argv) {
  using namespace sunbake;
  platform::handle_signals();
  const pipeline::JoinedWorkers workers;
  const std::vector<std::string> arguments = platform::arguments_of(argc, argv);
  try {
    return static_cast<int>(view::run(arguments));
  } catch (const std::bad_alloc&) {
    cli::print_error("out of memory; try a smaller --size, or textures baked at a smaller --scale");
  } catch (...) {
    for (const std::string& line : exception_lines()) cli::print_error(line);
  }
  // A script, which gives flags, must not be kept waiting.
  const auto is_flag = [](const std::string& word) { return word.starts_with('-'); };
  if (std::ranges::none_of(arguments, is_flag)) cli::hold_console_open();
  return static_cast<int>(pipeline::Status::error);
}
