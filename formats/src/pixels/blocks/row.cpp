#include "pixels/blocks/row.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sunbake::formats {
namespace {

/// Blocks that are worked on without knowing of each other. It bears on the bytes, so it is the
/// widest vector's lanes on every machine.
constexpr std::size_t group_size = 16;

/// The squared error that a block accepts to lessen its debt's square by one. Without it, a layout
/// that can only err on one side could win block after block.
constexpr float debt_cost = 1.0F / 32;

/// The squared error that a nudge gives for one code of the excess.
constexpr float first_pressure = 2;
constexpr float pressure_rise = 3;
constexpr float last_pressure = 300;

/// At the last pressure, it gives up after a sweep in which no group took this share of the excess.
constexpr float least_progress = 0.05F;

constexpr std::size_t cells_per_search = 8;

/// Blocks are searched side by side, so each answers a surplus that the others go on to change.
constexpr int max_search_rounds = 4;

float length(const Light& light) {
  return std::sqrt(dot(light, light));
}

float cost_of_fit(const Trial& trial) {
  return trial.miss.squared_error() + debt_cost * dot(trial.debt, trial.debt);
}

ChannelSet movable_channels(const Block& block) {
  const bool two = block.shape.layout->ramp_count() == 2;
  return block.ramps[0].rules.movable | (two ? block.ramps[1].rules.movable : 0);
}

/// Orders layouts by what they are, since their addresses differ from build to build.
int rank_of(const Trial& trial) {
  const BlockLayout& layout = *trial.block.shape.layout;
  return layout.mode << 4 | layout.kinds[0].channels;
}

/// The block with each step changed in turn: starts from which a descent may find a deeper hollow.
void add_perturbations(const Trial& cell, std::vector<Trial>& starts) {
  const BlockLayout& layout = *cell.block.shape.layout;
  for (int number = 0; number < layout.ramp_count(); ++number) {
    const Rules& rules = cell.block.ramps[number].rules;
    for (int place = 0; rules.movable != 0 && place < block_texels; ++place) {
      if (!holds(rules.texels & ~rules.pinned, place)) continue;
      for (int change = 1; change <= layout.kinds[number].last_step; ++change) {
        starts.emplace_back(cell).block.ramps[number].steps ^= Steps(change) << 4 * place;
      }
    }
  }
}

}  // namespace

void BlockRow::load(const Strip& strip, const Stretch& stretch) {
  const int top = stretch.top;
  const int width = stretch.right - stretch.left;
  columns_.clear();
  patches_.clear();
  patches_.reserve((width + 3) / 4);
  light_ = surplus_ = Light();
  texel_count_ = width * std::min(4, strip.size.height - top);
  for (int left = stretch.left; left < stretch.right; left += 4) {
    const auto full = columns_.emplace_back(blank_at(strip, left, top, rule_));
    light_ += full ? light_of_blank(*full, rule_)
                   : patches_.emplace_back(strip, left, top, rule_, keeps_grey_).light;
  }
  cells_.assign(patches_.size(), Trial());
  for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
    cells_[cell].patch = &patches_[cell];
    cells_[cell].cell = cell;
  }
}

void BlockRow::fit_all(const Shape& shape) {
  for (Trial& cell : cells_) reshape(cell.block, shape, *cell.patch);
  fit(cells_, rule_);
  for (const Trial& cell : cells_) surplus_ += cell.miss.light;
}

// Each lane takes its own stretch of the row, so that a block can take over the debt of the last.
void BlockRow::fit_offers() {
  const std::size_t groups = (offers_.size() + group_size - 1) / group_size;
  for (std::size_t group = 0; group < groups; ++group) {
    trials_.clear();
    for (std::size_t at = group; at < offers_.size(); at += groups) {
      const auto& [cell, shape] = offers_[at];
      Trial& trial = trials_.emplace_back(cells_[cell]);
      trial.debt = cell > 0 ? cells_[cell - 1].debt : Rgba();
      if (!reshape(trial.block, shape, *trial.patch)) trials_.pop_back();
    }
    fit(trials_, rule_);
    for (const Trial& trial : trials_) {
      const Trial& cell = cells_[trial.cell];
      if (cell.block.shape.layout == nullptr || cost_of_fit(trial) < cost_of_fit(cell))
        adopt(trial);
    }
  }
}

// It aims at half the slack, so that a compromise still lands inside.
Goal BlockRow::goal_for(float penalty_weight, bool thorough) const {
  Goal goal{{slack_.allowance * 0.5F, slack_.weight}, penalty_weight, all_channels, thorough};
  if (thorough) return goal;
  const Light excess = slack_.excess(surplus_);
  goal.channels = 0;
  for (int c = 0; c < 4; ++c) {
    if (excess.plain[c] != 0) goal.channels |= 1 << c;
    if (excess.blended[c] != 0) goal.channels |= 1 << c | alpha_alone;
  }
  return goal;
}

