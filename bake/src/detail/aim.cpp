#include "detail/aim.hpp"

#include "numeric/filters.hpp"

namespace sunbake::baking {
namespace {

/// How far a crest may pass its texel, as a share of that texel's height over its flanks. A dark
/// line is what the eye takes for ringing, so a valley gets little.
constexpr float ridge_allowance = 0.8F;
constexpr float valley_allowance = 0.1F;

/// A texel that is barely above its darkest neighbour has no room for anything bright: nothing in
/// it rises more than this many times its own height. Likewise below its brightest neighbour.
constexpr float most_concentration = 8;

/// A texel lies at the foot of an edge if it has climbed less than this share of it.
constexpr float foot_height = 0.25F;

constexpr auto higher = [](const Rgba& a, const Rgba& b) { return max(a, b); };
constexpr auto lower = [](const Rgba& a, const Rgba& b) { return min(a, b); };

/// The picture with its ridges, or its valleys, carried on to where their crests may be.
template <typename Farther, typename Nearer>
Image with_crests(const Image& picture, Wrapping wrap, float allowance, Farther farther,
                  Nearer nearer) {
  return tabulate(picture.size(), [&](int x, int y) {
    const auto at = [&](int dx, int dy) { return wrapped(picture, x + dx, y + dy, wrap); };
    const Rgba& value = picture(x, y);
    const Rgba flanks = nearer(farther(at(-2, 0), at(2, 0)), farther(at(0, -2), at(0, 2)));
    return farther(value, value + (value - flanks) * allowance);
  });
}

/// A bound's mean over each texel, when it runs in straight lines between their middles.
Image averaged_back(const Image& bound, int upsampling, Wrapping wrap) {
  if (upsampling == 1) return bound;
  const auto along = [](const Rgba& before, const Rgba& value, const Rgba& after) {
    return value + (before + after - value * 2) * 0.125F;
  };
  const Image down = tabulate(bound.size(), [&](int x, int y) {
    return along(wrapped(bound, x, y - 1, wrap), bound(x, y), wrapped(bound, x, y + 1, wrap));
  });
  return tabulate(bound.size(), [&](int x, int y) {
    return along(wrapped(down, x - 1, y, wrap), down(x, y), wrapped(down, x + 1, y, wrap));
  });
}

}  // namespace

Aim::Aim(const Image& source, Image cleaned, const Rgba& slack, const Model& model)
    : wrap_(model.wrap),
      white_(with_alpha(Rgba::all(model.ceiling), 1)),
      texels_(std::move(cleaned)),
      lowest_(min3x3(with_crests(source, wrap_, valley_allowance, lower, higher), wrap_)),
      highest_(max3x3(with_crests(source, wrap_, ridge_allowance, higher, lower), wrap_)),
      floor_(Image::unfilled(source.size())),
      ceiling_(Image::unfilled(source.size())) {
  const Image least = min3x3(texels_, wrap_);
  const Image greatest = max3x3(texels_, wrap_);
  const Image edge_top = max3x3(greatest, wrap_);
  for_each_row(texels_.size(), [&](int y) {
    for (int x = 0; x < texels_.width(); ++x) {
      const Rgba& value = texels_(x, y);
      const Rgba above = value - least(x, y);
      const Rgba below = greatest(x, y) - value;
      const Rgba headroom = max(highest_(x, y) - value, min(below, slack));
      const Rgba depth = min(max(value - max(lowest_(x, y), {}), min(above, slack)),
                             headroom * (most_concentration - 1));
      // The foot of a bright edge is not dug into, or the edge would be drawn with a dark line.
      const Rgba height = divide(above, edge_top(x, y) - least(x, y) + Rgba::all(1e-12F));
      const Rgba held = min(above * max(Rgba::all(1) - height * (1 / foot_height), {}), depth);
      floor_(x, y) = value - depth + held;
      ceiling_(x, y) = value + min(headroom, above * (most_concentration - 1));
      lowest_(x, y) = min(lowest_(x, y) - slack, floor_(x, y));
      highest_(x, y) = min(max(highest_(x, y) + slack, ceiling_(x, y)), white_);
    }
  });
}

Image Aim::mean_floor(int upsampling) const {
  return averaged_back(floor_, upsampling, wrap_);
}

Image Aim::mean_ceiling(int upsampling) const {
  Image ceiling = averaged_back(ceiling_, upsampling, wrap_);
  for (Rgba& texel : ceiling.values()) texel = min(texel, white_);
  return ceiling;
}

Aim::Row::Row(const Aim& aim, const Place& row)
    : floor_(aim.floor_, row, aim.wrap_),
      ceiling_(aim.ceiling_, row, aim.wrap_),
      lowest_(aim.lowest_.row(row.texel)),
      highest_(aim.highest_.row(row.texel)) {}

}  // namespace sunbake::baking
