#include "pipeline/rings/ring_file.hpp"

#include <fmt/core.h>

#include <iterator>
#include <set>
#include <utility>

#include "pipeline/api/files.hpp"
#include "pipeline/api/options.hpp"
#include "pipeline/rings/detail_picture.hpp"
#include "pipeline/rings/ring_values.hpp"
#include "pipeline/sources/spelling.hpp"
#include "sunbake/read.hpp"
#include "text/case_fold.hpp"
#include "text/figures.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view some_stops =
    "[{ radius = 0, colour = \"#ffffff\" }, { radius = 30, colour = \"#000000\" }]";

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

void read_frame(const toml::table& table, AlphaMode alpha, Drawing& drawing) {
  drawing.size = read_size(required(table, "size", "[64, 64]"));
  drawing.ceiling = number_or(full_scale, table, "ceiling", full_scale, max_typed_value);
  drawing.border = choice_or_first(table, "border", {Border::drawn, Border::black, Border::clear});
  if (const toml::node* node = table.get("thin-border"))
    drawing.thin_border = as_boolean(*node, "thin-border");
  if (const toml::node* node = table.get("ground"))
    drawing.ground = read_colour(*node, "ground", alpha);
  if (const toml::node* node = table.get("wrap")) drawing.wrap = read_wrap(*node);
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
  const Rect part = read_rect(node, "part");
  if (!lies_within(part, picture)) {
    throw error_at(
        node, fmt::format("part must lie within the picture, which is {}", size_text(picture)));
  }
  return part;
}

std::optional<Original> read_original(const toml::table& root, const fs::path& file) {
  const toml::node* node = root.get("source");
  if (node == nullptr) return std::nullopt;
  const toml::table* table = node->as_table();
  if (table == nullptr) return Original{picture_path(*node, file).lexically_normal()};
  expect_keys(*table, {"picture", "part", "subdir"});
  Original original{
      picture_path(required(*table, "picture", "\"sun.tga\""), file).lexically_normal()};
  if (const toml::node* part = table->get("part"))
    original.part = read_part(*part, {max_source_side, max_source_side});
  if (const toml::node* subdir = table->get("subdir")) {
    original.subdir = as_path(*subdir, "subdir").lexically_normal();
    if (original.subdir.has_root_path() || !is_within("." / original.subdir, "."))
      throw error_at(*subdir, "subdir must stay inside the output folder");
  }
  return original;
}

DrawingLayer read_layer(const toml::table& table, const Drawing& drawing, AlphaMode alpha) {
  expect_keys(table, with_rings_keys({"rays"}));
  DrawingLayer layer{.rings = {read_shape(table, drawing.size, drawing.rings.shape),
                               read_stops(required(table, "stops", some_stops), alpha)},
                     .adjustment = read_adjustment(table)};
  if (const toml::node* rays = table.get("rays")) layer.rays = read_rays(as_table(*rays, "rays"));
  return layer;
}

/// Reads a ring file's tables. A sheet's cells may share a picture, which is then decoded once.
class DocumentReader {
 public:
  explicit DocumentReader(fs::path file) : file_(std::move(file)) {}

  RingDocument read(const toml::table& table) {
    expect_keys(table, with_drawing_keys({"version", "source", "alpha", "colorspace", "cell"}));
    alpha_ = choice_or_first(
        table, "alpha",
        {AlphaMode::opaque, AlphaMode::straight, AlphaMode::premultiplied, AlphaMode::separate});
    RingDocument document{.alpha = alpha_,
                          .colour_space = choice_or_first(table, "colorspace",
                                                          {ColourSpace::stored, ColourSpace::srgb}),
                          .whole = read_drawing(table),
                          .original = read_original(table, file_)};
    if (const toml::node* node = table.get("cell"))
      document.cells = read_cells(*node, document.whole.size);
    return document;
  }

