#include "pipeline/scan/effect_pixels.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include "formats/image/border.hpp"

namespace sunbake::pipeline {
namespace {

constexpr int thumbnail_side = 128;

// Ink is a texel's distance from the ground, as a share of nearly the greatest.
constexpr float least_ink = 0.04F;
constexpr float faint_ink = 0.3F;

// As shares of the mean ink.
constexpr float quiet_side = 0.3F;
constexpr float quiet_corners = 0.2F;

constexpr float most_offset = 0.15F;  // of the frame
constexpr float most_outline = 0.7F;  // the step down to the ground, over the sprite's mean ink
constexpr float much_faint = 0.45F;   // of the sprite
constexpr float icon_step = 0.55F;    // the typical step between two texels that differ
constexpr float soft_step = 0.3F;
constexpr float most_along_beam = 0.35F;  // of the change across it

float distance(const Rgba& a, const Rgba& b) {
  const Rgba apart = max(a - b, b - a);
  return std::ranges::max(apart.channels);
}

template <typename Value, typename Key>
Value quantile(std::vector<Value> values, double share, Key key) {
  const auto nth =
      values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, nth, {}, key);
  return *nth;
}

/// Samples, and not averages, so that a hard edge stays hard.
Image thumbnail_of(const Picture& picture) {
  const Image& image = picture.image;
  const int stride = std::max(1, std::max(image.width(), image.height()) / thumbnail_side);
  const bool has_alpha = detect_alpha(picture) != AlphaMode::opaque;
  Image small({(image.width() + stride - 1) / stride, (image.height() + stride - 1) / stride});
  for (int y = 0; y < small.height(); ++y) {
    for (int x = 0; x < small.width(); ++x) {
      const Rgba texel = min(max(image(x * stride, y * stride), Rgba()), Rgba::all(1));
      small(x, y) = Rgba{texel[0], texel[1], texel[2], 1} * (has_alpha ? texel[alpha_channel] : 1);
    }
  }
  return small;
}

/// The border's usual colour if it has one, and otherwise a dark one.
Rgba ground_under(const Image& light) {
  std::vector<Rgba> border;
  for_each_border_texel(light, [&](const Rgba& texel) { border.push_back(texel); });
  // The channels settle a tie, which would otherwise go by the texels' order.
  const auto level = [](const Rgba& texel) {
    return std::pair(texel[0] + texel[1] + texel[2] + texel[3], texel.channels);
  };
  const Rgba usual = quantile(border, 0.5, level);
  const auto straying = [&](const Rgba& texel) { return distance(texel, usual); };
  return straying(quantile(border, 0.5, straying)) < 0.02F ? usual : quantile(border, 0.25, level);
}

struct Mean {
  void add(float value) {
    total += value;
    ++count;
  }
  float operator()() const { return count > 0 ? total / count : 0; }

  float total = 0;
  int count = 0;
};

struct InkFigures {
  explicit InkFigures(const Grid<float>& ink) {
    const auto [width, height] = ink.size();
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const float own = ink(x, y);
        const std::array place{(x + 0.5F) / width - 0.5F, (y + 0.5F) / height - 0.5F};
        const std::array is_on_side{x == 0, x == width - 1, y == 0, y == height - 1};
        all.add(own);
        if (own > least_ink) lit.add(own);
        if (own > least_ink) faint.add(own < faint_ink ? 1 : 0);
        if (place[0] * place[0] + place[1] * place[1] > 0.3F) corners.add(own);
        for (std::size_t i = 0; i < sides.size(); ++i) {
          if (is_on_side[i]) sides[i].add(own);
        }
        for (const int axis : {0, 1}) {
          const float next = ink.clamped(x + 1 - axis, y + axis);
          moments[axis] += own * place[axis];
          changes[axis] += std::abs(next - own);
          squared_changes += (next - own) * (next - own);
          if ((own > least_ink) != (next > least_ink)) outline.add(std::abs(next - own));
        }
      }
    }
    std::ranges::sort(sides, {}, [](const Mean& side) { return side(); });
  }

  Mean all, lit, faint, corners, outline;
  std::array<Mean, 4> sides;  ///< The quietest first.
  std::array<float, 2> moments{};
  std::array<float, 2> changes{};
  float squared_changes = 0;
};

}  // namespace

Look look_of(const Picture& picture) {
  const Image light = thumbnail_of(picture);
  if (std::min(light.width(), light.height()) < 4) return Look::blank;
  const Rgba mean = std::accumulate(light.values().begin(), light.values().end(), Rgba()) *
                    (1.0F / light.size().area());
  if (mean[2] > 0.7F && std::abs(mean[0] - 0.5F) < 0.1F && std::abs(mean[1] - 0.5F) < 0.1F)
    return Look::normal_map;

  const Rgba ground = ground_under(light);
  Grid<float> ink(light.size());
  std::ranges::transform(light.values(), ink.values().begin(),
                         [&](const Rgba& texel) { return distance(texel, ground); });
  const float peak = std::max(
      quantile(std::vector(ink.values().begin(), ink.values().end()), 0.995, std::identity()),
      std::ranges::max(ink.values()) / 4);
  if (peak < 0.03F) return Look::blank;
  for (float& value : ink.values()) value = std::min(value / peak, 1.0F);

  const InkFigures figures(ink);
  if (figures.sides[1]() > quiet_side * figures.all()) return Look::filled;
  const auto [along, across] = std::minmax(figures.changes[0], figures.changes[1]);
  const float step = figures.squared_changes / (along + across);
  const float outline = figures.outline() / figures.lit();
  if (step > icon_step && figures.faint() < faint_ink) return Look::icon;
  const float offset =
      std::max(std::abs(figures.moments[0]), std::abs(figures.moments[1])) / figures.all.total;
  const bool is_sprite = figures.corners() < quiet_corners * figures.all() &&
                         offset < most_offset &&
                         (outline < most_outline || figures.faint() > much_faint);
  const bool is_beam = along < most_along_beam * across && outline < soft_step &&
                       std::max({ground[0], ground[1], ground[2]}) < 0.1F;
  if (!is_sprite && !is_beam) return Look::placed;
  return is_sprite && outline < soft_step && step < soft_step / 2 ? Look::glow : Look::sprite;
}

}  // namespace sunbake::pipeline
