#include "detail/residual.hpp"

#include "detail/blending_slack.hpp"
#include "draw/painter.hpp"
#include "model/ring_metric.hpp"
#include "numeric/colour.hpp"
#include "numeric/filters.hpp"
#include "numeric/pictures.hpp"

namespace sunbake::baking {
namespace {

/// The rings are not exact either. In typical half-steps.
constexpr float ring_error = 0.1F;

/// The mean excess around a texel, in half-steps, under which it is chance, and at which half of
/// the texel's whole difference is believed.
constexpr float chance_excess = 0.02F;
constexpr float telling_excess = 0.05F;

/// In texels: a point sample this near to an edge may have fallen on either side.
constexpr float point_doubt = 0.15F;

/// The rings as point samples would see them.
Image point_sampled_rings(const Source& source, const Model& model, const Image& averaged) {
  const RingMetric metric(model.shape);
  const bool framed = model.black_border || model.ground;
  return tabulate(model.size, [&](int x, int y) {
    // No sample tells of the outer half of the outermost texels, where rings may run wild.
    if (!framed && is_outermost(x, y, model.size)) return averaged(x, y);
    const float radius = metric.at(x + 0.5F, y + 0.5F).radius;
    const Rgba inner = colour_at(model.profile, std::max(radius - point_doubt, 0.0F));
    const Rgba outer = colour_at(model.profile, radius + point_doubt);
    const Rgba own = colour_at(model.profile, radius);
    return clamp(source.light(x, y), min(own, min(inner, outer)), max(own, max(inner, outer)));
  });
}

/// Tells dither from faint detail: it puts many texels on the second nearest level and hardly any
/// on the third, and neighbouring texels do not stray together.
struct GrainCount {
  int outside = 0;      ///< Of their range; black texels too.
  int wrongly_lit = 0;  ///< Black texels that the rings put well above black.
  int lit = 0;
  int on_second = 0;
  int farther = 0;
  double energy = 0;
  double agreement = 0;

  /// `stray` and the `previous` texel's are in half-steps.
  void add(const Rgba& stray, const Rgba& previous) {
    const float distance = largest(abs(stray));
    ++lit;
    on_second += distance > 1.2F ? 1 : 0;
    farther += distance > 2.4F ? 1 : 0;
    if (distance > 2.4F) return;
    energy += dot(stray, stray);
    agreement += dot(stray, previous);
  }

  GrainCount& operator+=(const GrainCount& other) {
    outside += other.outside;
    wrongly_lit += other.wrongly_lit;
    lit += other.lit;
    on_second += other.on_second;
    farther += other.farther;
    energy += other.energy;
    agreement += other.agreement;
    return *this;
  }

  bool is_dither() const {
    return on_second > lit / 8 && farther * 8 < on_second && agreement < 0.02 * energy;
  }
};

}  // namespace

Residual find_residual(const Source& source, const Rounding& rounding, const Analysis& analysis) {
  const Size size = source.light.size();
  const Rgba typical = rounding.typical_half_step();
  const Rgba per_half_step = divide(Rgba::all(1), typical);
  const Rgba black = black_of(source.alpha);

  if (analysis.model.profile.empty()) {
    return {.picture = tabulate(size, [&](int x, int y) { return rounding(x, y).middle - black; }),
            .black = black};
  }
  Image rings = downsample(analysis.model, 4);
  Image difference =
      analysis.point_sampled ? point_sampled_rings(source, analysis.model, rings) : copy_of(rings);
  const BlendingSlack slack(analysis, source.light, difference, typical);
  Image half_step = Image::unfilled(size);
  const GrainCount grain = sum_over_rows(size, GrainCount{}, [&](GrainCount& count, int y) {
    Rgba previous;
    for (int x = 0; x < size.width; ++x) {
      const Range range = rounding(x, y);
      difference(x, y) = slack.forgive(range.middle - difference(x, y), x, y);
      half_step(x, y) = range.half_step + typical * ring_error;
      const Rgba stray = difference(x, y) * per_half_step;
      count.outside += largest(abs(difference(x, y)) - half_step(x, y)) > 0 ? 1 : 0;
      if (source.light(x, y) != black) {
        count.add(stray, previous);
      } else if (largest(abs(stray)) > 2) {
        ++count.wrongly_lit;
      }
      previous = clamp(stray, Rgba::all(-2), Rgba::all(2));
    }
  });
  if (grain.outside == 0)
    return {.picture = Image(size), .rings = std::move(rings), .black = black};
  const bool dithered = source.depth.widening != Widening::none && grain.is_dither();
  // Rings that often light black texels, as the mean of a star's rays does, are no guide to them.
  const bool hidden_tail =
      brightest_colour(typical) >= byte_step && grain.wrongly_lit * 100 <= grain.lit;
  const auto excess = [&](int x, int y) {
    return beyond(difference(x, y), half_step(x, y) * (dithered ? 2 : 1));
  };

  const Grid<float> nearby = blur(
      blur(tabulate(size, [&](int x, int y) { return sum(abs(excess(x, y)) * per_half_step); }), 1),
      2);
  for_each_row(size, [&](int y) {
    for (int x = 0; x < size.width; ++x) {
      if (hidden_tail && source.light(x, y) == black) {
        difference(x, y) = excess(x, y);
        continue;
      }
      const float level = std::max(0.0F, nearby(x, y) - chance_excess);
      difference(x, y) = mix(excess(x, y) * std::min(1.0F, level / (2 * telling_excess)),
                             difference(x, y), level / (level + telling_excess));
    }
  });
  return {std::move(difference), std::move(rings), black, dithered};
}

}  // namespace sunbake::baking
