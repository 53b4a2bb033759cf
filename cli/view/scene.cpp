#include "cli/view/scene.hpp"

#include <fmt/core.h>

#include "cli/view/scene_sections.hpp"

namespace sunbake::view {
namespace {

using runtime::Detail;
using runtime::Part;
using runtime::Viewpoint;

constexpr int newest_version = 1;

constexpr Choices<Part, 11> parts{{{"dome", Part::dome},
                                   {"nebula", Part::nebula},
                                   {"ice", Part::ice},
                                   {"stars", Part::stars},
                                   {"dust", Part::dust},
                                   {"sun", Part::sun},
                                   {"atmospheres", Part::atmospheres},
                                   {"planets", Part::planets},
                                   {"ground", Part::ground},
                                   {"flashes", Part::flashes},
                                   {"flares", Part::flares}}};
constexpr Choices<Detail, 3> details{
    {{"low", Detail::low}, {"medium", Detail::medium}, {"high", Detail::high}}};
constexpr Choices<Viewpoint, 4> viewpoints{{{"outside", Viewpoint::outside},
                                            {"cockpit", Viewpoint::cockpit},
                                            {"chase", Viewpoint::chase},
                                            {"launch_bay", Viewpoint::launch_bay}}};

// Whatever a key leaves out stays as it was in the one before.
Key read_key(const Fields& fields, const Key& before) {
  return {fields.number("tick", any_tick).value_or(0),
          read_point(fields, "position").value_or(before.position), read_aim(fields, before.aim),
          fields.boolean("cut").value_or(false)};
}

// The section's own values are the key at tick 0.
Path read_path(const Fields& section, const Key& defaults, const Fields::Keys& known) {
  Path path{{read_key(section, defaults)}};
  bool first = true;
  for (const Fields& fields : section.sections("path", max_keys, known)) {
    fields.require({"tick"});
    const Key key = read_key(fields, path.keys.back());
    if (std::exchange(first, false) && key.tick == 0) {
      path.keys.clear();
    } else if (key.tick <= path.keys.back().tick) {
      throw fields.error("tick", fmt::format("a path's ticks must rise, but {} follows {}",
                                             key.tick, path.keys.back().tick));
    }
    path.keys.push_back(key);
  }
  return path;
}

void read_camera(const Fields& root, Scene& scene) {
  const auto camera = root.section(
      "camera", {"position", "heading", "elevation", "roll", "fov", "viewpoint", "path"});
  if (!camera) return;
  scene.camera =
      read_path(*camera, {}, {"tick", "position", "heading", "elevation", "roll", "cut"});
  scene.viewpoint = camera->choice("viewpoint", viewpoints).value_or(scene.viewpoint);
  if (const auto degrees = camera->number("fov", {34, 94})) {
    scene.field_of_view = runtime::radians(*degrees);
  }
}

Aim aim_toward(runtime::Vec3 unit) {
  constexpr double degree = runtime::radians(1);
  return {std::atan2(unit.x, unit.z) / degree, std::asin(-unit.y) / degree};
}

void read_sun(const Fields& root, Scene& scene) {
  const Key usual{.aim = aim_toward(runtime::default_sun_direction())};
  scene.sun = {{usual}};
  const auto sun = root.section("sun", {"heading", "elevation", "roll", "planet_light", "path"});
  if (!sun) return;
  scene.sun = read_path(*sun, usual, {"tick", "heading", "elevation", "roll"});
  scene.planet_light = read_colour(*sun, "planet_light");
}

void read_nebula(const Fields& root, Scene& scene) {
  const auto nebula = root.section("nebula", {"number", "heading", "elevation", "roll"});
  if (!nebula) return;
  scene.nebula = nebula->integer("number", {0, runtime::nebula_count - 1}).value_or(0);
  scene.nebula_aim = read_aim(*nebula, scene.nebula_aim);
}

void read_landscape(const Fields& root, Scene& scene) {
  const auto fields = root.section("landscape", {"tiles", "tile_size", "origin", "tint", "sunlit"});
  if (!fields) return;
  runtime::Landscape& landscape = scene.landscape.emplace();
  if (const auto sides = fields->integers("tiles", 2, {1, runtime::Landscape::max_tiles})) {
    landscape.tiles = {(*sides)[0], (*sides)[1]};
  }
  landscape.sunlit = fields->boolean("sunlit").value_or(landscape.sunlit);
  landscape.tile_size = fields->number("tile_size", {1, 1e6}).value_or(landscape.tile_size);
  landscape.origin = read_point(*fields, "origin").value_or(landscape.origin);
  landscape.tint = read_colour(*fields, "tint").value_or(landscape.tint);
}

}  // namespace

std::optional<runtime::Vec3> read_point(const Fields& fields, std::string_view key) {
  const auto values = fields.numbers(key, 3, {-max_coordinate, max_coordinate});
  if (!values) return std::nullopt;
  return runtime::Vec3{(*values)[0], (*values)[1], (*values)[2]};
}

std::optional<runtime::Rgb> read_colour(const Fields& fields, std::string_view key) {
  const auto values = fields.numbers(key, 3, {0, 1});
  if (!values) return std::nullopt;
  const auto channel = [&](int index) { return static_cast<float>((*values)[index]); };
  return runtime::Rgb{channel(0), channel(1), channel(2)};
}

Aim read_aim(const Fields& fields, Aim aim) {
  return {fields.number("heading", any_angle).value_or(aim.heading),
          fields.number("elevation", any_angle).value_or(aim.elevation),
          fields.number("roll", any_angle).value_or(aim.roll)};
}

Scene read_scene(const std::filesystem::path& file) {
  const toml::table table = read_toml(file, newest_version);
  const Fields root(table, {"version", "tick", "hide", "detail", "camera", "sun", "nebula",
                            "landscape", "function", "planet_kind", "planet", "event"});
  Scene scene{.file = file};
  scene.tick = root.number("tick", any_tick).value_or(0);
  scene.detail = root.choice("detail", details).value_or(scene.detail);
  if (const toml::node* hidden = root.find("hide")) {
    for (const toml::node* name : one_or_many(*hidden)) {
      scene.parts.remove(as_choice(*name, "hide", parts));
    }
  }
  read_camera(root, scene);
  read_sun(root, scene);
  read_nebula(root, scene);
  read_landscape(root, scene);
  read_planets(root, scene);
  read_events(root, scene);
  return scene;
}

}  // namespace sunbake::view
