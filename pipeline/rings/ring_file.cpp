#include "pipeline/rings/ring_file.hpp"

#include <fmt/core.h>

#include <charconv>
#include <iterator>
#include <numbers>
#include <set>
#include <utility>

#include "formats/toml/toml_file.hpp"
#include "pipeline/api/options.hpp"
#include "pipeline/api/ring_terms.hpp"
#include "pipeline/rings/detail_picture.hpp"
#include "pipeline/sources/spelling.hpp"
#include "sunbake/read.hpp"
#include "text/case_fold.hpp"
#include "text/figures.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

constexpr double max_radius = 100'000;  // texels
constexpr int max_centre_distance = 4;  // picture sides
constexpr double max_stretch = 64;
constexpr double max_value = 65504.0 * full_scale;  // the largest half float

const toml::node& required(const toml::table& table, std::string_view key,
                           std::string_view example) {
  if (const toml::node* node = table.get(key)) return *node;
  throw error_at(table, fmt::format("{0} is missing; write it as {0} = {1}", key, example));
}

float number_within(const toml::node& node, std::string_view key, double low, double high) {
  const double number = as_number(node, key);
  if (number < low || number > high) {
    throw error_at(node, fmt::format("{} must be from {} to {}, not {}", key, low, high, number));
  }
  return static_cast<float>(number);
}

float number_or(float fallback, const toml::table& table, std::string_view key, double low,
                double high) {
  const toml::node* node = table.get(key);
  return node != nullptr ? number_within(*node, key, low, high) : fallback;
}

template <typename Choice>
Choice read_choice(const toml::node& node, std::string_view key,
                   std::initializer_list<Choice> choices) {
  const std::string word = as_string(node, key);
  std::string names;
  for (const Choice choice : choices) {
    if (lower_case(word) == name_of(choice)) return choice;
    names += fmt::format("{}\"{}\"", names.empty() ? "" : " or ", name_of(choice));
  }
  throw error_at(node, fmt::format("{} must be {}, not \"{}\"", key, names, word));
}

template <typename Choice>
Choice choice_or_first(const toml::table& table, std::string_view key,
                       std::initializer_list<Choice> choices) {
  const toml::node* node = table.get(key);
  return node != nullptr ? read_choice(*node, key, choices) : *choices.begin();
}

