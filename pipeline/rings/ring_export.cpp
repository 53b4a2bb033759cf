#include "pipeline/rings/ring_export.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>
#include <sstream>

#include "formats/toml/toml_file.hpp"
#include "pipeline/api/options.hpp"
#include "pipeline/api/ring_terms.hpp"
#include "pipeline/records/record.hpp"
#include "pipeline/rings/detail_picture.hpp"
#include "pipeline/rings/ring_file.hpp"
#include "pipeline/rings/short_profile.hpp"
#include "pipeline/sources/names.hpp"
#include "text/escape.hpp"
#include "text/figures.hpp"

namespace sunbake::pipeline {
namespace {

constexpr int distance_decimals = 3;

std::string setting(std::string_view key, std::string_view value, std::string_view comment) {
  return fmt::format("{:<27} # {}\n", fmt::format("{} = {}", key, value), comment);
}

/// Values under 20 get `faint_decimals`: they cover most of a glow, so hold much of its light.
std::string list_of(Rgba values, AlphaMode alpha, int decimals, int faint_decimals) {
  std::string text;
  for (int c = 0; c < channel_count(alpha); ++c) {
    text += (c == 0 ? "[" : ", ") +
            decimal(values[c], std::abs(values[c]) < 20 ? faint_decimals : decimals);
  }
  return text + "]";
}

std::string colour_text(Rgba light, const Model& model) {
  if (model.alpha == AlphaMode::straight) {
    // Colour is written divided by alpha, but still counts under none if the detail adds some.
    constexpr float least = 0.01F / full_scale;
    float& alpha = light[alpha_channel];
    const float colour = std::max({std::abs(light[0]), std::abs(light[1]), std::abs(light[2])});
    if (std::abs(alpha) < least) {
      if (model.detail.empty() || colour < least) return "[0, 0, 0, 0]";
      alpha = least;
    }
  }
  return list_of(typed_of(light, model.alpha, model.colour_space), model.alpha, 1, 2);
}

std::string colours_text(const Model& model) {
  std::string text = setting("alpha", toml_string(name_of(model.alpha)),
                             "ignore, straight, premultiplied or separate");
  text += setting("colorspace", toml_string(name_of(model.colour_space)),
                  "stored, or srgb to blend in linear light");
  return text;
}

std::string frame_text(const Model& model) {
  std::string text = setting("size", fmt::format("[{}, {}]", model.size.width, model.size.height),
                             "in texels; a bake is --scale times this");
  text += setting("border", toml_string(name_of(border_of(model))),
                  "the outermost texels: drawn, black or clear");
  if (model.black_border && model.thin_border)
    text += setting("thin-border", "true", "one texel of each level wide, not one of `size`");
  if (model.ground)
    text += setting("ground", colour_text(*model.ground, model),
                    "the outermost texels keep this colour");
  if (model.wrap != Wrapping{}) {
    text += setting("wrap",
                    fmt::format("[{}, {}]", toml_string(name_of(model.wrap.x)),
                                toml_string(name_of(model.wrap.y))),
                    "across and down: clamp, repeat or mirror");
  }
  if (model.ceiling > 1)
    text += setting("ceiling", decimal(model.ceiling * full_scale, 2),
                    "the brightest colour, for float output");
  return text;
}

std::string shape_text(const Shape& shape) {
  const double degrees = std::remainder(shape.angle * 180 / std::numbers::pi, 360);
  const std::string centre = fmt::format("[{}, {}]", decimal(shape.centre_x, distance_decimals),
                                         decimal(shape.centre_y, distance_decimals));
  std::string text = setting("centre", centre, "from the top left corner");
  text += setting("sides", std::to_string(shape.sides),
                  fmt::format("0 for a circle, or 3 to {}", max_polygon_sides));
  text +=
      setting("rounding", decimal(shape.rounding, 4), "of the corners: 0 is sharp, 1 is a circle");
  text += setting("stretch", decimal(shape.stretch, 5), "length over width");
  text += setting("angle", decimal(degrees, 3), "degrees clockwise");
  return text;
}

std::string stops_text(const Model& model) {
  const Profile profile = short_profile(model);
  if (profile.size() > max_ring_file_stops) {
    throw Error(fmt::format("the rings need {} stops; the limit is {}", profile.size(),
                            max_ring_file_stops));
  }
  std::string text =
      "# Colours from the centre outward, 0 to 255 or \"#rrggbb\". Each blends into the next.\n"
      "# A stop with `inside` and `outside` is a hard edge.\n"
      "stops = [\n";
  // Stops at one radius, as written, make one line.
  for (auto first = profile.begin(); first != profile.end();) {
    const std::string radius = decimal(first->radius, distance_decimals);
    const auto end = std::find_if(first, profile.end(), [&](const Stop& stop) {
      return decimal(stop.radius, distance_decimals) != radius;
    });
    const std::string inside = colour_text(first->colour, model);
    const std::string outside = colour_text(std::prev(end)->colour, model);
    text += fmt::format("  {{ radius = {:<8} ", radius + ",");
    text += inside == outside ? fmt::format("colour = {} }},\n", inside)
                              : fmt::format("inside = {}, outside = {} }},\n", inside, outside);
    first = end;
  }
  return text + "]\n";
}

std::string offset_text(const Model& model) {
  const Rgba amount = model.offset.amount * full_scale;
  const std::string amounts = list_of(amount, model.alpha, 4, 4);
  if (amounts == list_of({}, model.alpha, 4, 4)) return {};
  return fmt::format(
      "\n# A small correction that gives the bake its source's light. Delete it if you repaint.\n"
      "offset = {{ amount = {}, fade = {} }}\n",
      amounts, decimal(model.offset.fade * full_scale, 4));
}

/// The detail layers that are worth writing, in one picture. Each cell's lies where the cell does,
/// and a sheet's own below them.
class DetailAtlas {
 public:
  DetailAtlas(const Model& whole, std::filesystem::path picture)
      : whole_(whole), picture_(std::move(picture)) {
    for (const Cell& cell : whole.cells)
      upsampling_ = std::max(upsampling_, cell.model.detail.width() / cell.model.size.width);
  }

