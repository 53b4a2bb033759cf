#include "source/straight_colour.hpp"

#include "formats/image/border.hpp"
#include "numeric/filters.hpp"
#include "numeric/pictures.hpp"

namespace sunbake::baking {
namespace {

constexpr float nearly_black = 4 * byte_step;

/// A crest may pass the range by half of that range, and by no more than this share of white.
constexpr float highest_crest = 10 * byte_step;

/// How bright clear texels are just before they end in black. Light that is added fades out. A
/// straight sprite's colour, where its alpha was only rounded to 0, stops short.
float mean_last_step(const Image& stored) {
  float total = 0;
  int count = 0;
  for (int y = 0; y < stored.height(); ++y) {
    for (int x = 1; x < stored.width(); ++x) {
      const Rgba& left = stored(x - 1, y);
      const Rgba& right = stored(x, y);
      const auto [darker, brighter] =
          std::minmax({brightest_colour(left), brightest_colour(right)});
      if (left[alpha_channel] + right[alpha_channel] > 0 || darker > nearly_black ||
          brighter <= nearly_black)
        continue;
      total += brighter;
      ++count;
    }
  }
  return total / std::max(count, 1);
}

}  // namespace

bool may_be_added(const Source& source) {
  const auto texels = source.straight_colour.values();
  float clearest = 1;
  for (const Rgba& texel : texels) clearest = std::min(clearest, texel[alpha_channel]);
  std::ptrdiff_t votes = 0;
  for (const Rgba& texel : texels) {
    if (texel[alpha_channel] == clearest) votes += brightest_colour(texel) <= nearly_black ? 1 : -1;
  }
  return votes > 0;
}

bool shines_through_alpha(const Image& stored) {
  constexpr double least_light = 0.25;
  constexpr float least_peak = 0.75F;
  int dark_lead = 0;
  for_each_border_texel(stored, [&](const Rgba& texel) {
    dark_lead += brightest_colour(texel) <= nearly_black ? 1 : -1;
  });
  if (dark_lead <= 0) return false;
  std::array<double, 2> light{};  // of all texels, and of the clear ones
  std::array<float, 2> peak{};
  for (const Rgba& texel : stored.values()) {
    for (int i = 0; i < (texel[alpha_channel] == 0 ? 2 : 1); ++i) {
      light[i] += brightest_colour(texel);
      peak[i] = std::max(peak[i], brightest_colour(texel));
    }
  }
  return light[1] > least_light * light[0] && peak[1] > least_peak * peak[0] &&
         peak[1] > nearly_black && mean_last_step(stored) < peak[1] / 2;
}

Grid<ColourRange> colour_ranges(const Source& source, const Rgba& half_step) {
  const Image& colour = source.straight_colour;
  const auto visible_or = [&](float stand_in) {
    return tabulate(colour.size(), [&](int x, int y) {
      const Rgba& texel = colour(x, y);
      return texel[alpha_channel] > 0 ? texel : with_alpha(Rgba::all(stand_in), 0);
    });
  };
  const Image lows = min3x3(visible_or(largest_half_float), source.wrap);
  const Image highs = max3x3(visible_or(0), source.wrap);
  const Rgba rounding = source.depth.widening == Widening::none
                            ? Rgba{}
                            : with_alpha(min(half_step, Rgba::all(highest_crest)), 0);
  return tabulate(colour.size(), [&](int x, int y) {
    const Rgba& low = lows(x, y);
    const Rgba& high = highs(x, y);
    if (high[alpha_channel] == 0) return ColourRange{colour(x, y), colour(x, y)};
    const Rgba crest = min((high - low) * 0.5F, max(high, Rgba::all(1)) * highest_crest);
    const Rgba spare = max(with_alpha(crest, 0), rounding);
    return ColourRange{max(low - spare, {}), high + spare};
  });
}

}  // namespace sunbake::baking
