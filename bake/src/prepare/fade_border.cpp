#include "prepare/fade_border.hpp"

#include "formats/image/border.hpp"
#include "numeric/colour.hpp"
#include "numeric/parallel.hpp"
#include "numeric/pictures.hpp"
#include "sheet/layout.hpp"

namespace sunbake::baking {
namespace {

/// 0 in the outermost texels, rising to 1 an eighth of the way across. Where the picture
/// goes on past the frame, it is 1 throughout.
float ease_from_frame(int position, int side, Wrap wrap) {
  if (wrap != Wrap::clamp) return 1;
  return smoothstep(std::min(position, side - 1 - position) / std::max(2.0F, side / 8.0F));
}

float colour_light(const Image& picture) {
  return sum(with_alpha(mean(picture), 0));
}

void fade_picture(Source& source) {
  Image& light = source.light;
  if (brightest_colour(border_peak(light)) == 0) return;
  Rgba floor = Rgba::all(source.peak);
  for_each_border_texel(light, [&](const Rgba& texel) { floor = min(floor, texel); });
  // A floor of half the peak is the picture itself.
  if (brightest_colour(floor) > source.peak / 2) floor = {};
  floor[alpha_channel] = 0;
  const bool touches_frame = brightest_colour(border_peak(light) - floor) > 0;
  const Rgba peak = Rgba::all(source.peak);
  const Rgba keep_peak = divide(peak, peak - floor);

  for (int y = 0; y < light.height(); ++y) {
    for (int x = 0; x < light.width(); ++x) {
      const Rgba before = light(x, y);
      Rgba after = min(max(before - floor, {}) * keep_peak, before);
      if (touches_frame) {
        after = after * (ease_from_frame(x, light.width(), source.wrap.x) *
                         ease_from_frame(y, light.height(), source.wrap.y));
      }
      if (source.alpha == AlphaMode::opaque || source.alpha == AlphaMode::separate ||
          brightest_colour(before) == 0) {
        light(x, y) = with_alpha(after, before[alpha_channel]);
        continue;
      }
      // With alpha, the texel grows more transparent and keeps its colour.
      light(x, y) = before * (brightest_colour(after) / brightest_colour(before));
      if (source.alpha == AlphaMode::straight) {
        source.straight_colour(x, y)[alpha_channel] = light(x, y)[alpha_channel];
      }
    }
  }
}

}  // namespace

void fade_border(Source& source) {
  const float light_before = colour_light(source.light);
  std::vector<Source> cells(source.cells.size());
  parallel_for(static_cast<int>(cells.size()),
               [&](int i) { fade_picture(cells[i] = cell_of(source, source.cells[i])); });
  fade_picture(source);  // Of a sheet, this is left only between the cells.
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Rect& place = source.cells[i];
    paste(cells[i].light, place.x, place.y, source.light);
    paste(cells[i].straight_colour, place.x, place.y, source.straight_colour);
  }
  if (light_before > 0) source.faded_light = 1 - colour_light(source.light) / light_before;
}

}  // namespace sunbake::baking
