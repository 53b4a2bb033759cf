#include "pixels/bc7/shapes.hpp"

#include <algorithm>

namespace sunbake::formats::bc7 {
namespace {

constexpr auto second_halves = [] {
  std::array<TexelSet, two_subsets.size()> halves{};
  for (std::size_t number = 0; number < halves.size(); ++number) {
    for (int place = 0; place < block_texels; ++place) {
      halves[number] |= two_subsets[number].subset_at(place) << place;
    }
  }
  return halves;
}();

/// Unlike std::popcount, it vectorises on any CPU.
std::int16_t count_of(TexelSet set) {
  set -= set >> 1 & 0x5555;
  set = (set & 0x3333) + (set >> 2 & 0x3333);
  set = (set + (set >> 4)) & 0x0F0F;
  return static_cast<std::int16_t>((set + (set >> 8)) & 31);
}

}  // namespace

Shape halved(const BlockLayout& layout, int partition) {
  return {&layout, second_halves[partition], static_cast<std::uint8_t>(partition)};
}

int best_partition(const Patch& patch) {
  const int channel = greatest_channel(patch.range, 4);
  float sum = 0;
  for (const Rgba& texel : patch.texels) sum += texel[channel];
  TexelSet above_mean = 0;
  for (int place = 0; place < block_texels; ++place) {
    above_mean |= int{patch.texels[place][channel] * patch.count > sum} << place;
  }
  // The number rides below the count of misplaced texels, so that the search is one minimum.
  constexpr std::int16_t count = second_halves.size();
  std::int16_t least = block_texels * count;
  for (std::int16_t number = 0; number < count; ++number) {
    const std::int16_t differing = count_of((second_halves[number] ^ above_mean) & patch.inside);
    const std::int16_t misplaced = std::min<std::int16_t>(differing, patch.count - differing);
    least = std::min<std::int16_t>(least, misplaced * count + number);
  }
  return least % count;
}

int greatest_channel(const Rgba& values, int count) {
  const auto channels = std::span(values.channels).first(count);
  return static_cast<int>(std::ranges::max_element(channels) - channels.begin());
}

}  // namespace sunbake::formats::bc7
