// The likest blocks leave out a glow's faint tail, and miss a flat colour by the same amount in
// every texel. Restoring each row's light puts both right.
#include "pixels/blocks/row.hpp"
#include "pixels/s3tc/pack.hpp"

namespace sunbake::formats::s3tc {
namespace {

/// A level is allowed 1% of its light, or one step over its shorter side. Each row takes half.
constexpr float close_share = 0.005F;

/// A row is worth a search only when it passes this much of what the check allows: that share, or
/// the steps between the format's flat colours.
constexpr float last_resort = 0.75F;
constexpr float allowed_share = 0.01F;
constexpr float colour_grain = 3;
constexpr float sharp_alpha_grain = 17;

/// Where plain colour and colour times alpha cannot both be held, the first gets this much more.
constexpr float giving_way = 16;

constexpr std::array<Search, 2> searches{{{64, true}, {1e4F, true, 0, true}}};

void add_placements(const Trial& cell, const LightRule& rule, int /*halved_shapes*/,
                    std::vector<Trial>& starts) {
  for (int placement = 0; placement < placement_count; ++placement) {
    Trial& start = starts.emplace_back(cell);
    start.placements = 1U << placement;
    reshape(start.block, cell.block.shape, *cell.patch);
  }
  fit(std::span(starts).last(placement_count), rule);
}

void restore_light(BlockRow& row, Size level, float alpha_grain) {
  const int shorter_side = std::min(level.width, level.height);
  const Rgba steps = row.steps();
  const Rgba rounding = steps * (static_cast<float>(row.texel_count()) / shorter_side);
  // Two blocks can make up for each other's grain, which is worth a search where rows are few.
  const float colour = has_few_rows(level) && shorter_side > 4 ? 1 : colour_grain;
  const Rgba grain(colour, colour, colour, alpha_grain);
  const Light weight{inverse(steps), inverse(steps)};
  const Slack close{row.share_or(close_share, rounding * 0.5F), weight};
  Slack last{row.share_or(allowed_share, rounding * grain) * last_resort, weight};

  row.nudge(close);
  row.nudge(last);
  if (row.light().blended != Rgba()) {
    row.search(last, std::span(searches).first(1));
    const Rgba looser(giving_way, giving_way, giving_way, 1);
    last.allowance.plain = last.allowance.plain * looser;
    last.weight.plain = last.weight.plain * inverse(looser);
    row.nudge(last);
  }
  row.search(last, searches);
}

template <const BlockLayout& Format, auto Pack>
void encode_as(const Strip& strip, const TextureInfo& info, std::byte* out) {
  static const std::array blanks = packed_blanks(Format, Pack);
  const Size level = level_size(info.size, strip.level);
  const float alpha_grain = info.pixel == PixelFormat::bc2 ? sharp_alpha_grain : 1;
  BlockRow row(info, /*keeps_grey=*/false, add_placements);
  for (const Stretch& stretch : stretches_of(strip, info)) {
    row.load(strip, stretch);
    row.fit_all({&Format});
    restore_light(row, level, alpha_grain);
    out = row.write(out, blanks, Pack);
  }
}

}  // namespace

void encode(const Strip& strip, const TextureInfo& info, std::byte* out) {
  if (info.pixel == PixelFormat::bc1) return encode_as<bc1_layout, pack_bc1>(strip, info, out);
  if (info.pixel == PixelFormat::bc2) return encode_as<bc2_layout, pack_bc2>(strip, info, out);
  encode_as<bc3_layout, pack_bc3>(strip, info, out);
}

}  // namespace sunbake::formats::s3tc
