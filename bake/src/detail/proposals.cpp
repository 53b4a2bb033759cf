#include "detail/proposals.hpp"

#include "detail/enlarge.hpp"
#include "detail/rays/rays.hpp"
#include "detail/rays/tint.hpp"
#include "draw/paint_rows.hpp"
#include "model/ring_metric.hpp"
#include "numeric/filters.hpp"
#include "numeric/pictures.hpp"

namespace sunbake::baking {

Rays propose_rays(const Image& residual, const Source& source, const Rgba& half_step,
                  const Model& model, int upsampling) {
  Rays rays{.centre = {model.shape.centre_x, model.shape.centre_y}};
  // Parallel stripes pass for rays from a centre outside the picture, and rays would not tile.
  if (model.profile.empty() || !centred_within(model.shape, model.size) ||
      model.wrap != Wrapping{}) {
    rays.averaged = Grid<float>(model.size);
    return rays;
  }
  const Tint tint = find_tint(residual, half_step, source.depth.grey);
  const Grid<float> amplitude =
      tabulate(model.size, [&](int x, int y) { return dot(residual(x, y), tint.measure); });
  const int drawn = std::max(upsampling, 2);  // one sample a texel is no average
  const Grid<float> fine = fit_rays(amplitude, rays.centre, drawn);
  rays.colour = tint.colour;
  rays.averaged = shrink(fine, drawn);
  const Grid<float> plain = enlarge(rays.averaged, upsampling, {});
  rays.finer = tabulate(plain.size(), [&](int x, int y) {
    return upsampling == drawn ? fine(x, y) - plain(x, y) : 0;
  });
  return rays;
}

Image propose_rings(const Model& model, const Image& averaged, int upsampling) {
  Image added = enlarge(averaged, upsampling, model.wrap);
  paint_rows(Canvas(model, upsampling), [&](int y, std::span<const Rgba> row) {
    for (int x = 0; x < added.width(); ++x) added(x, y) = row[x] - added(x, y);
  });
  return added;
}

}  // namespace sunbake::baking
