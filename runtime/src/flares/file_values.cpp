#include "flares/file_values.hpp"

#include <fmt/core.h>

#include <charconv>

namespace sunbake::runtime {
namespace {

using formats::number_within;

constexpr std::size_t max_points = 64;  // of a curve or a gradient

std::optional<Rgb> parse_hex(std::string_view text) {
  if (text.size() != 7 || text.front() != '#') return std::nullopt;
  unsigned bits = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data() + 1, end, bits, 16).ptr != end) return std::nullopt;
  const auto channel = [&](int shift) { return static_cast<float>(bits >> shift & 255) / 255; };
  return Rgb{channel(16), channel(8), channel(0)};
}

Rgb as_tint(const toml::node& node, std::string_view key) {
  if (const toml::array* list = node.as_array(); list != nullptr && list->size() == 3) {
    const auto channel = [&](std::size_t index) {
      return static_cast<float>(number_within((*list)[index], key, any_share));
    };
    return {channel(0), channel(1), channel(2)};
  }
  if (const auto colour = parse_hex(node.value_or(std::string_view()))) return *colour;
  throw error_at(node, fmt::format("{} expects a colour: [red, green, blue] from 0 to 1, or "
                                   "\"#RRGGBB\"",
                                   key));
}

const toml::array& as_points(const toml::node& node, std::string_view key,
                             std::string_view wanted) {
  const toml::array* list = node.as_array();
  if (list == nullptr || list->empty()) {
    throw error_at(node, fmt::format("{} expects {}", key, wanted));
  }
  if (list->size() > max_points) {
    throw error_at(
        node, fmt::format("{} has {} entries; the limit is {}", key, list->size(), max_points));
  }
  return *list;
}

// Rounded, so that 45 degrees gives exactly 1 with any C library.
double tangent_of(double degrees) {
  return std::round(std::tan(radians(degrees)) * 1e12) / 1e12;
}

}  // namespace

std::optional<Vec2> read_pair(const Fields& fields, std::string_view key, Range range) {
  if (const toml::node* node = fields.find(key); node != nullptr && !node->is_array()) {
    const double both = number_within(*node, key, range);
    return Vec2{both, both};
  }
  const auto values = fields.numbers(key, 2, range);
  return values ? std::optional(Vec2{(*values)[0], (*values)[1]}) : std::nullopt;
}

std::optional<double> read_angle(const Fields& fields, std::string_view key) {
  const auto degrees = fields.number(key, any_degrees);
  return degrees ? std::optional(radians(*degrees)) : std::nullopt;
}

std::optional<Rgb> read_tint(const Fields& fields, std::string_view key) {
  const toml::node* node = fields.find(key);
  return node != nullptr ? std::optional(as_tint(*node, key)) : std::nullopt;
}

std::optional<Gradient> read_gradient(const Fields& fields, std::string_view key) {
  const toml::node* node = fields.find(key);
  if (node == nullptr) return std::nullopt;
  Gradient gradient;
  for (const toml::node& colour : as_points(*node, key, "a list of colours")) {
    gradient.colours.push_back(as_tint(colour, fmt::format("each entry of {}", key)));
  }
  return gradient;
}

std::optional<Curve> read_curve(const Fields& fields, std::string_view key, Range x, Range y) {
  const toml::node* node = fields.find(key);
  if (node == nullptr) return std::nullopt;
  if (node->is_number()) return Curve{{{0, number_within(*node, key, y)}}};

  constexpr std::string_view wanted = "a number, or points such as [[0, 1], [1, 0]]";
  Curve curve;
  for (const toml::node& entry : as_points(*node, key, wanted)) {
    const toml::array* pair = entry.as_array();
    if (pair == nullptr || pair->size() != 2) {
      throw error_at(entry, fmt::format("{} expects {}", key, wanted));
    }
    const Vec2 point{number_within((*pair)[0], fmt::format("a first number in {}", key), x),
                     number_within((*pair)[1], fmt::format("a second number in {}", key), y)};
    if (!curve.points.empty() && point.x < curve.points.back().x) {
      throw error_at(entry,
                     fmt::format("the points of {} must be in rising order, but {} follows {}", key,
                                 point.x, curve.points.back().x));
    }
    curve.points.push_back(point);
  }
  return curve;
}

Fades read_fades(const Fields& fields, Range values, Fades fades) {
  if (auto curve = read_curve(fields, "by_angle", {0, 89}, values)) {
    for (Vec2& point : curve->points) point.x = tangent_of(point.x);
    fades.by_tangent = std::move(*curve);
  }
  fades.by_edge = read_curve(fields, "by_edge", {0, 100}, values).value_or(fades.by_edge);
  fades.by_visibility =
      read_curve(fields, "by_visibility", any_share, values).value_or(fades.by_visibility);
  return fades;
}

}  // namespace sunbake::runtime
