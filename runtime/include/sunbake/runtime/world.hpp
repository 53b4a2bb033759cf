// The state of the scene, which a mission's script changes and any number of cameras look at.
// Its rules are StarLancer's, as the OpenReliant project established them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sunbake/runtime/landscape.hpp"
#include "sunbake/runtime/lights.hpp"
#include "sunbake/runtime/planets.hpp"

namespace sunbake::runtime {

inline constexpr double ticks_per_second = 100;
inline constexpr int nebula_count = 7;

namespace effect {
inline constexpr int ice_field = 0;
inline constexpr int bombardment = 2;
}  // namespace effect

/// A planet, a marker, or anything else that a script may disable.
struct Object {
  int type = 0;
  std::optional<int> base_type;  ///< For a mod's type: the game's type that it stands in for.
  Vec3 position;
  Mat3 orientation;
  bool disabled = false;  ///< Takes no part: it is not drawn, and as a marker it places nothing.

  double radius = 1;            ///< Of a planet's sphere.
  std::optional<double> reach;  ///< To its mesh's farthest vertex, if not `radius`: sizes the ring.
  std::string texture;          ///< Equirectangular. Leave it empty to draw the body yourself.
};

/// Never reused, so one that outlives its object or its mission names nothing.
enum class ObjectId : std::uint64_t {};

/// The live entry of a planet that spins, leans or has an atmosphere.
struct LivePlanet {
  ObjectId id{};
  PlanetKind kind;  ///< Its row, as that was when the planet was created.
  std::shared_ptr<const SurfaceFunction> shell;
  std::shared_ptr<const SurfaceFunction> haze;
  double turn = 0;  ///< About its own Y axis, from 0 to a whole turn.
};

/// What the markers place.
struct Sky {
  Vec3 sun = default_sun_direction() * 1000;  ///< Toward the sun; the flares stand at its depth.
  Vec3 sun_sprites = sun;                     ///< Their offset from the eye.
  Mat3 dome;
  Mat3 wide_nebula = rotation_y(radians(-90));
  Mat3 narrow_nebula = wide_nebula;  ///< Nebula 5 has a patch to itself.
};

/// What is in force, and what waits for the next jump or update.
struct Environment {
  std::uint32_t effects_on = 0;  ///< A bit for each effect.
  std::uint32_t effects_asked = 0;
  int nebula_shown = 0;
  int nebula_requested = 0;

  bool has(int effect) const { return (effects_on >> (effect & 31) & 1) != 0; }
};

class World {
 public:
  static constexpr std::size_t max_live_planets = 64;

  World();

  PlanetTable planet_table;  ///< A change reaches the planets created after it.
  Lights lights = default_lights();
  std::optional<Landscape> landscape;
  std::function<void(std::string_view)> log;  ///< Hears of each request that is ignored.

  /// Registers a function, or replaces its namesake, for the planets created from now on.
  void add_surface_function(SurfaceFunction function);

  /// Ends any mission, then turns the effects off and sets the clock to 0. The nebula stays.
  void start_mission();
  /// Removes every object.
  void end_mission();
  /// Sets the mission's clock, and spins the planets by the time that has passed.
  void advance_to(double tick);

  ObjectId create(Object object);
  void destroy(ObjectId id);
  /// Null once the object is gone. The pointer lasts as long as the object.
  Object* find(ObjectId id);

  /// The ice field waits for the next jump or update. The bombardment changes at once, and cancels
  /// any effect that was waiting. Numbers are taken modulo 32, and others only reach the log.
  void set_effect(int effect, bool on);
  /// Waits for the next jump or update.
  void request_nebula(int nebula);
  void set_disabled_at_next_jump(ObjectId id, bool disabled);

  /// Carries out all that is waiting.
  void jump();
  /// Aims the sun, the dome, the lights and the nebula by the markers; later ones override earlier.
  /// With no sun marker the flares vanish, as they do in the game.
  void place_markers();
  /// The script's update command: `jump`, then `place_markers`.
  void update();

  double now() const { return now_; }
  int missions_started() const { return missions_started_; }
  const Sky& sky() const { return sky_; }
  const Environment& environment() const { return environment_; }
  /// In order of creation.
  const std::map<ObjectId, Object>& objects() const { return objects_; }
  std::span<const LivePlanet> live_planets() const { return live_planets_; }

  /// Null for an object with no live entry.
  const LivePlanet* live_entry(ObjectId id) const;
  /// The object's own orientation, with a planet's lean and spin. The object must exist.
  Mat3 drawn_orientation(ObjectId id) const;

 private:
  std::shared_ptr<const SurfaceFunction> surface_function(const std::string& name) const;
  void add_live_entry(ObjectId id, const PlanetKind& kind);
  void switch_nebula();
  void aim_lights(LightKind kind, Vec3 direction);
  void report(const std::string& message) const;

  double now_ = 0;
  int missions_started_ = 0;
  std::uint64_t objects_created_ = 0;
  Sky sky_;
  Environment environment_;
  std::map<ObjectId, Object> objects_;
  std::map<ObjectId, bool> disabled_at_next_jump_;
  std::vector<LivePlanet> live_planets_;
  std::map<std::string, std::shared_ptr<const SurfaceFunction>> surface_functions_;
};

}  // namespace sunbake::runtime
