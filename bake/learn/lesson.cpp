// Runs the baker's own fit on a training picture, for lessons.py.
#include "detail/enlarge.hpp"
#include "detail/learned/evidence.hpp"
#include "fit/fit.hpp"
#include "numeric/filters.hpp"
#include "numeric/pictures.hpp"

namespace sunbake::baking {
namespace {

constexpr int upsampling = 4;

Image image_from(const float* values, int side) {
  return tabulate({side, side}, [&](int x, int y) {
    const float* texel = values + std::ptrdiff_t{4} * (y * side + x);
    return Rgba{texel[0], texel[1], texel[2], texel[3]};
  });
}

}  // namespace

/// `stored` is a square of straight RGBA, and `original` is its light, four times finer.
///
/// Fills `per_texel` with each texel's features, then its yardstick's unit and roundness.
/// Fills `per_pixel`, on the colour axes, with what a plain enlargement lacks of the original, then
/// what the rings add to it, what the rays add, and the residual.
/// Returns false if the rings leave nothing to learn from.
extern "C" bool make_lesson(const float* stored, const float* original, int side, bool rounded,
                            bool with_rings, float* per_texel, float* per_pixel) {
  const SampleType samples = rounded ? SampleType::uint8 : SampleType::floating;
  const Source source = prepare({image_from(stored, side), DeclaredAlpha::straight, samples},
                                {.wrap_x = Wrap::clamp, .wrap_y = Wrap::clamp});
  const Rounding rounding(source);
  Analysis analysis{{.size = {side, side}, .alpha = source.alpha}};
  if (with_rings) fit_rings(source, rounding, analysis);
  const Residual residual = find_residual(source, rounding, analysis);
  if (mean_square(residual.picture) == Rgba{}) return false;
  const Rays rays = propose_rays(residual.picture, source, rounding.typical_half_step(),
                                 analysis.model, upsampling);
  const Evidence evidence(source, rounding, residual, rays, analysis.point_sampled);

  for (int i = 0; i < side * side; ++i) {
    const auto [unit, roundness] = evidence.yardstick(i % side, i / side);
    per_texel = std::ranges::copy(evidence.features(i % side, i / side), per_texel).out;
    per_texel = std::ranges::copy(unit.channels, per_texel).out;
    *per_texel++ = roundness;
  }
  const Image truth = image_from(original, side * upsampling);
  const Image rings = propose_rings(analysis.model, residual.rings, upsampling);
  const Image plain_rings = enlarge(residual.rings, upsampling, {});
  const Image left = enlarge(residual.picture, upsampling, {});
  for (int y = 0; y < truth.height(); ++y) {
    for (int x = 0; x < truth.width(); ++x) {
      const Rgba lack = truth(x, y) - plain_rings(x, y) - left(x, y);
      const Rgba ray = rays.finer.empty() ? Rgba{} : rays.colour * rays.finer(x, y);
      for (const Rgba& term : {lack, rings(x, y), ray, left(x, y)})
        per_pixel = std::ranges::copy(evidence.axes().components(term).channels, per_pixel).out;
    }
  }
  return true;
}

}  // namespace sunbake::baking
