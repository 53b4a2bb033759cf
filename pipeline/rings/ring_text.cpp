// A document as the text of a ring file.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <numbers>

#include "formats/toml/toml_file.hpp"
#include "pipeline/api/options.hpp"
#include "pipeline/manifest/entries.hpp"
#include "pipeline/rings/detail_picture.hpp"
#include "pipeline/rings/ring_file.hpp"
#include "pipeline/sources/names.hpp"
#include "text/escape.hpp"
#include "text/figures.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

struct Key {
  std::string_view name;
  std::string value;
  bool is_usual = false;  ///< It need not be written.
  std::string_view comment;
};

std::string inline_table(const std::vector<Key>& keys) {
  std::vector<std::string> pairs;
  for (const Key& key : keys) {
    if (!key.is_usual) pairs.push_back(fmt::format("{} = {}", key.name, key.value));
  }
  return fmt::format("{{ {} }}", fmt::join(pairs, ", "));
}

/// `teaches`: those that have a comment are written with it, whatever their value.
std::string lines_of(const std::vector<Key>& keys, bool teaches = false) {
  std::string text;
  for (const auto& [name, value, is_usual, comment] : keys) {
    const std::string line = fmt::format("{} = {}", name, value);
    if (teaches && !comment.empty()) {
      text += fmt::format("{:<27} # {}\n", line, comment);
    } else if (!is_usual) {
      text += line + '\n';
    }
  }
  return text;
}

Key number_key(std::string_view name, double value, double usual, std::string_view comment = {},
               int decimals = 4) {
  return {name, decimal(value, decimals), decimal(value, decimals) == decimal(usual, decimals),
          comment};
}

std::string colour_text(const Rgba& typed, AlphaMode alpha) {
  const auto channels = std::span(typed.channels).first(channel_count(alpha));
  std::string hex;
  for (const float value : channels) {
    if (value < 0 || value > full_scale || value != std::floor(value))
      return fmt::format("[{}]", fmt::join(channels, ", "));
    hex += fmt::format("{:02x}", static_cast<int>(value));
  }
  return "\"#" + hex + '"';
}

std::string rect_list(const std::optional<Rect>& rect) {
  const auto [x, y, size] = rect.value_or(Rect());
  return fmt::format("[{}, {}, {}, {}]", x, y, size.width, size.height);
}

/// From the ring file's folder, unless the two share no more than the root.
std::string path_text(const fs::path& path, const fs::path& ring_file) {
  const fs::path whole = location_of(path);
  const fs::path folder = location_of(ring_file).parent_path();
  const bool is_near = whole.root_path() == folder.root_path() && folder.has_relative_path() &&
                       *whole.relative_path().begin() == *folder.relative_path().begin();
  return toml_string(slashed(is_near ? whole.lexically_relative(folder) : whole));
}

std::vector<Key> shape_keys(const Shape& shape, std::optional<Shape> around) {
  const auto centre_of = [](const Shape& each) {
    return fmt::format("[{}, {}]", decimal(each.centre_x, 3), decimal(each.centre_y, 3));
  };
  return {{"centre", centre_of(shape), around && centre_of(shape) == centre_of(*around),
           "from the top left corner"},
          number_key("sides", shape.sides, 0, "0 for a circle, or 3 to 32"),
          number_key("rounding", shape.rounding, 0, "of the corners: 0 is sharp, 1 is a circle"),
          number_key("stretch", shape.stretch, 1, "length over width", 5),
          number_key("angle", std::remainder(shape.angle * 180 / std::numbers::pi, 360), 0,
                     "of the shape, in degrees clockwise", 3)};
}

std::vector<Key> adjustment_keys(const Adjustment& adjustment) {
  return {{"tint", colour_text(adjustment.tint, AlphaMode::opaque),
           adjustment.tint == Adjustment().tint, "multiplies the whole picture"},
          number_key("saturation", adjustment.saturation, 1,
                     "0 makes it grey first, so that any tint takes"),
          number_key("brightness", adjustment.brightness, 1),
          number_key("zoom", adjustment.zoom, 1, "about the centre"),
          number_key("rotate", adjustment.rotate, 0, "degrees clockwise")};
}