 private:
  static Keys with_drawing_keys(Keys keys) {
    keys.insert(keys.end(), {"size", "border", "thin-border", "ground", "wrap", "ceiling", "detail",
                             "offset", "layer"});
    return with_rings_keys(std::move(keys));
  }

  Drawing read_drawing(const toml::table& table) {
    Drawing drawing{.adjustment = read_adjustment(table)};
    read_frame(table, alpha_, drawing);
    drawing.rings.shape = read_shape(table, drawing.size, middle_of(drawing.size));
    if (const toml::node* node = table.get("stops"))
      drawing.rings.stops = read_stops(*node, alpha_);
    if (const toml::node* node = table.get("offset"))
      read_offset(as_table(*node, "offset"), drawing);
    if (const toml::node* node = table.get("detail"))
      drawing.detail = read_detail(as_table(*node, "detail"), drawing.size);
    if (const toml::node* node = table.get("layer")) {
      for (const toml::node* layer : one_or_many(*node)) {
        if (drawing.layers.size() == max_layers)
          throw error_at(*layer, fmt::format("the limit is {} layers", max_layers));
        drawing.layers.push_back(read_layer(as_table(*layer, "layer"), drawing, alpha_));
      }
    }
    if (!table.contains("detail") && !table.contains("cell") && !table.contains("layer"))
      required(table, "stops", some_stops);
    return drawing;
  }

  std::vector<Drawing> read_cells(const toml::node& tables, Size sheet) {
    Grid<std::uint8_t> taken(sheet);
    std::vector<Drawing> cells;
    for (const toml::node* node : one_or_many(tables)) {
      const toml::table& table = as_table(*node, "cell");
      expect_keys(table, with_drawing_keys({"at"}));
      const toml::node& at = required(table, "at", "[32, 0]");
      const auto place = one_or_many(at);
      if (place.size() != 2) throw error_at(at, "at must be [x, y]");
      Drawing& cell = cells.emplace_back(read_drawing(table));
      cell.x = as_integer(*place[0], "at");
      cell.y = as_integer(*place[1], "at");
      take_place(at, cell.rect(), taken);
    }
    return cells;
  }

  DetailPicture read_detail(const toml::table& table, Size size) {
    expect_keys(table, {"picture", "part", "strength", "shape"});
    const toml::node& name = required(table, "picture", "\"sun.detail.png\"");
    const Picture& picture = picture_named(name);
    DetailPicture detail{.strength = number_or(full_scale, table, "strength", 0, max_typed_value),
                         .file = last_file_};
    if (const toml::node* node = table.get("part"))
      detail.part = read_part(*node, picture.image.size());
    if (const toml::node* node = table.get("shape")) {
      expect_keys(as_table(*node, "shape"), with_shape_keys({}));
      detail.shape = read_shape(*node->as_table(), size, middle_of(size));
    }
    try {
      const Rect part = detail.part.value_or(Rect{0, 0, picture.image.size()});
      expect_detail_size(part.size, size);
      detail.values = std::make_shared<Image>(decode_detail(picture, part, alpha_));
    } catch (const Error& error) {
      throw error_at(name, error.what());
    }
    return detail;
  }

  const Picture& picture_named(const toml::node& name) {
    const fs::path typed = as_path(name, "picture");
    try {
      if (typed != last_name_ || last_.image.empty())
        last_ = read_picture(last_file_ = picture_path(name, file_));
    } catch (const Error& error) {
      throw error_at(name, error.what());
    }
    last_name_ = typed;
    return last_;
  }

  fs::path file_;
  AlphaMode alpha_ = AlphaMode::opaque;
  fs::path last_name_;
  fs::path last_file_;
  Picture last_;
};

}  // namespace

RingDocument read_ring_document(const fs::path& file) {
  return DocumentReader(file).read(read_toml(file, ring_file_version));
}

std::optional<Original> ring_file_original(const fs::path& file) {
  const toml::table table = read_toml(file, ring_file_version);
  required(table, "size", "[64, 64]");  // An empty file is broken, and not one without a source.
  return read_original(table, file);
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
