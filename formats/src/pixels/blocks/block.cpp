#include "pixels/blocks/block.hpp"

#include <bit>

namespace sunbake::formats {
namespace {

// Sets of Rules::parities.
constexpr std::uint8_t both_even = 0b0001;
constexpr std::uint8_t both_odd = 0b1000;
constexpr std::uint8_t even_start = 0b0101;
constexpr std::uint8_t any_parity = 0b1111;

/// Only an even level can be 0, and only an odd one 255.
std::uint8_t parities_for(const RampKind& kind, const Patch& patch, bool pinned) {
  if (kind.parity == Parity::none) return both_even;
  std::uint8_t parities = kind.parity == Parity::per_end ? any_parity : both_even | both_odd;
  if (pinned) parities &= even_start;
  if (patch.faint) parities &= both_even;
  if (patch.solid() && holds(kind.channels, alpha_channel)) parities &= both_odd;
  return parities;
}

Rules rules_for(const RampKind& kind, TexelSet texels, const Patch& patch) {
  Rules rules{.texels = texels};
  if ((patch.black | patch.clear) != 0) {
    const auto pin = [&](TexelSet zeros, ChannelSet channels) {
      if ((zeros & texels) == 0 || (channels & kind.channels) == 0) return;
      rules.pinned |= zeros & texels;
      rules.zero_start |= channels & kind.channels;
    };
    pin(patch.black, colour_channels);
    pin(patch.clear, alpha_alone);
  }
  rules.movable = kind.channels & ~patch.unlit & ~(patch.full & alpha_alone);
  rules.parities = parities_for(kind, patch, rules.pinned != 0);
  rules.exact = kind.parity == Parity::none && (kind.channels & ~patch.unlit & ~patch.full) == 0;
  return rules;
}

std::array<Rgba8, 2> ends_for(const RampKind& kind, ChannelSet full) {
  std::uint32_t levels = 0;
  for (unsigned rest = full & kind.channels; rest != 0; rest &= rest - 1) {
    const int channel = std::countr_zero(rest);
    levels |= ((1U << kind.bits[channel]) - 1) << 8 * channel;
  }
  const auto start = std::bit_cast<Rgba8>(levels);
  return {start, kind.grid == EndGrid::fixed ? Rgba8{0, 0, 0, 255} : start};
}

}  // namespace

bool reshape(Block& block, const Shape& shape, const Patch& patch) {
  const BlockLayout& layout = *shape.layout;
  const int first_colours = layout.kinds[0].channels & colour_channels;
  if (patch.grey && first_colours != colour_channels) return false;
  const bool has_alpha = holds(layout.kinds[0].channels | layout.kinds[1].channels, alpha_channel);
  if (!has_alpha && !patch.solid()) return false;

  block.shape = shape;
  for (int number = 0; number < layout.ramp_count(); ++number) {
    const RampKind& kind = layout.kinds[number];
    TexelSet texels = patch.inside;
    if (layout.halved()) texels &= number == 0 ? ~shape.second_half : shape.second_half;
    const Rules rules = rules_for(kind, texels, patch);
    if (texels == 0 || rules.parities == 0) return false;
    block.ramps[number] = {rules, ends_for(kind, patch.full)};
  }
  return true;
}

Block blank_block(const BlockLayout& layout, ChannelSet full) {
  return {{&layout},
          {Ramp{.ends = ends_for(layout.kinds[0], full)},
           Ramp{.ends = ends_for(layout.kinds[1], full)}}};
}

}  // namespace sunbake::formats
