// Tries the modes in turn, until one is as good as eight bits allow.
//
// Fitting passes rounding errors along the row, which leaves its light nearly right. What remains
// matters in a small or dim level, and is then taken away.
#include <algorithm>

#include "pixels/bc7/pack.hpp"
#include "pixels/bc7/shapes.hpp"
#include "pixels/blocks/row.hpp"

namespace sunbake::formats::bc7 {
namespace {

/// A squared error for each texel that rounding to eight bits explains: no other mode would help.
constexpr float rounding_error = 0.6F;

/// The coarse ends of `alpha_halves` leave about this much by themselves.
constexpr float coarse_error = 8;

// A level is allowed 1% of its light, or one step over its shorter side. Each row aims for less.

/// A row's light is near enough within this share of itself, or half of that step.
constexpr float close_share = 0.0005F;

/// Times that: what is worth a search where rows are few.
constexpr float not_close = 1.8F;

/// In a dim channel half of that step is a large share, so this one is tried for next.
constexpr float dim_share = 0.005F;

/// Where near enough is out of reach, a compromise may use this much of what is allowed.
constexpr float allowed_share = 0.01F;
constexpr float last_resort = 0.75F;
constexpr float last_resort_of_many_rows = 0.95F;  ///< The others leave room.

/// Failing that, plain colour gives way to blended colour and alpha, by these factors in turn.
constexpr std::array giving_way{2.0F, 4.0F, 16.0F};
constexpr float before_giving_way = 1.2F;  ///< Times the last resort: still within what is allowed.

/// In codes. No sum of whole codes can be sure to come nearer.
constexpr float least_slack = 0.5F;

constexpr std::array<Search, 2> close_searches{{{128, true}, {1024, true, 12, true}}};
constexpr std::array<Search, 1> dim_searches{{{128, true}}};
constexpr std::array<Search, 4> last_searches{
    {{1024, true}, {4096, true, 8}, {65536, true, 16, true}, {1e6F, true, 64, true}}};

bool worse_than(const Trial& cell, float error) {
  return cell.block.shape.layout == nullptr ||
         cell.miss.squared_error() > error * cell.patch->count;
}

/// Whether alpha is likely to need steps of its own: it is faint, or black
/// texels would hold it at the start of a shared ramp.
bool alpha_stands_apart(const Patch& patch) {
  constexpr float faint_alpha = 3;
  return !patch.solid() &&
         (patch.light.plain[alpha_channel] < faint_alpha * patch.count || patch.black != 0);
}

void choose_modes(BlockRow& row) {
  const auto offer_whole = [&](const BlockLayout& layout, auto suits) {
    row.offer([&](const Trial& cell) {
      const bool wanted = worse_than(cell, rounding_error) && suits(cell);
      return wanted ? std::optional(Shape{&layout}) : std::nullopt;
    });
  };
  const auto offer_halves = [&](const BlockLayout& layout, bool solid, float error) {
    row.offer([&](const Trial& cell) {
      const bool wanted = cell.patch->solid() == solid && worse_than(cell, error);
      return wanted ? std::optional(halved(layout, best_partition(*cell.patch))) : std::nullopt;
    });
  };
  offer_whole(split[alpha_channel],
              [](const Trial& cell) { return alpha_stands_apart(*cell.patch); });
  offer_whole(joint, [](const Trial& /*cell*/) { return true; });
  offer_whole(split[alpha_channel],
              [](const Trial& cell) { return !alpha_stands_apart(*cell.patch); });
  offer_halves(alpha_halves, false, coarse_error);
  offer_halves(fine_halves, true, rounding_error);
  offer_halves(coarse_halves, true, rounding_error);
  for (int colour = 0; colour < alpha_channel; ++colour) {
    offer_whole(split[colour], [=](const Trial& cell) {
      return greatest_channel(cell.miss.squared, alpha_channel) == colour;
    });
  }
}

/// The patch in each undivided shape, and in the best few that are halved.
void add_shapes(const Trial& cell, const LightRule& rule, int halved_shapes,
                std::vector<Trial>& starts) {
  const auto add = [&](const Shape& shape) {
    Trial start{.patch = cell.patch, .cell = cell.cell};
    if (reshape(start.block, shape, *cell.patch)) starts.push_back(start);
  };
  const auto add_whole = [&](const BlockLayout& layout) {
    const std::size_t before = starts.size();
    add({&layout});
    fit(std::span(starts).subspan(before), rule);
  };
  add_whole(joint);
  for (const BlockLayout& layout : split) add_whole(layout);
  if (halved_shapes == 0) return;

  const std::size_t wholes = starts.size();
  for (int partition = 0; partition < std::ssize(two_subsets); ++partition) {
    add(halved(cell.patch->solid() ? fine_halves : alpha_halves, partition));
  }
  const auto halves = std::span(starts).subspan(wholes);
  fit(halves, rule);
  std::ranges::stable_sort(halves, {}, [](const Trial& half) { return half.miss.squared_error(); });
  starts.resize(std::min(starts.size(), wholes + halved_shapes));
}

/// Each light is weighed by how far it may be off.
Slack slack_of(const Light& allowance) {
  return {allowance, {inverse(allowance.plain), inverse(allowance.blended)}};
}

/// Whether a game that blends by alpha would get the row's light.
bool blends_rightly(const BlockRow& row, const Light& allowance) {
  const Light excess = slack_of(allowance * before_giving_way).excess(row.surplus());
  return excess.blended == Rgba() &&
         (row.light().blended == Rgba() || excess.plain[alpha_channel] == 0);
}

/// A block has at most two ramps, so the lights of a small level can pull against each other.
/// Each wider slack lets those that have room give way to those that have none.
void restore_light(BlockRow& row, Size level) {
  const int shorter_side = std::min(level.width, level.height);
  const Light& light = row.light();
  const bool few = has_few_rows(level);
  const Rgba steps = row.steps();
  const Rgba rounding = steps * (static_cast<float>(row.texel_count()) / shorter_side);
  const Light close = row.share_or(close_share, rounding * 0.5F);
  // The bright channels make some room. Colour times alpha has no whole steps to be exact in.
  const Rgba if_dim = clamped(light.plain * dim_share, steps * least_slack, rounding * 0.5F);
  const Light dim{max(light.plain * (2 * close_share), if_dim), close.blended};
  const Light last =
      row.share_or(allowed_share, rounding) * (few ? last_resort : last_resort_of_many_rows);

  const Light weight{inverse(steps), inverse(steps)};
  row.nudge({close, weight});
  if (few) row.search({close * not_close, weight}, close_searches);
  row.nudge(slack_of(dim));
  if (few) row.search(slack_of(dim), dim_searches);
  row.nudge(slack_of(last));
  row.search(slack_of(last), last_searches);
  for (const float factor : giving_way) {
    if (blends_rightly(row, last)) return;
    row.search(slack_of({last.plain * Rgba(factor, factor, factor, 1), last.blended}),
               last_searches);
  }
}

}  // namespace

void encode(const Strip& strip, const TextureInfo& info, std::byte* out) {
  static const std::array blanks = packed_blanks(split[alpha_channel], pack);
  const Size level = level_size(info.size, strip.level);
  BlockRow row(info, /*keeps_grey=*/true, add_shapes);
  for (const Stretch& stretch : stretches_of(strip, info)) {
    row.load(strip, stretch);
    choose_modes(row);
    restore_light(row, level);
    out = row.write(out, blanks, pack);
  }
}

}  // namespace sunbake::formats::bc7
