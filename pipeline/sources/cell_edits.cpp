#include "pipeline/sources/cell_edits.hpp"

#include <fmt/core.h>

#include <bit>

#include "pipeline/sizes/resize.hpp"
#include "pipeline/sources/flip.hpp"
#include "sunbake/edit.hpp"
#include "text/figures.hpp"

namespace sunbake::pipeline {
namespace {

constexpr int finest_detail = 4;

bool overlap(const Rect& a, const Rect& b) {
  return a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom();
}

/// Whether the sheet can be cut into cells like this one, with no line through a sprite.
bool suits_grid(const Rect& cell, const Source& sheet) {
  constexpr int least_side = 8;
  constexpr std::size_t most_cells = 4096;
  const Size size = sheet.light.size();
  const Size step = cell.size;
  const auto is_cut = [&](const Rect& found) {
    return found.x / step.width != (found.right() - 1) / step.width ||
           found.y / step.height != (found.bottom() - 1) / step.height;
  };
  const auto is_corner = [&](int x, int y) { return x % step.width == 0 && y % step.height == 0; };
  return is_corner(cell.x, cell.y) && is_corner(size.width, size.height) &&
         std::min(step.width, step.height) >= least_side &&
         size.area() <= most_cells * step.area() && std::ranges::none_of(sheet.cells, is_cut);
}

/// A cell that was not found by itself is one of a grid, if it can be.
void make_cell(const Rect& cell, Source& sheet) {
  if (std::ranges::count(sheet.cells, cell) > 0) return;
  const Size size = sheet.light.size();
  const auto [width, height] = cell.size;
  if (!sheet.drawn_cells.empty() || !suits_grid(cell, sheet)) {
    std::erase_if(sheet.cells, [&](const Rect& other) { return overlap(cell, other); });
    sheet.cells.push_back(cell);
    return;
  }
  sheet.cells.clear();
  for (int y = 0; y < size.height; y += height) {
    for (int x = 0; x < size.width; x += width) sheet.cells.push_back({x, y, cell.size});
  }
}

/// What an opaque picture adds to black, one with alpha shows by its brightest channel.
Image light_for(const Source& sheet, const Source& edit) {
  Image light = edit.light;
  if (edit.alpha == sheet.alpha && edit.colour_space == sheet.colour_space) return light;
  for (Rgba& texel : light.values()) {
    Rgba typed = typed_of(texel, edit.alpha, edit.colour_space);
    const float alpha = edit.alpha == AlphaMode::opaque ? std::max({typed[0], typed[1], typed[2]})
                                                        : typed[alpha_channel];
    const bool is_as_stored = edit.alpha != AlphaMode::opaque && sheet.alpha == AlphaMode::separate;
    if (edit.alpha == AlphaMode::straight && !is_as_stored) typed = typed * (alpha / full_scale);
    if (sheet.alpha == AlphaMode::straight) typed = typed * (full_scale / std::max(alpha, 1e-6F));
    typed[alpha_channel] = alpha;
    texel = light_of(typed, sheet.alpha, sheet.colour_space);
  }
  return light;
}

Size times(Size size, int factor) {
  return {size.width * factor, size.height * factor};
}

}  // namespace

std::vector<Rect> places_of_edits(const Job& job, const Picture& sheet) {
  const Settings& settings = job.settings;
  std::optional<std::vector<Rect>> cells;
  std::vector<Rect> places;
  for (const auto& [file, cell] : job.cell_edits) {
    const int* number = std::get_if<int>(&cell);
    if (number != nullptr && !cells) {
      cells = prepare(sheet, {.alpha = settings.alpha,
                              .wrap_x = settings.wrap_x,
                              .wrap_y = settings.wrap_y,
                              .grid = settings.grid})
                  .cells;
    }
    if (number != nullptr && (*number < 0 || *number >= std::ssize(*cells))) {
      throw Error(fmt::format(
          "there is no cell {} for {}: it has {}, which count from 0; grid cuts it otherwise",
          *number, file.string(), counted(cells->size(), "cell")));
    }
    const Rect place = number != nullptr ? (*cells)[*number] : std::get<Rect>(cell);
    if (place.right() > sheet.image.width() || place.bottom() > sheet.image.height())
      throw Error(fmt::format("{} is for the cell of {}, which lies outside it", file.string(),
                              rect_text(place)));
    const auto other =
        std::ranges::find_if(places, [&](const Rect& earlier) { return overlap(place, earlier); });
    if (other != places.end()) {
      throw Error(fmt::format("{} and {} would both take the place of its cell of {}; keep one",
                              job.cell_edits[other - places.begin()].file.string(), file.string(),
                              rect_text(place)));
    }
    places.push_back(place);
  }
  return places;
}

void apply_cell_edit(const EditFile& edit, bool is_flipped, int scale, Source& sheet) {
  Rect cell = edit.cell;
  if (is_flipped) cell.y = sheet.light.height() - cell.bottom();
  make_cell(cell, sheet);
  const auto* rings = std::get_if<RingDocument>(&edit.content);
  if (rings != nullptr && !rings->cells.empty())
    throw Error(fmt::format("{} has cells of its own, so it cannot be one", edit.file.string()));

  Model model;
  if (rings != nullptr && rings->alpha == sheet.alpha &&
      rings->colour_space == sheet.colour_space) {
    model = model_of(*rings, cell.size);
  } else {
    const int finest = std::max(cell.size.width, cell.size.height) <= 512 ? finest_detail : 1;
    const Source own = rings != nullptr
                           ? as_source(model_of(*rings, times(cell.size, finest)), 2)
                           : prepare(std::get<Picture>(edit.content), {.grid = Size{1, 1}});
    const unsigned ratio = std::clamp(own.light.width() / cell.size.width, 1, finest_detail);
    model = {.size = cell.size,
             .alpha = sheet.alpha,
             .colour_space = sheet.colour_space,
             .shape = middle_of(cell.size),
             .detail = resized(light_for(sheet, own),
                               times(cell.size, static_cast<int>(std::bit_floor(ratio)))),
             .black_border = own.border_light == 0,
             .thin_border = true};
  }
  if (is_flipped) flip(model);
  // A picture that is no finer than its cell is redrawn, as the cell would have been.
  if (rings == nullptr && model.detail.size() == cell.size)
    return replace_cell(sheet, cell, model.detail);
  replace_cell(sheet, {cell.x, cell.y, std::move(model)}, scale);
}

}  // namespace sunbake::pipeline
