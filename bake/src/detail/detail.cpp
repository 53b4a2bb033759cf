#include "detail/detail.hpp"

#include "detail/compose.hpp"
#include "detail/learned/features.hpp"
#include "detail/ring_trials.hpp"
#include "draw/paint_rows.hpp"
#include "numeric/filters.hpp"
#include "numeric/pictures.hpp"

namespace sunbake::baking {
namespace {

/// Detail::automatic drops a residual whose root mean square is under both of these.
constexpr float negligible_residual = 0.1F;  // quantisation half-steps
constexpr float negligible_share = 0.02F;    // of the picture's standard deviation

/// Rings are no account of a picture if so little of them is kept, or they leave so much of it.
constexpr float least_ring_share = 0.25F;
constexpr float most_not_round = 0.5F;

/// A detail layer's pixels to a texel, each way. Small sources have rays thinner than a texel, and
/// large ones cannot afford the memory.
int upsampling_for(const Source& source, int scale) {
  const int side = std::max(source.light.width(), source.light.height());
  int upsampling = side <= 128 ? 4 : side <= 1024 || source.peak > 1 ? 2 : 1;
  while (upsampling > scale) upsampling /= 2;
  return upsampling;
}

void drop_rings(Analysis& analysis) {
  Model& model = analysis.model;
  model.profile.clear();
  model.shape = {model.size.width / 2.0F, model.size.height / 2.0F};
  analysis.edges.clear();
  analysis.point_sampled = false;
  analysis.fell_back = true;
  analysis.not_round = 1;
}

Rgba unrounded_light(const Residual& residual) {
  return mean(residual.picture) + (residual.rings.empty() ? residual.black : mean(residual.rings));
}

/// Restores the composition's light, and takes away what the model will draw by itself.
Image detail_layer(Composition composition, const Proposals& proposals, bool keeps_rings) {
  const Rgba missing = unrounded_light(proposals.residual) - composition.light;
  const Rgba step =
      clamp(missing / (composition.mean_room + Rgba::all(1e-12F)), Rgba::all(-1), Rgba::all(1));
  Image& picture = composition.picture;
  const int parts = proposals.upsampling;
  const std::vector<Rect> tiles = tiles_of(proposals.model.size);
  parallel_for(static_cast<int>(tiles.size()), [&, room = composition.room](int i) {
    const Rect& tile = tiles[i];
    LimitRow row(proposals, tile);
    for (int v = 0; v < tile.size.height * parts; ++v) {
      row.move_to(v);
      Rgba* pixel = &picture(tile.x * parts, tile.y * parts + v);
      for (int x = 0; x < tile.size.width; ++x, pixel += parts) {
        if (row.is_settled(x, v / parts)) continue;
        for (int part = 0; part < parts; ++part) {
          const Limits limits = row.limits(x, part);
          pixel[part] += room(limits, pixel[part]) * step;
          if (!keeps_rings) continue;
          const Rgba rings = row.rings(x, part);
          pixel[part] -= rings;
          // Black is passed, or what interpolation leaves would be dithered into specks.
          if (brightest_colour(limits.ceiling) == 0)
            pixel[part] -= with_alpha(rings * 0.5F + Rgba::all(byte_step / 2), 0);
        }
      }
    }
  });
  return std::move(picture);
}

}  // namespace

void fit_detail(const Source& source, const Rounding& rounding, const AnalysisOptions& options,
                Analysis& analysis) {
  Model& model = analysis.model;
  const Rgba half_step = rounding.typical_half_step();
  const bool rings_alone = options.detail == Detail::round && !options.safe;
  if (model.profile.empty() || (!rings_alone && rings_make_seam(model, half_step)))
    drop_rings(analysis);
  Residual residual = find_residual(source, rounding, analysis);
  const float left = sum(mean_square(residual.picture));
  analysis.not_round = left > 0 ? left / std::max(variance(source.light), left) : 0;
  analysis.dithered = residual.dithered;
  // What little point samples leave may be a sliver of wild rings along the frame.
  const bool negligible =
      left == 0 || (options.detail == Detail::automatic && !analysis.point_sampled &&
                    left < sum(square(half_step * negligible_residual)) &&
                    analysis.not_round < square(negligible_share));
  if (rings_alone || negligible) return;

  const Enlarge how = options.safe ? Enlarge::plain : options.enlarge;
  const int upsampling = upsampling_for(source, options.scale);
  bool keeps_rings = false;
  {
    const Proposals proposals(source, half_step, model, std::move(residual), upsampling, how);
    Composition composition =
        compose(proposals, PictureTraits(proposals, half_step, analysis.point_sampled), how);
    keeps_rings =
        composition.ring_share >= least_ring_share && analysis.not_round <= most_not_round;
    model.detail = detail_layer(std::move(composition), proposals, keeps_rings);
  }
  if (keeps_rings && rings_leave_ghost(model, options.scale)) {
    model.detail = draw_light(model, upsampling);
    keeps_rings = false;
  }
  if (!keeps_rings) drop_rings(analysis);
}

}  // namespace sunbake::baking