class DocumentWriter {
 public:
  DocumentWriter(const RingDocument& document, fs::path file)
      : document_(document), file_(std::move(file)) {
    for (const Drawing& cell : document.cells) {
      if (cell.detail)
        upsampling_ = std::max(upsampling_, cell.detail->values->width() / cell.size.width);
    }
  }

  RingExport write() {
    std::string text = fmt::format(
        "# A sunbake ring file. Edit it here or with `sunbake-view --edit`, and bake it at any "
        "scale.\n"
        "version = {}\n{}\n",
        ring_file_version, original_line());
    text += lines_of({{"alpha", toml_string(name_of(document_.alpha)), false,
                       "ignore, straight, premultiplied or separate"},
                      {"colorspace", toml_string(name_of(document_.colour_space)), false,
                       "stored, or srgb to blend in linear light"}},
                     true);
    text += drawing_text(document_.whole, "layer", document_.cells.empty());
    for (const Drawing& cell : document_.cells) {
      text += fmt::format("\n[[cell]]  # {}\nat = [{}, {}]\n", &cell - document_.cells.data(),
                          cell.x, cell.y);
      text += drawing_text(cell, "cell.layer", false);
    }
    if (text.size() > max_toml_size - 100) {  // A seal may follow.
      throw Error(fmt::format("the rings of {} would pass the limit of {} MiB for a ring file",
                              counted(document_.cells.size(), "cell"), max_toml_size >> 20));
    }
    return {text, details_.empty() ? Bytes() : encode_detail(details_, document_.alpha)};
  }

 private:
  std::string original_line() const {
    if (!document_.original || !can_spell(location_of(document_.original->picture))) return {};
    const auto& [picture, part, subdir] = *document_.original;
    const std::string path = path_text(picture, file_);
    return lines_of(
        {{"source", !part && subdir.empty() ? path
                                            : inline_table({{"picture", path},
                                                            {"part", rect_list(part), !part},
                                                            {"subdir", toml_string(slashed(subdir)),
                                                             subdir.empty()}})}});
  }

  std::string stops_text(const std::vector<TypedStop>& stops) const {
    if (stops.size() > max_ring_file_stops) {
      throw Error(fmt::format("the rings need {} stops; the limit is {}", stops.size(),
                              max_ring_file_stops));
    }
    std::string text = "stops = [\n";
    for (const auto& [radius, colour, outside] : stops) {
      text += fmt::format("  {{ radius = {:<7} {} = {}", fmt::format("{},", radius),
                          outside ? "inside" : "colour", colour_text(colour, document_.alpha));
      text += (outside ? ", outside = " + colour_text(*outside, document_.alpha) : "") + " },\n";
    }
    return stops.empty() ? "stops = []\n" : text + "]\n";
  }

  std::vector<Key> frame_keys(const Drawing& drawing) const {
    const auto word = [](auto choice) { return toml_string(name_of(choice)); };
    return {
        {"size", fmt::format("[{}, {}]", drawing.size.width, drawing.size.height), false,
         "in texels; a bake is --scale times this"},
        {"border", word(drawing.border), drawing.border == Border::drawn,
         "the outermost texels: drawn, black or clear"},
        {"thin-border", "true", !drawing.thin_border || drawing.border == Border::drawn},
        {"ground", colour_text(drawing.ground.value_or(Rgba()), document_.alpha), !drawing.ground},
        {"wrap", fmt::format("[{}, {}]", word(drawing.wrap.x), word(drawing.wrap.y)),
         drawing.wrap == Wrapping{}},
        number_key("ceiling", drawing.ceiling, full_scale, {}, 2)};
  }