Wrapping read_wrap(const toml::node& node) {
  const auto axes = one_or_many(node);
  if (axes.empty() || axes.size() > 2)
    throw error_at(node, "wrap must be [across, down], or one word for both");
  const auto wraps = {Wrap::clamp, Wrap::repeat, Wrap::mirror};
  return {read_choice(*axes.front(), "wrap", wraps), read_choice(*axes.back(), "wrap", wraps)};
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

int read_sides(const toml::node& node) {
  const int sides = as_integer(node, "sides");
  if (sides != 0 && (sides < 3 || sides > max_polygon_sides)) {
    throw error_at(node, fmt::format("sides must be 0 for a circle, or from 3 to {}, not {}",
                                     max_polygon_sides, sides));
  }
  return sides;
}

Shape read_shape(const toml::table& table, Size size) {
  Shape shape{.centre_x = size.width / 2.0F, .centre_y = size.height / 2.0F};
  if (const toml::node* centre = table.get("centre")) {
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
    channels.push_back(number_within(*part, key, -max_value, max_value));
  return channels;
}

Rgba read_colour(const toml::node& node, std::string_view key, const Model& model) {
  const std::vector<float> channels = read_channels(node, key);
  if (channels.size() != 3 && channels.size() != 4) {
    throw error_at(
        node,
        fmt::format("{} must be [red, green, blue] from 0 to 255, or \"#rrggbb\"; alpha may follow",
                    key));
  }
  Rgba typed = Rgba::all(full_scale);
  std::ranges::copy(channels, typed.channels.begin());
  if (model.alpha == AlphaMode::opaque && typed[alpha_channel] != full_scale) {
    throw error_at(
        node, fmt::format(
                  "{} has alpha; to use it, add alpha = \"straight\" at the top of the file", key));
  }
  return light_of(typed, model.alpha, model.colour_space);
}

/// Appends a stop, or the two that make a hard edge.
void read_stop(const toml::table& stop, Model& model) {
  expect_keys(stop, {"radius", "colour", "inside", "outside"});
  const float radius = number_within(required(stop, "radius", "12.5"), "radius", 0, max_radius);
  if (!model.profile.empty() && radius <= model.profile.back().radius) {
    throw error_at(stop, radius == model.profile.back().radius
                             ? fmt::format("two stops have radius {}; for a hard edge, give one "
                                           "stop \"inside\" and \"outside\" colours",
                                           radius)
                             : fmt::format("radius {} comes after {}; stops must go outward",
                                           radius, model.profile.back().radius));
  }
  const auto append = [&](std::string_view key) {
    model.profile.push_back(
        {radius, read_colour(required(stop, key, "[255, 128, 0]"), key, model)});
  };
  if (!stop.contains("inside") && !stop.contains("outside")) return append("colour");
  if (stop.contains("colour"))
    throw error_at(stop, "a stop has either \"colour\", or \"inside\" and \"outside\", not both");
  append("inside");
  append("outside");
}

void read_stops(const toml::node& node, Model& model) {
  const auto stops = one_or_many(node);
  if (stops.size() > max_ring_file_stops) {
    throw error_at(node, fmt::format("there are {} stops; the limit is {}", stops.size(),
                                     max_ring_file_stops));
  }
  for (const toml::node* stop : stops) read_stop(as_table(*stop, "stops"), model);
}

LightOffset read_offset(const toml::table& table) {
  expect_keys(table, {"amount", "fade"});
  const toml::node& amount = required(table, "amount", "[0.1, 0.1, 0.1]");
  const auto parts = one_or_many(amount);
  if (parts.size() != 3 && parts.size() != 4)
    throw error_at(amount, "amount must be [red, green, blue]; alpha may follow");
  LightOffset offset;
  const toml::node& fade = required(table, "fade", "2");
  offset.fade = number_within(fade, "fade", 0.0001, max_value) / full_scale;
  const double most = as_number(fade, "fade");  // more would push values past black
  for (int c = 0; c < std::ssize(parts); ++c) {
    offset.amount[c] = number_within(*parts[c], "amount", -most, most) / full_scale;
  }
  return offset;
}

fs::path picture_path(const toml::node& name, const fs::path& file) {
  return file.parent_path() / Respeller().respell(file.parent_path(), as_path(name, "picture"));
}

void expect_detail_size(Size found, Size size) {
  for (const int factor : {1, 2, 4}) {
    if (found == Size{size.width * factor, size.height * factor}) return;
  }
  throw Error(fmt::format("the picture is {}; it must be 1, 2 or 4 times \"size\", which is {}",
                          size_text(found), size_text(size)));
}

void read_frame(const toml::table& table, Model& model) {
  const Border border =
      choice_or_first(table, "border", {Border::drawn, Border::black, Border::clear});
  model.black_border = border != Border::drawn;
  model.clear_border = border == Border::clear;
  if (const toml::node* node = table.get("thin-border"))
    model.thin_border = as_boolean(*node, "thin-border");
  if (const toml::node* node = table.get("ground"))
    model.ground = clip(read_colour(*node, "ground", model), model);
  if (const toml::node* node = table.get("wrap")) model.wrap = read_wrap(*node);
}

bool lies_within(const Rect& part, Size size) {
  return std::min(part.x, part.y) >= 0 && std::min(part.size.width, part.size.height) > 0 &&
         part.size.width <= size.width - part.x && part.size.height <= size.height - part.y;
}

void take_place(const toml::node& at, const Rect& cell, Grid<std::uint8_t>& taken) {
  if (!lies_within(cell, taken.size())) {
    throw error_at(at, fmt::format("the cell of {} leaves the sheet, which is {}", rect_text(cell),
                                   size_text(taken.size())));
  }
  for (int y = cell.y; y < cell.bottom(); ++y) {
    for (std::uint8_t& texel : taken.row(y).subspan(cell.x, cell.size.width)) {
      if (std::exchange(texel, 1) != 0)
        throw error_at(at, fmt::format("the cell of {} overlaps an earlier one", rect_text(cell)));
    }
  }
}

Rect read_part(const toml::node& node, Size picture) {
  const auto numbers = one_or_many(node);
  if (numbers.size() != 4) throw error_at(node, "part must be [x, y, width, height]");
  const auto number = [&](int i) { return as_integer(*numbers[i], "part"); };
  const Rect part{number(0), number(1), {number(2), number(3)}};
  if (!lies_within(part, picture)) {
    throw error_at(
        node, fmt::format("part must lie within the picture, which is {}", size_text(picture)));
  }
  return part;
}

/// Reads a ring file's tables. A sheet's cells may share a picture, which is then decoded once.
class ModelReader {
 public:
  explicit ModelReader(fs::path file) : file_(std::move(file)) {}

  Model read_whole(const toml::table& table) {
    expect_keys(table, with_drawing_keys({"version", "alpha", "colorspace", "cell"}));
    Model model;
    model.alpha = choice_or_first(
        table, "alpha",
        {AlphaMode::opaque, AlphaMode::straight, AlphaMode::premultiplied, AlphaMode::separate});
    model.colour_space =
        choice_or_first(table, "colorspace", {ColourSpace::stored, ColourSpace::srgb});
    read_drawing(table, model);
    if (const toml::node* node = table.get("cell")) read_cells(*node, model);
    return model;
  }

 private:
  static std::vector<std::string_view> with_drawing_keys(std::vector<std::string_view> keys) {
    keys.insert(keys.end(), {"size", "border", "thin-border", "ground", "wrap", "ceiling", "centre",
                             "sides", "rounding", "stretch", "angle", "stops", "detail", "offset"});
    return keys;
  }

  void read_drawing(const toml::table& table, Model& model) {
    model.size = read_size(required(table, "size", "[64, 64]"));
    model.ceiling = number_or(full_scale, table, "ceiling", full_scale, max_value) / full_scale;
    model.shape = read_shape(table, model.size);
    read_frame(table, model);
    if (const toml::node* node = table.get("stops")) read_stops(*node, model);
    if (const toml::node* node = table.get("offset"))
      model.offset = read_offset(as_table(*node, "offset"));
    if (const toml::node* node = table.get("detail")) {
      model.detail = read_detail(as_table(*node, "detail"), model);
    } else if (!table.contains("cell")) {
      required(table, "stops",
               "[{ radius = 0, colour = \"#ffffff\" }, { radius = 30, colour = \"#000000\" }]");
    }
  }

  void read_cells(const toml::node& cells, Model& sheet) {
    Grid<std::uint8_t> taken(sheet.size);
    for (const toml::node* node : one_or_many(cells)) {
      const toml::table& table = as_table(*node, "cell");
      expect_keys(table, with_drawing_keys({"at"}));
      const toml::node& at = required(table, "at", "[32, 0]");
      const auto place = one_or_many(at);
      if (place.size() != 2) throw error_at(at, "at must be [x, y]");
      Cell cell{as_integer(*place[0], "at"),
                as_integer(*place[1], "at"),
                {.alpha = sheet.alpha, .colour_space = sheet.colour_space}};
      read_drawing(table, cell.model);
      take_place(at, cell.rect(), taken);
      sheet.cells.push_back(std::move(cell));
    }
  }

  Image read_detail(const toml::table& table, const Model& model) {
    expect_keys(table, {"picture", "part", "strength"});
    const toml::node& name = required(table, "picture", "\"sun.detail.png\"");
    const float white = number_or(full_scale, table, "strength", 0, max_value) / full_scale;
    const Picture& picture = picture_named(name);
    const toml::node* node = table.get("part");
    const Rect part =
        node != nullptr ? read_part(*node, picture.image.size()) : Rect{0, 0, picture.image.size()};
    try {
      expect_detail_size(part.size, model.size);
      return decode_detail(picture, part, model.alpha, white);
    } catch (const Error& error) {
      throw error_at(name, error.what());
    }
  }

  const Picture& picture_named(const toml::node& name) {
    const fs::path typed = as_path(name, "picture");
    try {
      if (typed != last_name_ || last_.image.empty())
        last_ = read_picture(picture_path(name, file_));
    } catch (const Error& error) {
      throw error_at(name, error.what());
    }
    last_name_ = typed;
    return last_;
  }

  fs::path file_;
  fs::path last_name_;
  Picture last_;
};

}  // namespace

Model read_ring_file(const fs::path& file) {
  return ModelReader(file).read_whole(read_toml(file, ring_file_version));
}

std::vector<fs::path> ring_file_pictures(const fs::path& file) {
  const toml::table table = read_toml(file, ring_file_version);
  std::vector<const toml::node*> drawings{&table};
  if (const toml::node* cells = table.get("cell"))
    std::ranges::copy(one_or_many(*cells), std::back_inserter(drawings));

  std::set<fs::path> typed;
  std::vector<fs::path> pictures;
  for (const toml::node* drawing : drawings) {
    const toml::node* name = toml::node_view(drawing)["detail"]["picture"].node();
    if (name != nullptr && typed.insert(as_path(*name, "picture")).second)
      pictures.push_back(picture_path(*name, file));
  }
  return pictures;
}

}  // namespace sunbake::pipeline
