#include "detail/envelope.hpp"

#include "numeric/filters.hpp"
#include "numeric/pictures.hpp"

namespace sunbake::baking {
namespace {

/// As shares of how far a texel stands out from the picture's morphological opening, or closing. A
/// dark line is what the eye takes for ringing, so a trough gets less.
constexpr float crest_gain = 1;
constexpr float trough_gain = 0.5F;

/// On a slope, the darkest neighbour lies a whole step below a texel, which is room for a moat at
/// the foot of an edge. So the floor climbs back by this share of the lesser of two steps.
constexpr float slope_share = 0.75F;

/// A larger step, in half-steps, is an edge that the artist drew, and no terrace.
constexpr float highest_terrace = 6;

/// The picture, with what it holds above `ground` made taller, or what it holds below made deeper.
template <bool upward>
Image exaggerated(const Image& picture, Image ground, float gain) {
  std::ranges::transform(picture.values(), ground.values(), ground.values().begin(),
                         [=](const Rgba& own, const Rgba& base) {
                           return own + (upward ? max(own - base, {}) : min(own - base, {})) * gain;
                         });
  return ground;
}

/// Grey that was stored with finer green has a tint, which the limits must not force on it.
Limits untinted(const Limits& limits) {
  const auto& [floor, ceiling] = limits;
  return {with_alpha(Rgba::all(std::min(floor[0], floor[1])), floor[alpha_channel]),
          with_alpha(Rgba::all(brightest_colour(ceiling)), ceiling[alpha_channel])};
}

}  // namespace

Envelope::Envelope(const Source& source, const Rgba& half_step, const Model& model)
    : half_step_(half_step),
      rise_(min(half_step, mean(source.light) * 1e12F)),
      ground_(even_border(source.light).value_or(black_of(source.alpha))),
      white_(with_alpha(Rgba::all(model.ceiling), model.alpha_ceiling)),
      is_grey_(source.depth.grey) {}

Grid<TexelLimits> Envelope::around(const Image& light) const {
  const Image eroded = min3x3(light);
  const Image twice_eroded = min3x3(eroded);
  const Image dilated = max3x3(light);
  // The second pass of each takes in the corners of a plateau, which would turn into beads.
  const Image lowest = min3x3(exaggerated<false>(light, min3x3(min3x3(dilated)), trough_gain));
  const Image highest = max3x3(exaggerated<true>(light, max3x3(max3x3(eroded)), crest_gain));
  const auto is_near_terrace = [&](int x, int y) {
    Rgba step;
    for (const int v : {y - 2, y + 2}) {
      for (const int u : {x - 2, x + 2})
        step = max(step, dilated.clamped(u, v) - eroded.clamped(u, v));
    }
    return largest(step) > 0 && largest(step - half_step_ * highest_terrace) <= 0;
  };
  return tabulate(light.size(), [&](int x, int y) {
    const Rgba& own = light(x, y);
    const bool is_flat = largest(dilated(x, y) - eroded(x, y)) == 0;
    if (is_flat && (own == ground_ || !is_near_terrace(x, y)))
      return TexelLimits{{own, own}, own, true};
    const Rgba slope = min(own - eroded(x, y), eroded(x, y) - twice_eroded(x, y));
    const Rgba low = lowest(x, y) + slope * slope_share;
    const Rgba fall =
        low[alpha_channel] < white_[alpha_channel] ? half_step_ : with_alpha(half_step_, 0);
    const Rgba rise = highest(x, y)[alpha_channel] > 0 ? rise_ : with_alpha(rise_, 0);
    const Limits limits{max(low - fall, {}), min(highest(x, y) + rise, white_)};
    const Limits held = is_grey_ ? untinted(limits) : limits;
    return TexelLimits{held, max(held.floor - slope * slope_share, {})};
  });
}

}  // namespace sunbake::baking
