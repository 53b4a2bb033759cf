// What a finer scale would show. A bilinear filter draws straight lines between texels, so it
// misses a picture by an eighth of its second difference.
#include "draw/paint_rows.hpp"
#include "model/ring_metric.hpp"
#include "model/validate.hpp"
#include "numeric/colour.hpp"
#include "sunbake/bake.hpp"

namespace sunbake {
namespace {

using namespace baking;

/// A difference shows if it passes this, and this share of the value besides, since the eye judges
/// by ratios.
constexpr float least_visible = 4 * byte_step;
constexpr float visible_share = 1.0F / 32;

/// At its own size a source shows the filter's facets too, which the eye finds sooner.
constexpr float facet_weight = 2;

/// A root is near enough to the sRGB curve.
void encode(Image& light) {
  for (Rgba& texel : light.values()) {
    for (int c = 0; c < 3; ++c) texel[c] = std::sqrt(texel[c]);
  }
}

/// The pixels, of those `step` apart, that `share` of their second difference would visibly change.
int count_bends(const Image& picture, int step, float share) {
  const int last = picture.width() - 1;
  const Size counted{picture.width() / step, picture.height() / step};
  return sum_over_rows(counted, 0, [&](int& count, int row) {
    const int y = row * step + step / 2;
    const auto above = picture.row(std::max(y - step, 0));
    const auto here = picture.row(y);
    const auto below = picture.row(std::min(y + step, picture.height() - 1));
    for (int x = step / 2; x <= last; x += step) {
      const Rgba around =
          (here[std::max(x - step, 0)] + here[std::min(x + step, last)]) + (above[x] + below[x]);
      const Rgba error = abs(around - here[x] * 4) * share;
      count += largest(error - here[x] * visible_share) > least_visible ? 1 : 0;
    }
  });
}

}  // namespace

ScaleGains scale_gains(const Model& model) {
  validate(model);
  ScaleGains gains{};
  for (const Cell& cell : model.cells)
    std::ranges::transform(gains, scale_gains(cell.model), gains.begin(), std::plus());
  if (!model.cells.empty()) return gains;

  const bool is_linear = model.colour_space == ColourSpace::srgb;
  const int of_detail = model.detail.width() / model.size.width;
  const bool is_drawn =
      of_detail > 1 && model.profile.empty() && model.layers.empty() && !model.grade && !is_linear;
  const bool is_crisp =
      has_hard_edge(model.profile) || std::ranges::any_of(model.layers, [](const RingLayer& layer) {
        return !layer.rays.empty() || has_hard_edge(layer.profile);
      });
  const int side = std::max(model.size.width, model.size.height);
  const int upsampling = is_drawn ? of_detail : side <= 256 ? 4 : side <= 1024 ? 2 : 1;
  Image drawn = is_drawn ? Image() : draw_light(model, upsampling);
  if (is_linear) encode(drawn);
  for (int i = 0, scale = 1; i < std::ssize(gains); ++i, scale *= 2) {
    // Past the picture's own pixels, a curve bends a quarter as much each time, but an edge as
    // much.
    const float finer = is_crisp ? 1 : std::min(1.0F * upsampling / scale, 1.0F);
    const int bends = count_bends(is_drawn ? model.detail : drawn, std::max(upsampling / scale, 1),
                                  square(finer) / 8 * (scale == 1 ? facet_weight : 1));
    gains[i] = static_cast<float>(bends) / square(std::min(scale, upsampling));
  }
  return gains;
}

}  // namespace sunbake
