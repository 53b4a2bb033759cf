// The values of a ring file's keys. Every Error is "FILE:LINE: cause".
#pragma once

#include <string_view>
#include <vector>

#include "formats/toml/toml_file.hpp"
#include "pipeline/api/ring_document.hpp"

namespace sunbake::pipeline {

inline constexpr double max_typed_value = 65504.0 * full_scale;  // the largest half float

using Keys = std::vector<std::string_view>;

/// `keys`, and those of a shape; or those, its stops and an Adjustment.
Keys with_shape_keys(Keys keys);
Keys with_rings_keys(Keys keys);

/// The Error shows `example` as its value.
const toml::node& required(const toml::table& table, std::string_view key,
                           std::string_view example);
float number_or(float fallback, const toml::table& table, std::string_view key, double low,
                double high);

Size read_size(const toml::node& node);
Rect read_rect(const toml::node& node, std::string_view key);
Rgba read_colour(const toml::node& node, std::string_view key, AlphaMode alpha);

/// In a picture of `size`. The centre is that of `usual`, unless the table has its own.
Shape read_shape(const toml::table& table, Size size, const Shape& usual);
std::vector<TypedStop> read_stops(const toml::node& node, AlphaMode alpha);
Adjustment read_adjustment(const toml::table& table);
RayPattern read_rays(const toml::table& table);
void read_offset(const toml::table& table, Drawing& drawing);

}  // namespace sunbake::pipeline
