// What a scene file holds. docs/runtime/scenes.md describes the format.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/view/path.hpp"
#include "sunbake/runtime/backdrop.hpp"

namespace sunbake::view {

inline constexpr double max_tick = 360'000;  // an hour
inline constexpr double max_coordinate = 1e9;
inline constexpr std::size_t max_planets = 1024;
inline constexpr std::size_t max_functions = 64;
inline constexpr std::size_t max_keys = 10'000;  ///< In each path.
inline constexpr std::size_t max_events = 10'000;
inline constexpr std::size_t max_glsl_size = 256 << 10;

// The names by which events reach the two markers that every scene has.
inline constexpr std::string_view sun_marker = "sun";
inline constexpr std::string_view nebula_marker = "nebula";

struct ScenePlanet {
  std::string name;  ///< May be empty.
  runtime::Object object;
};

struct SceneFunction {
  std::filesystem::path file;
  runtime::SurfaceFunction function;
};

enum class Action { effect, nebula, disable, enable, destroy, jump, update, start_mission };

struct Event {
  double tick = 0;
  Action action = Action::update;
  int number = 0;       ///< Of the effect or the nebula.
  bool on = true;       ///< For an effect.
  std::string object;   ///< To disable, enable or destroy.
  double duration = 0;  ///< The ticks for which a jump shortens the dust's streaks.
};

struct Scene {
  std::filesystem::path file;
  double tick = 0;  ///< Where the window, a screenshot or a sequence starts.
  runtime::Parts parts = runtime::Parts::all();
  runtime::Detail detail = runtime::Detail::high;

  Path camera;
  runtime::Viewpoint viewpoint = runtime::Viewpoint::outside;
  std::optional<double> field_of_view;  ///< In radians.

  Path sun;
  std::optional<runtime::Rgb> planet_light;
  int nebula = 0;
  Aim nebula_aim{.heading = -90};

  runtime::PlanetTable planet_table;
  std::vector<SceneFunction> functions;
  std::vector<ScenePlanet> planets;
  std::optional<runtime::Landscape> landscape;
  std::vector<Event> events;  ///< In order of tick.
};

/// Throws an Error that gives the file and the line.
Scene read_scene(const std::filesystem::path& file);

}  // namespace sunbake::view
