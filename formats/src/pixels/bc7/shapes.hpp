// The modes that the encoder writes. Three parts, and mode 4, are too coarse for smooth pictures.
#pragma once

#include "pixels/bc7/modes.hpp"
#include "pixels/blocks/block.hpp"

namespace sunbake::formats::bc7 {

/// `lone_channel` counts in a mode that has a second index.
constexpr BlockLayout layout_of(int number, int lone_channel = alpha_channel) {
  const Mode& mode = modes[number];
  const auto kind = [&](int channels, int field_bits, int index_bits) {
    const int bits = field_bits + mode.parity_per_endpoint + mode.parity_per_subset;
    const Parity parity = mode.parity_per_endpoint > 0 ? Parity::per_end
                          : mode.parity_per_subset > 0 ? Parity::per_ramp
                                                       : Parity::none;
    return RampKind{
        static_cast<ChannelSet>(channels), {bits, bits, bits, bits}, (1 << index_bits) - 1, parity};
  };
  BlockLayout layout{.mode = number, .weight_grid = 64, .dithered = true};
  layout.kinds[0] = kind(mode.alpha > 0 ? all_channels : colour_channels, mode.colour, mode.index);
  if (mode.subsets == 2) layout.kinds[1] = layout.kinds[0];
  if (mode.second_index > 0) {
    layout.kinds[0].channels ^= 1 << lone_channel;
    layout.kinds[1] = kind(1 << lone_channel, mode.alpha, mode.second_index);
  }
  return layout;
}

/// Sixteen steps for all four channels, which are all odd or all even at each end.
inline constexpr BlockLayout joint = layout_of(6);

/// Four steps for one channel, and four for the rest. With alpha apart, it can draw any patch.
inline constexpr std::array split{layout_of(5, 0), layout_of(5, 1), layout_of(5, 2), layout_of(5)};

/// Two parts of the block, with eight steps each. Alpha is 255.
inline constexpr BlockLayout coarse_halves = layout_of(1);

/// The same, with four steps each between finer ends.
inline constexpr BlockLayout fine_halves = layout_of(3);

/// Two parts with four steps each, for all four channels, between coarse ends.
inline constexpr BlockLayout alpha_halves = layout_of(7);

/// `partition` is a row of `two_subsets`.
Shape halved(const BlockLayout& layout, int partition);

/// The partition that best parts the patch's widest channel at its mean.
int best_partition(const Patch& patch);

/// The first of the greatest, among the first `count`.
int greatest_channel(const Rgba& values, int count);

}  // namespace sunbake::formats::bc7
