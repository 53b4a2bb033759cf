#include "cli/view/scene_show.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "cli/print/console.hpp"
#include "cli/view/capture.hpp"
#include "cli/view/shipped.hpp"

namespace sunbake::view {
namespace {

using runtime::Mode;
using runtime::Vec2;

std::string as_toml(const Key& camera, const Aim& sun) {
  const auto angles = [](const Aim& aim) {
    return fmt::format("heading = {:.2f}\nelevation = {:.2f}\nroll = {:.2f}\n", aim.heading,
                       aim.elevation, aim.roll);
  };
  return fmt::format("[camera]\nposition = [{:.0f}, {:.0f}, {:.0f}]\n{}\n[sun]\n{}\n",
                     camera.position.x, camera.position.y, camera.position.z, angles(camera.aim),
                     angles(sun));
}

Aim turned(const Aim& aim, Vec2 turn, double roll) {
  return {std::remainder(aim.heading + turn.x, 360),
          std::clamp(aim.elevation + turn.y, -90.0, 90.0), std::remainder(aim.roll + roll, 360)};
}

}  // namespace

SceneShow::SceneShow(const Options& options, Playback playback)
    : options_(options),
      playback_(std::move(playback)),
      stage_(open_textures(options.textures)),
      showing_(options.showing) {
  stage_.open(playback_.scene());
  go_to_start();
}

void SceneShow::advance(const Input& input, double seconds) {
  playback_.advance_to(playback_.tick() + (paused_ ? 0 : seconds * runtime::ticks_per_second));
  if (input.flight != runtime::Vec3{} || input.look != Vec2{} || input.roll != 0) {
    Key camera = playback_.camera();
    camera.aim = turned(camera.aim, input.look, input.roll);
    camera.position = camera.position + camera.aim.orientation() * input.flight;
    playback_.place_camera({.position = camera.position, .aim = camera.aim});
  }
  if (input.sun != Vec2{}) playback_.aim_sun(turned(playback_.sun(), input.sun, 0));
  showing_.divider = std::clamp(showing_.divider + input.divider, 0.0, 1.0);
}

void SceneShow::obey(Command command) {
  switch (command) {
    case Command::switch_mode:
      showing_.mode = showing_.mode == Mode::original ? Mode::enhanced : Mode::original;
      showing_.split = false;
      break;
    case Command::split:
      showing_.split = !showing_.split;
      break;
    case Command::next:
      playback_.show_nebula((nebula() + 1) % runtime::nebula_count);
      break;
    case Command::pause:
      paused_ = !paused_;
      break;
    case Command::restart:
      restart();
      break;
    case Command::print_view:
      cli::print_result(as_toml(playback_.camera(), playback_.sun()));
      break;
    default:
      break;
  }
}

std::vector<runtime::Reload> SceneShow::reload_changed() {
  return stage_.textures().reload_changed();
}

std::string SceneShow::status() const {
  const std::string_view mode = showing_.mode == Mode::original ? "original" : "enhanced";
  return fmt::format("{}, nebula {}{}", showing_.split ? "original | enhanced" : mode, nebula(),
                     paused_ ? ", paused" : "");
}

std::string SceneShow::clock() const {
  return fmt::format(", tick {:.0f}", playback_.tick());
}

std::optional<double> SceneShow::divider() const {
  return showing_.split ? std::optional(showing_.divider) : std::nullopt;
}

// A scene with a fault in it leaves the old one playing.
void SceneShow::restart() {
  Playback fresh = open_scene(options_.scene);
  stage_.open(fresh.scene());
  playback_ = std::move(fresh);
  go_to_start();
}

void SceneShow::go_to_start() {
  playback_.advance_to(options_.tick.value_or(playback_.scene().tick));
}

}  // namespace sunbake::view
