#include "pipeline/rings/ring_values.hpp"

#include <fmt/core.h>

#include <charconv>
#include <numbers>

#include "formats/toml/fields.hpp"
#include "text/figures.hpp"

namespace sunbake::pipeline {
namespace {

constexpr double max_radius = 100'000;  // texels
constexpr int max_centre_distance = 4;  // picture sides
constexpr double max_stretch = 64;

float number_within(const toml::node& node, std::string_view key, double low, double high) {
  return static_cast<float>(formats::number_within(node, key, {low, high}));
}

/// A key in its British or its American spelling.
const toml::node* either(const toml::table& table, std::string_view key, std::string_view other) {
  if (table.contains(key) && table.contains(other))
    throw error_at(*table.get(other), fmt::format("give {} or {}, not both", key, other));
  return table.get(table.contains(key) ? key : other);
}

int read_sides(const toml::node& node) {
  const int sides = as_integer(node, "sides");
  if (sides != 0 && (sides < 3 || sides > max_polygon_sides)) {
    throw error_at(node, fmt::format("sides must be 0 for a circle, or from 3 to {}, not {}",
                                     max_polygon_sides, sides));
  }
  return sides;
}

/// "#rrggbb" or "#rrggbbaa" as three or four numbers; anything else as none.
std::vector<float> hex_channels(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  if (text.size() != 6 && text.size() != 8) return {};
  std::vector<float> channels;
  for (; !text.empty(); text.remove_prefix(2)) {
    std::uint8_t byte = 0;
    if (std::from_chars(text.data(), text.data() + 2, byte, 16).ptr != text.data() + 2) return {};
    channels.push_back(byte);
  }
  return channels;
}

std::vector<float> read_channels(const toml::node& node, std::string_view key) {
  if (node.is_string()) return hex_channels(as_string(node, key));
  std::vector<float> channels;
  for (const toml::node* part : one_or_many(node))
    channels.push_back(number_within(*part, key, -max_typed_value, max_typed_value));
  return channels;
}

TypedStop read_stop(const toml::table& table, AlphaMode alpha) {
  expect_keys(table, {"radius", "colour", "color", "inside", "outside"});
  const float radius = number_within(required(table, "radius", "12.5"), "radius", 0, max_radius);
  const auto colour_at = [&](std::string_view key) {
    return read_colour(required(table, key, "[255, 128, 0]"), key, alpha);
  };
  const toml::node* colour = either(table, "colour", "color");
  if (!table.contains("inside") && !table.contains("outside"))
    return {radius, colour_at(table.contains("color") ? "color" : "colour")};
  if (colour != nullptr)
    throw error_at(table, "a stop has either \"colour\", or \"inside\" and \"outside\", not both");
  return {radius, colour_at("inside"), colour_at("outside")};
}

}  // namespace

Keys with_shape_keys(Keys keys) {
  keys.insert(keys.end(), {"centre", "center", "sides", "rounding", "stretch", "angle"});
  return keys;
}

Keys with_rings_keys(Keys keys) {
  keys.insert(keys.end(), {"stops", "tint", "saturation", "brightness", "zoom", "rotate"});
  return with_shape_keys(std::move(keys));
}

const toml::node& required(const toml::table& table, std::string_view key,
                           std::string_view example) {
  if (const toml::node* node = table.get(key)) return *node;
  throw error_at(table, fmt::format("{0} is missing; write it as {0} = {1}", key, example));
}

float number_or(float fallback, const toml::table& table, std::string_view key, double low,
                double high) {
  const toml::node* node = table.get(key);
  return node != nullptr ? number_within(*node, key, low, high) : fallback;
}

Size read_size(const toml::node& node) {
  const auto sides = one_or_many(node);
  if (sides.empty() || sides.size() > 2)
    throw error_at(node, "size must be [width, height], or one number for both");
  const Size size{as_integer(*sides.front(), "size"), as_integer(*sides.back(), "size")};
  if (std::min(size.width, size.height) < 1 ||
      std::max(size.width, size.height) > max_source_side) {
    throw error_at(node, fmt::format("size is {}; the limit is 1 to {} texels a side",
                                     size_text(size), max_source_side));
  }
  return size;
}

Rect read_rect(const toml::node& node, std::string_view key) {
  const auto numbers = one_or_many(node);
  if (numbers.size() != 4)
    throw error_at(node, fmt::format("{} must be [x, y, width, height]", key));
  const auto number = [&](int i) { return as_integer(*numbers[i], key); };
  return {number(0), number(1), {number(2), number(3)}};
}

Rgba read_colour(const toml::node& node, std::string_view key, AlphaMode alpha) {
  const std::vector<float> channels = read_channels(node, key);
  if (channels.size() != 3 && channels.size() != 4) {
    throw error_at(
        node,
        fmt::format("{} must be [red, green, blue] from 0 to 255, or \"#rrggbb\"; alpha may follow",
                    key));
  }
  Rgba typed = Rgba::all(full_scale);
  std::ranges::copy(channels, typed.channels.begin());
  if (alpha == AlphaMode::opaque && typed[alpha_channel] != full_scale) {
    throw error_at(
        node, fmt::format(
                  "{} has alpha; to use it, add alpha = \"straight\" at the top of the file", key));
  }
  return typed;
}

Shape read_shape(const toml::table& table, Size size, const Shape& usual) {
  Shape shape{.centre_x = usual.centre_x, .centre_y = usual.centre_y};
  if (const toml::node* centre = either(table, "centre", "center")) {
    const auto parts = one_or_many(*centre);
    if (parts.size() != 2) throw error_at(*centre, "centre must be [x, y]");
    const int margin = max_centre_distance * std::max(size.width, size.height);
    shape.centre_x = number_within(*parts[0], "centre", -margin, size.width + margin);
    shape.centre_y = number_within(*parts[1], "centre", -margin, size.height + margin);
  }
  if (const toml::node* sides = table.get("sides")) shape.sides = read_sides(*sides);
  shape.rounding = number_or(0, table, "rounding", 0, 1);
  shape.stretch = number_or(1, table, "stretch", 1, max_stretch);
  shape.angle = number_or(0, table, "angle", -360, 360) * (std::numbers::pi_v<float> / 180);
  return shape;
}

std::vector<TypedStop> read_stops(const toml::node& node, AlphaMode alpha) {
  const auto tables = one_or_many(node);
  if (tables.size() > max_ring_file_stops) {
    throw error_at(node, fmt::format("there are {} stops; the limit is {}", tables.size(),
                                     max_ring_file_stops));
  }
  std::vector<TypedStop> stops;
  for (const toml::node* table : tables) {
    const TypedStop stop = read_stop(as_table(*table, "stops"), alpha);
    if (!stops.empty() && stop.radius == stops.back().radius) {
      throw error_at(*table, fmt::format("two stops have radius {}; for a hard edge, give one stop "
                                         "\"inside\" and \"outside\" colours",
                                         stop.radius));
    }
    if (!stops.empty() && stop.radius < stops.back().radius) {
      throw error_at(*table, fmt::format("radius {} comes after {}; stops must go outward",
                                         stop.radius, stops.back().radius));
    }
    stops.push_back(stop);
  }
  return stops;
}

Adjustment read_adjustment(const toml::table& table) {
  Adjustment adjustment{.saturation = number_or(1, table, "saturation", 0, 4),
                        .brightness = number_or(1, table, "brightness", 0, 1000),
                        .zoom = number_or(1, table, "zoom", 1.0 / max_zoom, max_zoom),
                        .rotate = number_or(0, table, "rotate", -360, 360)};
  if (const toml::node* node = table.get("tint")) {
    adjustment.tint = read_colour(*node, "tint", AlphaMode::straight);
    if (adjustment.tint[alpha_channel] != full_scale)
      throw error_at(*node, "a tint has no alpha; brightness makes the picture fainter");
  }
  return adjustment;
}

RayPattern read_rays(const toml::table& table) {
  const formats::Fields fields(table, {"count", "width", "length", "jitter", "seed"});
  required(table, "count", "8");
  RayPattern rays;
  rays.count = fields.integer("count", {1, max_rays}).value_or(rays.count);
  rays.width = number_or(rays.width, table, "width", 0.01, max_ray_width);
  if (table.contains("length")) rays.length = number_or(0, table, "length", 0, max_radius);
  rays.jitter = number_or(0, table, "jitter", 0, 1);
  rays.seed = fields.integer("seed", {0, 1e9}).value_or(0);
  return rays;
}

void read_offset(const toml::table& table, Drawing& drawing) {
  expect_keys(table, {"amount", "fade"});
  const toml::node& amount = required(table, "amount", "[0.1, 0.1, 0.1]");
  const auto parts = one_or_many(amount);
  if (parts.size() != 3 && parts.size() != 4)
    throw error_at(amount, "amount must be [red, green, blue]; alpha may follow");
  const toml::node& fade = required(table, "fade", "2");
  drawing.offset_fade = number_within(fade, "fade", 0.0001, max_typed_value);
  const double most = as_number(fade, "fade");  // more would push values past black
  for (int c = 0; c < std::ssize(parts); ++c)
    drawing.offset[c] = number_within(*parts[c], "amount", -most, most);
}

}  // namespace sunbake::pipeline
