#include "sheet/layout.hpp"

#include <string>

#include "formats/image/border.hpp"
#include "model/cells.hpp"
#include "numeric/codes.hpp"
#include "numeric/colour.hpp"
#include "numeric/filters.hpp"
#include "numeric/pictures.hpp"
#include "sheet/grid.hpp"
#include "sheet/loose.hpp"
#include "sheet/strip.hpp"
#include "source/depth.hpp"

namespace sunbake::baking {
namespace {

/// So many sprites do not fall into a grid by chance. Fewer may, with two of them in one cell.
constexpr std::size_t surely_a_grid = 8;

std::vector<Rect> named_grid(Size size, Size grid) {
  using std::to_string;
  const std::string name = "a grid of " + to_string(grid.width) + "x" + to_string(grid.height);
  if (grid.width < 1 || grid.height < 1 || size.width % grid.width != 0 ||
      size.height % grid.height != 0) {
    throw Error(name + " does not divide the picture's " + to_string(size.width) + "x" +
                to_string(size.height) + " texels");
  }
  if (grid.area() > max_cells)
    throw Error(name + " passes the limit of " + to_string(max_cells) + " cells");
  return grid.area() > 1 ? grid_cells({0, 0, size}, grid) : std::vector<Rect>();
}

std::vector<Rect> find_cells(const Ink& ink) {
  const Projections projections = project(ink, {0, 0, ink.size()});
  // What goes on past one edge to the other is a tile, or a beam.
  if (!projections.x.parts_cleanly(1) || !projections.y.parts_cleanly(1)) return {};
  FoundGrid grid = find_grid(ink, projections);
  if (grid.sprites >= surely_a_grid) return std::move(grid.cells);
  std::vector<Rect> loose = find_loose_sprites(ink);
  return std::move(loose.size() > grid.sprites ? loose : grid.cells);
}

/// Whether some sprites may stand on solid black, and others on nothing.
bool has_two_grounds(const Source& source) {
  std::array<bool, 2> found{};
  for_each_border_texel(source.light, [&](const Rgba& texel) {
    if (brightest_colour(texel) == 0) found[texel[alpha_channel] > 0.5F ? 1 : 0] = true;
  });
  return found[0] && found[1];
}

std::vector<Rect> find_cells(const Source& source) {
  std::vector<Rect> cells = find_abutting_frames(source.light);
  if (!cells.empty() || source.wrap != Wrapping{}) return cells;
  if (has_two_grounds(source)) cells = find_cells(ink_of(source, false));
  return cells.size() >= surely_a_grid ? cells : find_cells(ink_of(source));
}

/// The values that the file had.
Image stored_values(const Source& source) {
  const Image& colour = source.alpha == AlphaMode::straight ? source.straight_colour : source.light;
  if (source.colour_space == ColourSpace::stored || source.samples != SampleType::uint8)
    return colour;
  const CodeTable& codes = CodeTable::of(source.colour_space);
  return tabulate(colour.size(), [&](int x, int y) {
    Rgba texel = colour(x, y);
    for (int c = 0; c < 3; ++c) texel[c] = codes.position(texel[c]) * byte_step;
    return texel;
  });
}

}  // namespace

std::vector<Rect> cells_for(const Source& source, const SourceOptions& options) {
  const Size size = source.light.size();
  if (!cells_fit(options.cells, size))
    throw Error("the cells must lie within the picture, and not overlap");
  if (!options.cells.empty()) return options.cells;
  if (options.grid) return named_grid(size, *options.grid);
  return find_cells(source);
}

Source cell_of(const Source& sheet, const Rect& cell) {
  Source source{.light = crop(sheet.light, cell),
                .straight_colour = sheet.alpha == AlphaMode::straight
                                       ? crop(sheet.straight_colour, cell)
                                       : Image(),
                .alpha = sheet.alpha,
                .colour_space = sheet.colour_space,
                .samples = sheet.samples,
                .faded_light = sheet.faded_light,
                .wrap = sheet.wrap};
  source.depth =
      depth_of_part(stored_values(source), sheet.depth, sheet.alpha != AlphaMode::opaque);
  if (sheet.peak > 1) {
    for (const Rgba& texel : source.light.values())
      source.peak = std::max(source.peak, brightest_colour(texel));
  }
  if (const int parts = sheet.guide.picture.width() / sheet.light.width(); parts > 0) {
    const Rect part{
        cell.x * parts, cell.y * parts, {cell.size.width * parts, cell.size.height * parts}};
    source.guide = {crop(sheet.guide.picture, part), sheet.guide.has_alpha,
                    sheet.guide.is_multiplied};
  }
  source.border_light = brightest_colour(border_peak(source.light));
  return source;
}

}  // namespace sunbake::baking
