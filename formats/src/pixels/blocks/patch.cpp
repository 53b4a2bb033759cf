#include "pixels/blocks/patch.hpp"

#include <utility>

namespace sunbake::formats {
namespace {

/// In codes. Float arithmetic may leave a grey's channels this far apart.
constexpr float grey_spread = 0.01F;

const Rgba* texel_at(const Strip& strip, int left, int y) {
  return &strip.unrounded[static_cast<std::size_t>(y) * strip.size.width + left];
}

ChannelSet channels_at(const Rgba& codes, float value) {
  return (codes[0] == value) | (codes[1] == value) << 1 | (codes[2] == value) << 2 |
         (codes[3] == value) << 3;
}

/// Of each colour from green.
Rgba tint_of(const Rgba& codes) {
  const Rgba difference = (codes - Rgba::all(codes[1])) * Rgba(1, 1, 1, 0);
  return max(difference, Rgba() - difference);
}

bool is_grey(const Patch& patch) {
  // A channel that is unlit or full stays so, and the others could not follow it.
  const auto mixed = [](int set) { return (set & 1) * colour_channels != (set & colour_channels); };
  const auto slight = [](const Rgba& tint) { return std::max(tint[0], tint[2]) <= grey_spread; };
  if (mixed(patch.unlit) || mixed(patch.full) || !slight(tint_of(patch.texels[0]))) return false;
  Rgba most;
  for (const Rgba& texel : patch.texels) most = max(tint_of(texel), most);
  return slight(most);
}

/// As the rule shows them, and 0 outside the strip.
std::array<Rgba, block_texels> shown_texels(const Strip& strip, int left, int top,
                                            const LightRule& rule) {
  const int width = strip.size.width - left;
  const int height = strip.size.height - top;
  const Rgba* const corner = texel_at(strip, left, top);
  const auto tabulate = [&]<int... Places>(auto inside, std::integer_sequence<int, Places...>) {
    return std::array{(inside(Places % 4, Places / 4)
                           ? rule.shown(corner[Places / 4 * strip.size.width + Places % 4])
                           : Rgba())...};
  };
  constexpr auto places = std::make_integer_sequence<int, block_texels>();
  if (width >= 4 && height >= 4) return tabulate([](int, int) { return true; }, places);
  return tabulate([=](int x, int y) { return x < width && y < height; }, places);
}

struct Bounds {
  Rgba least;
  Rgba most;
};

/// By halves, so that no comparison waits long for another.
template <int First = 0, int Count = block_texels>
inline Bounds bounds_of(const std::array<Rgba, block_texels>& texels) {
  if constexpr (Count == 1) {
    return {texels[First], texels[First]};
  } else {
    const Bounds a = bounds_of<First, Count / 2>(texels);
    const Bounds b = bounds_of<First + Count / 2, Count / 2>(texels);
    return {min(a.least, b.least), max(a.most, b.most)};
  }
}

/// With the first texel in place of those outside the level.
std::array<Rgba, block_texels> filled(const Patch& patch) {
  std::array texels = patch.texels;
  for (int place = 0; place < block_texels; ++place) {
    if (!holds(patch.inside, place)) texels[place] = texels[0];
  }
  return texels;
}

Light light_of(const std::array<Rgba, block_texels>& shown, const LightRule& rule) {
  Rgba plain, products;
  for (const Rgba& texel : shown) plain += texel;
  if (!rule.blends()) return {plain, Rgba()};
  for (const Rgba& texel : shown) products += texel * texel[alpha_channel];
  return {plain, products * Rgba(1.0F / 255, 1.0F / 255, 1.0F / 255, 0)};
}

/// Those whose `channels` are all 0.
TexelSet zeros_in(const Patch& patch, const Rgba& channels) {
  unsigned zeros = 0;
  for (int place = 0; place < block_texels; ++place) {
    zeros |= unsigned{dot(patch.texels[place], channels) == 0} << place;
  }
  return static_cast<TexelSet>(zeros & patch.inside);
}

}  // namespace

Patch::Patch(const Strip& strip, int left, int top, const LightRule& rule, bool keeps_grey)
    : texels(shown_texels(strip, left, top, rule)), light(light_of(texels, rule)) {
  const int width = std::min(4, strip.size.width - left);
  const int height = std::min(4, strip.size.height - top);
  count = width * height;
  inside = ((1 << width) - 1) * 0x1111 >> 4 * (4 - height);

  Rgba sum = light.plain;
  if (rule.curve() != nullptr) {
    sum = Rgba();
    for (Rgba& texel : texels) sum += texel = LightRule::with_curve(texel);
  }
  faint = std::min(std::min(sum[0], sum[1]), std::min(sum[2], sum[3])) < count;

  const auto [least, most] = count == block_texels ? bounds_of(texels) : bounds_of(filled(*this));
  range = most - least;
  unlit = channels_at(most, 0);
  full = channels_at(least, 255);
  if (dot(least, {1, 1, 1, 0}) == 0) black = zeros_in(*this, {1, 1, 1, 0});
  if (least[alpha_channel] == 0) clear = zeros_in(*this, {0, 0, 0, 1});

  grey = keeps_grey && is_grey(*this);
  if (!grey) return;
  for (Rgba& texel : texels) texel = Rgba(1, 1, 1, 0) * texel[1] + Rgba(0, 0, 0, 1) * texel;
}

std::optional<ChannelSet> blank_at(const Strip& strip, int left, int top, const LightRule& rule) {
  if (left + 4 > strip.size.width || top + 4 > strip.size.height) return std::nullopt;
  const Rgba& first = *texel_at(strip, left, top);
  if (first[1] > 1e-6F && first[1] < 1) return std::nullopt;  // spares most lit blocks the rest
  const auto [least, most] = bounds_of(shown_texels(strip, left, top, rule));
  const ChannelSet full = channels_at(least, 255);
  return (full | channels_at(most, 0)) == all_channels ? std::optional(full) : std::nullopt;
}

Light light_of_blank(ChannelSet full, const LightRule& rule) {
  const Rgba plain =
      Rgba(holds(full, 0), holds(full, 1), holds(full, 2), holds(full, 3)) * (255 * block_texels);
  const bool blends = rule.blends() && holds(full, alpha_channel);
  return {plain, blends ? plain * Rgba(1, 1, 1, 0) : Rgba()};
}

}  // namespace sunbake::formats
