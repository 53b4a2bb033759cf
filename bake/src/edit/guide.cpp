#include "edit/guide.hpp"

#include <bit>

#include "draw/paint_rows.hpp"
#include "numeric/filters.hpp"
#include "numeric/pictures.hpp"
#include "numeric/upsampled_row.hpp"
#include "sunbake/edit.hpp"

namespace sunbake::baking {
namespace {

/// Of the correlation between a source and its guide at that size: in their values, and in the
/// steps from texel to texel. Two different glows may pass the first.
constexpr double least_likeness = 0.92;
constexpr double least_likeness_of_steps = 0.75;

/// How far a guide may pass the range of the texels around it: a share of that range, and enough
/// for grain where they are all alike.
constexpr float overshoot = 0.15F;
constexpr float grain = 4 * byte_step;

constexpr int projections = 6;
constexpr float seam_width = 1.5F;   // texels from an edge, past which an upscaler saw nothing
constexpr int largest_blend = 2048;  // pixels a side

/// Pearson's. Two flat series are alike.
class Correlation {
 public:
  void add(double a, double b) {
    const std::array terms{1.0, a, b, a * a, b * b, a * b};
    for (std::size_t i = 0; i < terms.size(); ++i) sums_[i] += terms[i];
  }

  double operator()() const {
    const auto [count, a, b, aa, bb, ab] = sums_;
    const double unseen = count * square(0.5 * byte_step) + 1e-30;
    const double n = std::max(count, 1.0);
    return (ab - a * b / n + unseen) /
           std::sqrt((aa - a * a / n + unseen) * (bb - b * b / n + unseen));
  }

 private:
  std::array<double, 6> sums_{};
};

/// 1 or more if they show the same thing in those channels, whatever its brightness.
double likeness_of(const Image& source, const Image& guide, int first_channel, int end_channel) {
  Correlation values;
  Correlation steps;
  for (int y = 0; y < source.height(); ++y) {
    for (int x = 0; x < source.width(); ++x) {
      const auto step = [&](const Image& picture, int dx, int dy) {
        return picture.clamped(x + dx, y + dy) - picture.clamped(x - dx, y - dy);
      };
      for (int c = first_channel; c < end_channel; ++c) {
        values.add(source(x, y)[c], guide(x, y)[c]);
        steps.add(step(source, 1, 0)[c], step(guide, 1, 0)[c]);
        steps.add(step(source, 0, 1)[c], step(guide, 0, 1)[c]);
      }
    }
  }
  return std::min(values() / least_likeness, steps() / least_likeness_of_steps);
}

/// The guide's light, with the redraw's alpha if it has none, and the redraw itself at the edges.
Image first_guess(const Guide& guide, const Image& redraw, int upsampling) {
  const Image picture = shrink(guide.picture, guide.picture.width() / redraw.width());
  return tabulate(redraw.size(), [&](int x, int y) {
    const float alpha = (guide.has_alpha ? picture : redraw)(x, y)[alpha_channel];
    const Rgba light = with_alpha(picture(x, y) * (guide.is_multiplied ? 1 : alpha), alpha);
    const int inset = std::min({x, y, redraw.width() - 1 - x, redraw.height() - 1 - y});
    return mix(redraw(x, y), light, smoothstep(inset / (seam_width * upsampling)));
  });
}

/// Back-projection (Irani and Peleg, 1991): each texel's mean becomes the redraw's, which has the
/// source's light without its bands. Black, clear and solid stay so, and halos are cut.
Image guided(const Source& source, const Image& redraw, int upsampling) {
  const Image wanted = shrink(redraw, upsampling);
  const Image lowest = min3x3(source.light, source.wrap);
  const Image highest = max3x3(source.light, source.wrap);
  const auto confined = [&](Rgba light, int x, int y) {
    const Rgba room = (highest(x, y) - lowest(x, y)) * overshoot + Rgba::all(grain);
    light = clamp(light, lowest(x, y) - room, highest(x, y) + room);
    if (lowest(x, y)[alpha_channel] == highest(x, y)[alpha_channel])
      light[alpha_channel] = lowest(x, y)[alpha_channel];
    const float alpha = std::clamp(light[alpha_channel], 0.0F, 1.0F);
    const float top = source.peak * (source.alpha == AlphaMode::straight ? alpha : 1);
    const auto most = [&](float around, float) { return around > 0 ? top : 0; };
    return with_alpha(clamp(light, {}, per_channel(highest(x, y), {}, most)), alpha);
  };
  Image picture = first_guess(source.guide, redraw, upsampling);
  for (int round = 0; round < projections; ++round) {
    const Image found = shrink(picture, upsampling);
    const Image lack =
        tabulate(wanted.size(), [&](int x, int y) { return wanted(x, y) - found(x, y); });
    UpsampledRow row(lack, upsampling, source.wrap);
    for (int v = 0; v < picture.height(); ++v) {
      row.move_to(v);
      for (int u = 0; u < picture.width(); ++u) {
        const int x = u / upsampling;
        picture(u, v) = confined(picture(u, v) + row.at(x, u % upsampling), x, v / upsampling);
      }
    }
  }
  return picture;
}

}  // namespace

void blend_redraw(const Source& source, const AnalysisOptions& options, Analysis& analysis) {
  Model& model = analysis.model;
  const int of_guide = source.guide.picture.width() / model.size.width;
  if ((of_guide == 0 && options.strength == 1) || options.safe || options.scale == 1) return;
  const int side = std::max(model.size.width, model.size.height);
  const int most = of_guide > 0 ? of_guide : std::clamp(largest_blend / side, 2, 8);
  const auto upsampling = static_cast<int>(std::bit_floor<unsigned>(std::min(options.scale, most)));

  Image picture = draw_light(model, upsampling);
  if (of_guide > 0) picture = guided(source, picture, upsampling);
  model.profile.clear();
  analysis.edges.clear();
  analysis.not_round = 1;
  model.detail = source.light;
  if (options.strength == 0) return;
  const Image plain = draw_light(model, upsampling);
  model.detail = tabulate(plain.size(), [&](int x, int y) {
    return mix(plain(x, y), picture(x, y), options.strength);
  });
}

}  // namespace sunbake::baking

namespace sunbake {

void set_guide(Source& source, Image picture) {
  using namespace baking;
  const Size size = source.light.size();
  const int upsampling = picture.width() / size.width;
  if (picture.size() != Size{size.width * upsampling, size.height * upsampling} || upsampling > 8 ||
      !std::has_single_bit<unsigned>(upsampling))
    throw Error("it must be 1, 2, 4 or 8 times its source's size");
  const Image small = shrink(picture, upsampling);
  if (!std::isfinite(sum(mean(small)))) throw Error("it holds NaN or infinity");

  Guide guide{.has_alpha = source.alpha != AlphaMode::opaque &&
                           likeness_of(source.light, small, alpha_channel, 4) >= 1};
  double likeness = likeness_of(source.light, small, 0, alpha_channel);
  if (source.alpha == AlphaMode::straight) {
    // Some upscalers keep colour and alpha apart, and some flatten them onto black.
    const Image multiplied = tabulate(
        size, [&](int x, int y) { return small(x, y) * source.light(x, y)[alpha_channel]; });
    const double as_straight = likeness_of(source.light, multiplied, 0, alpha_channel);
    guide.is_multiplied = !guide.has_alpha && likeness > as_straight;
    likeness = guide.is_multiplied ? likeness : as_straight;
  }
  if (likeness < 1) throw Error("it shows another picture");
  guide.picture = std::move(picture);
  source.guide = std::move(guide);
}

}  // namespace sunbake
