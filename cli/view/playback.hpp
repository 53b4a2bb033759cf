// Plays a scene: fills a World from it, and runs its script and its paths as the ticks pass.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "cli/view/scene.hpp"

namespace sunbake::view {

class Playback {
 public:
  using Log = std::function<void(std::string_view)>;

  /// At tick 0, with that tick's events done. `log` hears of each request that the world ignores.
  explicit Playback(Scene scene, Log log = {});

  /// Only forward.
  void advance_to(double tick);

  /// The view at the present tick. It is a cut if the last advance passed one.
  runtime::Frame frame(Size screen) const;

  /// Each takes over from the scene's path.
  void place_camera(const Key& place) { scene_.camera = {{place}}; }
  void aim_sun(const Aim& aim);

  /// At once, by the script's update command.
  void show_nebula(int nebula);

  Key camera() const { return scene_.camera.at(tick_); }
  Aim sun() const { return scene_.sun.at(tick_).aim; }
  double tick() const { return tick_; }
  /// Of the last key or event.
  double last_tick() const;
  const Scene& scene() const { return scene_; }
  const runtime::World& world() const { return world_; }

 private:
  void start_mission();
  void run(const Event& event);
  void move_sun_marker();
  runtime::ObjectId named(std::string_view name) const { return objects_.find(name)->second; }

  Scene scene_;
  runtime::World world_;
  std::map<std::string, runtime::ObjectId, std::less<>> objects_;
  std::size_t next_event_ = 0;
  double tick_ = 0;
  double mission_start_ = 0;
  double jumping_until_ = 0;
  bool cut_ = false;
};

}  // namespace sunbake::view