  /// Gives the layer its place, and returns the line that names it.
  std::string add(const Model& model, int x, int y) {
    const float strength = std::ceil(detail_peak(model.detail, model.alpha) * full_scale);
    if (strength == 0) return {};
    const Rect part{x * upsampling_, y * upsampling_, model.detail.size()};
    layers_.push_back({&model.detail, part, strength / full_scale});
    const std::string place =
        fmt::format("part = [{}, {}, {}, {}], ", part.x, part.y, part.size.width, part.size.height);
    return fmt::format("detail = {{ picture = {}, {}strength = {} }}\n",
                       toml_string(picture_.filename().string()), whole_.cells.empty() ? "" : place,
                       decimal(strength, 0));
  }

  void write_to(RingExport& exported) const {
    if (layers_.empty()) return;
    exported.picture = picture_;
    exported.picture_bytes = encode_detail(layers_, whole_.alpha);
  }

 private:
  const Model& whole_;
  std::filesystem::path picture_;
  int upsampling_ = 0;
  std::vector<PlacedDetail> layers_;
};

std::string drawing_text(const Model& model, const std::string& detail) {
  std::string text = frame_text(model);
  if (model.cells.empty() || !model.profile.empty())
    text += fmt::format("\n{}\n{}", shape_text(model.shape), stops_text(model));
  if (!detail.empty()) {
    text +=
        "\n# What is not round, added to the rings: grey 128 adds nothing, and white adds "
        "`strength`.\n" +
        detail;
  }
  return text + offset_text(model);
}

/// Without the lines that are comments, which the first cell has shown.
std::string terse(const std::string& text) {
  std::string kept;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (!line.empty() && !line.starts_with('#')) kept += line + '\n';
  }
  return kept;
}

}  // namespace

std::filesystem::path detail_picture_path(const std::filesystem::path& file) {
  return file.parent_path() / (printable(texture_name(file).string()) + ".detail.png");
}

RingExport export_rings(const Model& model, const std::filesystem::path& file) {
  DetailAtlas atlas(model, detail_picture_path(file));
  RingExport exported;
  exported.text = fmt::format(
      "# A sunbake ring file. Edit it, then bake it as you would a picture, at any scale.\n"
      "version = {}\n\n{}{}",
      ring_file_version, colours_text(model),
      drawing_text(model, atlas.add(model, 0, model.size.height)));
  for (const Cell& cell : model.cells) {
    const std::string text = drawing_text(cell.model, atlas.add(cell.model, cell.x, cell.y));
    exported.text += fmt::format(
        "\n[[cell]]\n{}{}",
        setting("at", fmt::format("[{}, {}]", cell.x, cell.y), "its top left corner in the sheet"),
        &cell == &model.cells.front() ? text : terse(text));
  }
  if (sealed(exported.text, Kind::rings).size() > max_toml_size) {
    throw Error(fmt::format("the rings of {} would pass the limit of {} MiB for a ring file",
                            counted(model.cells.size(), "cell"), max_toml_size >> 20));
  }
  atlas.write_to(exported);
  return exported;
}

}  // namespace sunbake::pipeline
