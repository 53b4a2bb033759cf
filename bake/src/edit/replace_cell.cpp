#include "draw/kernels.hpp"
#include "numeric/colour.hpp"
#include "numeric/pictures.hpp"
#include "sunbake/bake.hpp"
#include "sunbake/edit.hpp"

namespace sunbake {

using namespace baking;

void replace_cell(Source& sheet, const Rect& cell, const Image& light) {
  if (std::ranges::count(sheet.cells, cell) == 0 || light.size() != cell.size)
    throw Error("a cell is replaced by a picture of its own place and size");
  std::erase_if(sheet.drawn_cells, [&](const Cell& drawn) { return drawn.rect() == cell; });
  for (int y = 0; y < cell.size.height; ++y) {
    for (int x = 0; x < cell.size.width; ++x) {
      const Rgba texel = clamp(light(x, y), {}, with_alpha(Rgba::all(sheet.peak), 1));
      sheet.light(cell.x + x, cell.y + y) = texel;
      if (sheet.alpha != AlphaMode::straight) continue;
      const float alpha = texel[alpha_channel];
      sheet.straight_colour(cell.x + x, cell.y + y) =
          with_alpha(texel * (1 / std::max(alpha, faintest_alpha)), alpha);
    }
  }
  sheet.border_light = brightest_colour(border_peak(sheet.light));
}

void replace_cell(Source& sheet, Cell cell, int scale) {
  if (cell.model.alpha != sheet.alpha || cell.model.colour_space != sheet.colour_space)
    throw Error("a cell must have its sheet's alpha and colour space");
  cell.model.ceiling = std::min(cell.model.ceiling, sheet.peak);
  replace_cell(sheet, cell.rect(), as_source(cell.model, scale).light);
  sheet.drawn_cells.push_back(std::move(cell));
}

}  // namespace sunbake
