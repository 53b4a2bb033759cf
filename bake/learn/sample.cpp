// Runs the baker's own measurements on a training picture, for samples.py.
#include "detail/compose.hpp"
#include "detail/learned/network.hpp"
#include "fit/fit.hpp"
#include "numeric/filters.hpp"

namespace sunbake::baking {
namespace {

Image image_from(const float* values, int side) {
  return tabulate({side, side}, [&](int x, int y) {
    const float* texel = values + std::ptrdiff_t{4} * (y * side + x);
    return Rgba{texel[0], texel[1], texel[2], texel[3]};
  });
}

void append(const Rgba& colour, float*& out) {
  out = std::ranges::copy(colour.channels, out).out;
}

}  // namespace

/// `stored` is a square of straight RGBA, and `original` is its light, four times finer.
///
/// Fills `colours` with that of each colour axis, that of the rays, and the most room.
/// Fills `per_texel` with each texel's features, then its normalisation.
/// Fills `per_pixel` with how far the original, the floor and the ceiling lie above a plain
/// enlargement; then what the rings add to that, the residual, and what the rays add.
/// Returns false if the rings leave nothing to learn from.
extern "C" bool make_sample(const float* stored, const float* original, int side, bool rounded,
                            bool with_rings, float* colours, float* per_texel, float* per_pixel) {
  const SampleType samples = rounded ? SampleType::uint8 : SampleType::floating;
  const Source source = prepare({image_from(stored, side), DeclaredAlpha::straight, samples},
                                {.wrap_x = Wrap::clamp, .wrap_y = Wrap::clamp, .grid = Size{1, 1}});
  const Rounding rounding(source);
  const Rgba half_step = rounding.typical_half_step();
  Analysis analysis{{.size = {side, side}, .alpha = source.alpha}};
  if (with_rings) fit_rings(source, rounding, Detail::automatic, analysis);
  Residual residual = find_residual(source, rounding, analysis);
  if (mean_square(residual.picture) == Rgba{}) return false;
  const Proposals proposals(source, half_step, analysis.model, std::move(residual),
                            network_upsampling, Enlarge::learned);
  const PictureTraits traits(proposals, half_step, analysis.point_sampled);
  const Rect whole{0, 0, {side, side}};
  const PaddedTile area = proposals.padded(whole, 0);
  const FeatureMaps maps(proposals, traits, area);

  for (const Rgba& axis : {Rgba{1, 0, 0, 0}, Rgba{0, 1, 0, 0}, Rgba{0, 0, 1, 0}, Rgba{0, 0, 0, 1}})
    append(traits.axes.colour(axis), colours);
  append(proposals.rays.colour, colours);
  append(Rgba::all(room_for(traits.storage).most), colours);
  for (int i = 0; i < side * side; ++i) {
    const auto [unit, roundness] = maps.normalisation(i % side, i / side);
    per_texel = std::ranges::copy(maps.features(i % side, i / side), per_texel).out;
    append(unit, per_texel);
    *per_texel++ = roundness;
  }
  const Image truth = image_from(original, side * network_upsampling);
  ProposalRow row(proposals, whole);
  for (int v = 0; v < truth.height(); ++v) {
    row.move_to(v);
    for (int u = 0; u < truth.width(); ++u) {
      const int x = u / network_upsampling;
      const int part = u % network_upsampling;
      const Rgba smooth =
          proposals.has_rings() ? row.smooth_rings(x, part) : proposals.residual.black;
      const Rgba rings = proposals.has_rings() ? row.rings(x, part) : smooth;
      const Rgba plain = smooth + row.residual(x, part);
      const Limits limits = row.limits(x, part);
      for (const Rgba& term : {truth(u, v) - plain, limits.floor - plain, limits.ceiling - plain,
                               rings - smooth, row.residual(x, part)})
        append(term, per_pixel);
      *per_pixel++ = row.rays(x, part);
    }
  }
  return true;
}

}  // namespace sunbake::baking