  /// In the new picture, each cell's lies where the cell does, and a sheet's own below them.
  std::string detail_line(const Drawing& drawing, DetailPicture detail) {
    const fs::path own = detail_picture_path(file_);
    if (detail.file.empty()) {
      const int y = &drawing == &document_.whole ? drawing.size.height : drawing.y;
      details_.push_back(
          {detail.values.get(), {drawing.x * upsampling_, y * upsampling_, detail.values->size()}});
      detail.file = own;
      detail.part = document_.cells.empty() ? std::nullopt : std::optional(details_.back().part);
    }
    return lines_of(
        {{"detail",
          inline_table({{"picture", path_text(detail.file, file_)},
                        {"part", rect_list(detail.part), !detail.part},
                        {"strength", decimal(detail.strength, 3)},
                        {"shape", inline_table(shape_keys(detail.shape.value_or(Shape()), {})),
                         !detail.shape}})}});
  }

  std::string offset_line(const Drawing& drawing) const {
    std::vector<std::string> amounts(channel_count(document_.alpha));
    for (int c = 0; c < std::ssize(amounts); ++c) amounts[c] = decimal(drawing.offset[c], 4);
    if (std::ranges::count(amounts, "0") == std::ssize(amounts)) return {};
    return fmt::format("offset = {{ amount = [{}], fade = {} }}\n", fmt::join(amounts, ", "),
                       decimal(drawing.offset_fade, 4));
  }

  std::string layer_text(const DrawingLayer& layer, const Shape& around) const {
    std::string text = lines_of(shape_keys(layer.rings.shape, around)) +
                       lines_of(adjustment_keys(layer.adjustment));
    if (const std::optional<RayPattern>& rays = layer.rays) {
      text += lines_of({{"rays", inline_table({number_key("count", rays->count, 0),
                                               number_key("width", rays->width, 0),
                                               number_key("length", rays->length.value_or(-1), -1),
                                               number_key("jitter", rays->jitter, 0),
                                               number_key("seed", rays->seed, 0)})}});
    }
    return text + stops_text(layer.rings.stops);
  }

  std::string drawing_text(const Drawing& drawing, std::string_view layer_key, bool teaches) {
    const auto paragraph = [&](std::string_view comment, const std::string& lines) {
      return teaches && !lines.empty() ? fmt::format("\n{}{}", comment, lines) : lines;
    };
    std::string text = lines_of(frame_keys(drawing), teaches);
    text += paragraph("", lines_of(adjustment_keys(drawing.adjustment), teaches));
    text +=
        paragraph("", lines_of(shape_keys(drawing.rings.shape, middle_of(drawing.size)), teaches));
    const bool needs_stops =
        !drawing.detail && drawing.layers.empty() && (teaches || &drawing != &document_.whole);
    if (needs_stops || !drawing.rings.stops.empty()) {
      text += paragraph(
          "# Colours from the centre outward. A stop with `inside` and `outside` is a hard edge.\n",
          stops_text(drawing.rings.stops));
    }
    if (drawing.detail) {
      text += paragraph(
          "# What the stops miss, such as rays. It follows the shape; a lower strength fades it.\n",
          detail_line(drawing, *drawing.detail));
    }
    text += paragraph("# A small correction that gives the bake its source's light.\n",
                      offset_line(drawing));
    for (const DrawingLayer& layer : drawing.layers)
      text += fmt::format("\n[[{}]]\n{}", layer_key, layer_text(layer, drawing.rings.shape));
    return text;
  }

  const RingDocument& document_;
  fs::path file_;
  int upsampling_ = 0;  ///< Of the cells' details, at the most.
  std::vector<PlacedDetail> details_;
};

}  // namespace

fs::path detail_picture_path(const fs::path& file) {
  return file.parent_path() / (printable(texture_name(file).string()) + ".detail.png");
}

RingExport export_rings(const RingDocument& document, const fs::path& file) {
  return DocumentWriter(document, file).write();
}

void write_rings(const RingExport& exported, const fs::path& file) {
  AtomicFile text(file);
  text.write_at(0, std::as_bytes(std::span(exported.text)));
  if (!exported.picture.empty()) write_file(detail_picture_path(file), exported.picture);
  text.commit();
}

}  // namespace sunbake::pipeline