// The pressure rises whenever a group's progress would not finish the job in one sweep of the row.
void BlockRow::nudge(const Slack& slack) {
  slack_ = slack;
  if (settled()) return;
  const Light per_code = slack.weight * Light{steps(), steps()};
  const auto distance = [&] { return length(slack.excess(surplus_)); };
  std::vector<const Trial*> waiting;
  float pressure = first_pressure;
  for (std::size_t in_vain = 0; !settled() && in_vain < cells_.size();) {
    if (waiting.empty()) waiting = scattered_cells();
    Goal goal = goal_for(0, false);
    goal.penalty_weight = pressure / (2 * length(goal.slack.excess(surplus_) * per_code));
    const std::size_t were_waiting = waiting.size();
    take_group(waiting, goal.channels);
    const std::size_t passed = were_waiting - waiting.size();

    const float before = distance();
    descend(trials_, rule_, goal);
    for (const Trial& trial : trials_) {
      if (gain_of(trial, goal) > 0) adopt(trial);
    }
    const float progress = before - distance();
    if (progress * cells_.size() >= distance() * passed) continue;
    if (pressure == last_pressure)
      in_vain = progress > least_progress * before ? 0 : in_vain + passed;
    pressure = std::min(pressure * pressure_rise, last_pressure);
  }
}

/// By strides of the golden ratio: the changes that come first, and may be all that is needed, are
/// then spread along the row.
std::vector<const Trial*> BlockRow::scattered_cells() const {
  const std::size_t count = cells_.size();
  std::size_t stride = count * 618 / 1000;
  while (std::gcd(stride, count) != 1) ++stride;
  std::vector<const Trial*> order(count);
  std::size_t at = 0;
  for (const Trial*& next : order) {
    next = &cells_[at];
    at = at + stride < count ? at + stride : at + stride - count;
  }
  return order;
}

/// Makes trials of the first cells that share a layout. Drops those with nothing to move.
void BlockRow::take_group(std::vector<const Trial*>& waiting, ChannelSet channels) {
  trials_.clear();
  std::erase_if(waiting, [&](const Trial* cell) {
    if (trials_.size() == group_size) return false;
    if ((movable_channels(cell->block) & channels) == 0) return true;
    if (!trials_.empty() && cell->block.shape.layout != trials_[0].block.shape.layout) return false;
    trials_.emplace_back(*cell).others = surplus_ - cell->miss.light;
    return true;
  });
}

void BlockRow::search(const Slack& slack, std::span<const Search> passes) {
  slack_ = slack;
  for (const Search& pass : passes) search_once(pass);
}

void BlockRow::search_once(const Search& pass) {
  const Goal goal = goal_for(pass.penalty_weight, true);
  const auto descend_from = [&](auto add_starts) {
    for (int round = 0; round < max_search_rounds && !settled(); ++round) {
      trials_.clear();
      for (const std::size_t cell : cells_to_blame()) add_starts(cells_[cell]);
      if (!descend_from_trials(goal) || cells_.size() == 1) return;
    }
  };
  descend_from([&](const Trial& cell) {
    trials_.push_back(cell);
    if (pass.refits) varied_fits_(cell, rule_, pass.halved_shapes, trials_);
  });
  if (pass.perturbs) descend_from([&](const Trial& cell) { add_perturbations(cell, trials_); });
}

/// Adopts the outcome that gains most, until none gains. False if none did.
bool BlockRow::descend_from_trials(const Goal& goal) {
  std::ranges::stable_sort(trials_, {}, rank_of);
  for (Trial& trial : trials_) trial.others = surplus_ - cells_[trial.cell].miss.light;
  for (auto first = trials_.begin(); first != trials_.end();) {
    const auto end = std::ranges::upper_bound(first, trials_.end(), rank_of(*first), {}, rank_of);
    descend({first, end}, rule_, goal);
    first = end;
  }
  std::size_t adopted = 0;
  for (; adopted < cells_per_search && !trials_.empty() && !settled(); ++adopted) {
    const Trial* best = nullptr;
    float most = 0;
    for (const Trial& trial : trials_) {
      if (const float gain = gain_of(trial, goal); gain > most) {
        most = gain;
        best = &trial;
      }
    }
    if (best == nullptr) break;
    adopt(*best);
  }
  return adopted > 0;
}

/// Those that add most to the surplus, of those with anything to change.
std::vector<std::size_t> BlockRow::cells_to_blame() const {
  const Light excess = slack_.excess(surplus_);
  std::vector<std::size_t> order;
  for (const Trial& cell : cells_) {
    if (movable_channels(cell.block) != 0) order.push_back(cell.cell);
  }
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t cell) { return dot(cells_[cell].miss.light, excess); });
  order.resize(std::min(order.size(), cells_per_search));
  return order;
}

/// In cost. None unless the light comes nearer, or a gentle pass would undo an insistent one's
/// work.
float BlockRow::gain_of(const Trial& trial, const Goal& goal) const {
  const Miss& now = cells_[trial.cell].miss;
  const Light before = goal.slack.excess(surplus_);
  const Light after = goal.slack.excess(surplus_ + (trial.miss.light - now.light));
  const float nearer = dot(before, before) - dot(after, after);
  if (nearer <= 0) return 0;
  return goal.penalty_weight * nearer + (now.squared_error() - trial.miss.squared_error());
}

void BlockRow::adopt(const Trial& trial) {
  Trial& cell = cells_[trial.cell];
  surplus_ += trial.miss.light - cell.miss.light;
  cell = trial;
}

}  // namespace sunbake::formats
