// Reads a scene's surface functions, its rows of the planet table, and its planets.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "cli/view/scene_sections.hpp"
#include "sunbake/files.hpp"

namespace sunbake::view {
namespace {

namespace type = runtime::object_type;

// These are also the names of their textures.
constexpr Choices<int, 6> named_types{{{"neptune", type::neptune},
                                       {"uranus", type::uranus},
                                       {"saturn", type::saturn},
                                       {"titan", type::titan},
                                       {"jupiter", type::jupiter},
                                       {"venus", type::venus}}};

std::optional<int> read_type(const Fields& fields, std::string_view key) {
  const toml::node* node = fields.find(key);
  if (node != nullptr && node->is_string()) return as_choice(*node, key, named_types);
  const std::optional<int> number = fields.integer(key, {0, 0xFFFF});
  if (number && (*number == type::sun_marker || *number == type::nebula_marker)) {
    throw fields.error(key, "that type is a marker's: use [sun] or [nebula]");
  }
  return number;
}

std::string read_glsl(const Fields& fields, const std::filesystem::path& file) {
  try {
    const Bytes bytes = read_file(file, max_glsl_size);
    std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    return std::string(text);
  } catch (const Error& error) {
    throw fields.error("file", error.what());
  }
}

SceneFunction read_function(const Fields& fields, const std::filesystem::path& folder) {
  fields.require({"name", "file"});
  const std::filesystem::path file = folder / as_path(*fields.find("file"), "file");
  return {file, {fields.text("name").value_or(""), read_glsl(fields, file)}};
}

void read_atmosphere(const Fields& fields, runtime::PlanetKind& kind) {
  if (const toml::node* ring = fields.find("ring_colour")) {
    const bool removed = ring->is_boolean() && !ring->value_or(true);
    kind.ring_colour = removed ? std::nullopt : read_colour(fields, "ring_colour");
  }
  if (const auto edges = fields.numbers("edges", 2, {0, 100})) {
    kind.inner_edge = edges->front();
    kind.outer_edge = edges->back();
    if (kind.inner_edge >= kind.outer_edge) {
      throw fields.error("edges", "edges are the inner, then a larger outer");
    }
  }
  kind.shell = fields.text("shell").value_or(kind.shell);
  kind.haze = fields.text("haze").value_or(kind.haze);
  if (const auto values = fields.numbers("parameters", 4, {-max_coordinate, max_coordinate})) {
    std::ranges::transform(*values, kind.parameters.begin(),
                           [](double value) { return static_cast<float>(value); });
  }
}

// Edits the type's row, so that a scene states only what it changes.
void read_kind(const Fields& fields, runtime::PlanetTable& table) {
  fields.require({"type"});
  const int number = read_type(fields, "type").value_or(0);
  const runtime::PlanetKind* row = table.find(number);
  runtime::PlanetKind kind = row != nullptr ? *row : runtime::PlanetKind{.type = number};
  const auto read_radians = [&](std::string_view key, double& angle) {
    if (const auto degrees = fields.number(key, any_angle)) angle = runtime::radians(*degrees);
  };
  read_radians("spin", kind.spin);
  read_radians("tilt", kind.tilt);
  read_radians("tilt_heading", kind.tilt_heading);
  read_atmosphere(fields, kind);
  try {
    table.set(kind);
  } catch (const Error& error) {
    throw fields.error("type", error.what());
  }
}

std::string read_texture_name(const Fields& fields, int game_type) {
  if (const toml::node* node = fields.find("texture")) {
    std::filesystem::path name = as_path(*node, "texture");
    if (name.extension() == ".ktx2") name.replace_extension();
    return name.string();
  }
  for (const auto& [name, number] : named_types) {
    if (game_type == number || game_type == number + type::low_detail) return std::string(name);
  }
  throw fields.error("texture",
                     "this type has no texture of its own: give the planet a \"texture\"");
}

runtime::Object read_planet(const Fields& fields, const runtime::PlanetTable& table) {
  fields.require({"type", "position", "radius"});
  constexpr Range any_length{1, max_coordinate};
  runtime::Object planet{.type = read_type(fields, "type").value_or(0),
                         .base_type = read_type(fields, "base_type"),
                         .position = read_point(fields, "position").value_or(runtime::Vec3{}),
                         .orientation = read_aim(fields, {}).orientation(),
                         .disabled = fields.boolean("disabled").value_or(false),
                         .radius = fields.number("radius", any_length).value_or(1),
                         .reach = fields.number("reach", any_length)};
  if (!table.is_planet(planet.type, planet.base_type)) {
    throw fields.error("type", fmt::format("type {:#x} is not a planet's: give it a base_type, or "
                                           "a [[planet_kind]]",
                                           planet.type));
  }
  planet.texture = read_texture_name(fields, planet.base_type.value_or(planet.type));
  return planet;
}

}  // namespace

void read_planets(const Fields& root, Scene& scene) {
  for (const Fields& fields : root.sections("function", max_functions, {"name", "file"})) {
    scene.functions.push_back(read_function(fields, scene.file.parent_path()));
  }
  for (const Fields& fields : root.sections("planet_kind", runtime::PlanetTable::max_rows,
                                            {"type", "spin", "tilt", "tilt_heading", "ring_colour",
                                             "edges", "shell", "haze", "parameters"})) {
    read_kind(fields, scene.planet_table);
  }

  std::set<std::string> names{std::string(sun_marker), std::string(nebula_marker)};
  for (const Fields& fields :
       root.sections("planet", max_planets,
                     {"name", "type", "base_type", "texture", "position", "radius", "reach",
                      "heading", "elevation", "roll", "disabled"})) {
    const std::string name = fields.text("name").value_or("");
    if (!name.empty() && !names.insert(name).second) {
      throw fields.error("name", fmt::format("the name \"{}\" is taken", name));
    }
    scene.planets.push_back({name, read_planet(fields, scene.planet_table)});
  }
}

}  // namespace sunbake::view
