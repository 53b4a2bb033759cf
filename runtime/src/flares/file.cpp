// Reads a flare file.
#include <fmt/core.h>

#include "flares/file_repeats.hpp"
#include "flares/file_values.hpp"
#include "sunbake/read.hpp"
#include "text/case_fold.hpp"

namespace sunbake::runtime {
namespace {

constexpr int newest_version = 1;
constexpr Range any_distance{0, 1e30};
constexpr Range any_seconds{0, 60};

constexpr Choices<SizeUnit, 3> size_units{
    {{"screen", SizeUnit::screen}, {"pixels", SizeUnit::pixels}, {"source", SizeUnit::source}}};
constexpr Choices<FlareBlend, 3> blends{
    {{"add", FlareBlend::add}, {"screen", FlareBlend::screen}, {"over", FlareBlend::over}}};
constexpr Choices<FlareLayer, 2> layers{{{"lens", FlareLayer::lens}, {"scene", FlareLayer::scene}}};
constexpr Choices<bool, 2> from_light{{{"middle", false}, {"light", true}}};

void read_picture_keys(const Fields& fields, FlareElement& element) {
  fields.require({"texture"});
  // A bake has its source's name, so either file may be named.
  std::filesystem::path name = as_path(*fields.find("texture"), "texture");
  if (has_picture_extension(name)) name.replace_extension();
  if (lower_case(name.string()).ends_with(".rings.toml"))
    name.replace_extension().replace_extension();
  element.texture = name.generic_string();
  if (element.texture.empty()) throw fields.error("texture", "texture must name a picture");

  element.cell = fields.integer("cell", {0, 65'535});
  if (const auto sides = fields.integers("grid", 2, {1, max_source_side})) {
    element.grid = Size{(*sides)[0], (*sides)[1]};
    if (!element.cell) throw fields.error("grid", "a grid needs a cell, to say which one is drawn");
  }
  if (const auto values = fields.integers("rect", 4, {0, max_output_side})) {
    element.rect = Rect{(*values)[0], (*values)[1], {(*values)[2], (*values)[3]}};
    if (element.cell) throw fields.error("rect", "give a cell or a rect, not both");
    if (element.rect->size.area() == 0) {
      throw fields.error("rect", "rect is [x, y, width, height], and its sides cannot be 0");
    }
  }
}

void read_place(const Fields& fields, FlareElement& element) {
  element.place = fields.number("place", any_place).value_or(element.place);
  element.axis_angle = read_angle(fields, "axis_angle").value_or(0);
  element.travel = read_pair(fields, "travel", any_place).value_or(element.travel);
  element.across = fields.number("across", any_place).value_or(0);
  element.offset = read_pair(fields, "offset", any_place).value_or(Vec2{});
}

void read_shape(const Fields& fields, FlareElement& element) {
  element.size_unit = fields.choice("size_unit", size_units).value_or(element.size_unit);
  if (element.size_unit != SizeUnit::screen) fields.require({"size"});
  const Range sizes{0, element.size_unit == SizeUnit::pixels ? 100'000.0 : 100.0};
  element.size = read_pair(fields, "size", sizes).value_or(element.size);
  const toml::node* size = fields.find("size");
  element.keep_aspect =
      size == nullptr || !size->is_array() || element.size_unit == SizeUnit::source;
  element.rotation = read_angle(fields, "rotation").value_or(0);
  element.follow_axis = fields.boolean("follow_axis").value_or(false);

  if (const auto table = fields.section("distortion", {"stretch", "by_radius", "from"})) {
    table->require({"stretch"});
    element.distortion = {
        read_pair(*table, "stretch", any_factor).value_or(Vec2{1, 1}),
        read_curve(*table, "by_radius", {0, 100}, any_share).value_or(Curve::identity()),
        table->choice("from", from_light).value_or(false)};
  }
  if (const auto table = fields.section("cutoff", {"radius", "speed"})) {
    element.cutoff = {table->number("radius", {0, 100}).value_or(1),
                      table->number("speed", any_place).value_or(1)};
  }
}

void read_colour(const Fields& fields, FlareElement& element) {
  element.tint = read_tint(fields, "tint").value_or(element.tint) *
                 fields.number("intensity", any_factor).value_or(1);
  element.radial_tint = read_gradient(fields, "radial_tint").value_or(Gradient{});
  element.angular_tint = read_gradient(fields, "angular_tint").value_or(Gradient{});
  element.takes_light_colour = fields.boolean("light_colour").value_or(true);
  element.opacity = fields.number("opacity", any_share).value_or(1);
  element.blend = fields.choice("blend", blends).value_or(element.blend);
  element.layer = fields.choice("layer", layers).value_or(element.layer);
  element.fades = read_fades(fields, any_factor, element.fades);
  element.by_strength =
      read_curve(fields, "by_strength", any_share, any_factor).value_or(element.by_strength);
}

void read_elements(const Fields& root, Flare& flare) {
  const std::vector<Fields> tables = root.sections(
      "element", Flare::max_elements,
      {"texture",     "cell",         "grid",          "rect",        "enabled", "place",
       "axis_angle",  "travel",       "across",        "offset",      "size",    "size_unit",
       "rotation",    "follow_axis",  "distortion",    "cutoff",      "tint",    "intensity",
       "radial_tint", "angular_tint", "light_colour",  "opacity",     "blend",   "layer",
       "by_angle",    "by_edge",      "by_visibility", "by_strength", "repeat"});
  if (tables.empty()) throw root.error("element", "a flare needs at least one [[element]]");

  std::size_t total = 0;
  for (const Fields& fields : tables) {
    FlareElement element{.origin = place_of(fields.table())};
    read_picture_keys(fields, element);
    read_place(fields, element);
    read_shape(fields, element);
    read_colour(fields, element);
    const std::vector<FlareElement> copies = read_repeats(fields, element);
    total += copies.size();
    if (total > Flare::max_elements) {
      throw fields.error("repeat",
                         fmt::format("with its repeats the flare passes {} elements, which "
                                     "is the limit",
                                     Flare::max_elements));
    }
    if (fields.boolean("enabled").value_or(true)) {
      flare.elements.insert(flare.elements.end(), copies.begin(), copies.end());
    }
  }
}

Flare flare_of(const toml::table& table) {
  const Fields root(table, {"version", "fade_in", "fade_out", "off_screen", "size_by_distance",
                            "strength", "element"});
  Flare flare;
  flare.fade_in = root.number("fade_in", any_seconds).value_or(flare.fade_in);
  flare.fade_out = root.number("fade_out", any_seconds).value_or(flare.fade_out);
  flare.off_screen = root.boolean("off_screen").value_or(false);
  flare.size_by_distance =
      read_curve(root, "size_by_distance", any_distance, any_factor).value_or(Curve{});
  if (const auto strength =
          root.section("strength", {"by_angle", "by_edge", "by_visibility", "by_distance"})) {
    flare.strength = read_fades(*strength, any_share, {});
    flare.strength_by_distance =
        read_curve(*strength, "by_distance", any_distance, any_share).value_or(Curve{});
  }
  read_elements(root, flare);
  return flare;
}

}  // namespace

Flare read_flare(const std::filesystem::path& file) {
  return flare_of(read_toml(file, newest_version));
}

Flare parse_flare(std::string_view text, const std::filesystem::path& name) {
  return flare_of(parse_toml(text, name, newest_version));
}

}  // namespace sunbake::runtime
