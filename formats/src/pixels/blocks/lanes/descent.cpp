// Tries small changes to a block's ends and steps in turn, and keeps each that lowers its cost.
// None of them touches an exact value, or tints a grey that is to be kept.
#include "pixels/blocks/lanes/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pixels/blocks/lanes/descent.cpp"
#include <hwy/foreach_target.h>  // includes this file again for each target, so it comes first

#include "pixels/blocks/lanes/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sunbake::formats::HWY_NAMESPACE {

/// Of the start and the finish, in levels of one parity, and towards the light that is wanted.
/// Opposite moves make the finest changes to it.
using Move = std::array<int, 2>;
constexpr std::array<Move, 5> quick_moves{{{1, 0}, {0, 1}, {1, 1}, {1, -1}, {-1, 1}}};
constexpr std::array<Move, 11> further_moves{{{-1, 0},
                                              {0, -1},
                                              {2, -1},
                                              {-1, 2},
                                              {1, -2},
                                              {-2, 1},
                                              {2, 0},
                                              {0, 2},
                                              {2, -2},
                                              {-2, 2},
                                              {2, 2}}};

/// A tilt moves the ends against each other by so many levels, and keeps the channel's sum.
constexpr std::array tilts{4, -4, 8, -8, 16, -16, 32, -32};

/// A round that leaves more of the cost than this is the last.
constexpr float stalled = 0.97F;
constexpr int max_rounds = 6;

class Descent {
 public:
  Descent(const Batch& batch, const LightRule& rule, const Goal& goal)
      : batch_(batch), rule_(rule), goal_(goal), grey_(read_grey(batch)) {
    batch.read_patches(wanted_);
    drawn_ = wanted_;  // what no ramp draws is exact
    for (int number = 0; number < batch.layout().ramp_count(); ++number) {
      ramps_[number].read(batch, number);
      ramps_[number].read_steps(batch);
      ramps_[number].draw(drawn_);
    }
    plain_offset_ = batch.read_channels(
        [](const Trial& trial) { return trial.others.plain - trial.patch->light.plain; });
    blended_offset_ = batch.read_channels(
        [](const Trial& trial) { return trial.others.blended - trial.patch->light.blended; });
    sums_.renew(
        all_channels, [&](int c) -> const Plane& { return drawn_.values[c]; }, wanted_, rule);
    cost_ = cost_of(sums_);
    moving_ = cost_ < huge();
  }

  void run() {
    const auto ramps = std::span(ramps_.values).first(batch_.layout().ramp_count());
    for (int round = 0; round < (goal_.thorough ? max_rounds : 1) && !none(moving_); ++round) {
      const Floats before = cost_;
      for (RampLanes& ramp : ramps) {
        if ((ramp.kind->channels & goal_.channels) == 0) continue;
        if (ramp.kind->grid != EndGrid::fixed) {
          move_ends(ramp);  // first, or a start that differs in one step would only be undone
          aim_idle_finish(ramp);
        }
        move_steps(ramp);
      }
      moving_ = And(moving_, cost_ < before * all(stalled));
    }
    for (const RampLanes& ramp : ramps) ramp.write(batch_);
    sums_.write_miss(batch_);
  }

 private:
  static HWY_INLINE Floats excess(Floats surplus, float allowance, float weight) {
    return (surplus - clamp(surplus, -allowance, allowance)) * all(weight);
  }
  HWY_INLINE Floats plain_excess(const Sums& sums, int c) const {
    const Slack& slack = goal_.slack;
    return excess(sums.plain[c] + plain_offset_[c], slack.allowance.plain[c],
                  slack.weight.plain[c]);
  }
  HWY_INLINE Floats blended_excess(const Sums& sums, int c) const {
    const Slack& slack = goal_.slack;
    return excess(sums.blended[c] + blended_offset_[c], slack.allowance.blended[c],
                  slack.weight.blended[c]);
  }

  HWY_INLINE Floats cost_of(const Sums& sums) const {
    Floats error = all(0);
    Floats excesses = all(0);
    for (int c = 0; c < 4; ++c) {
      error += sums.squared[c];
      excesses += plain_excess(sums, c) * plain_excess(sums, c);
    }
    for (int c = 0; rule_.blends() && c < alpha_channel; ++c) {
      excesses += blended_excess(sums, c) * blended_excess(sums, c);
    }
    return error + all(goal_.penalty_weight) * excesses;
  }

  /// How the excess light grows with each channel's codes, roughly. A grey's are equal.
  HWY_INLINE Channels slopes() const {
    const Light& weight = goal_.slack.weight;
    constexpr float to_share = 1.0F / (255 * block_texels);
    Channels slope;
    for (int c = 0; c < 4; ++c) slope[c] = plain_excess(sums_, c) * all(weight.plain[c]);
    for (int c = 0; rule_.blends() && c < alpha_channel; ++c) {
      const Floats blended = blended_excess(sums_, c) * all(weight.blended[c] * to_share);
      slope[c] += blended * sums_.plain[alpha_channel];
      slope[alpha_channel] += blended * sums_.plain[c];
    }
    const Floats together = slope[0] + slope[1] + slope[2];
    for (int c = 0; c < alpha_channel; ++c) take(grey_, together, slope[c]);
    return slope;
  }

  /// 1 or -1, to go down a slope.
  static HWY_INLINE Floats downhill(Floats slope) {
    return IfThenElse(slope > all(0), all(-1), all(1));
  }

  /// Takes the sums, where they are allowed and cost less.
  HWY_INLINE Mask take_if_better(const Sums& sums, Mask allowed) {
    const Floats cost = cost_of(sums);
    const Mask better = And(allowed, cost < cost_);
    if (none(better)) return better;
    take(better, cost, cost_);
    for (int c = 0; c < 4; ++c) {
      take(better, sums.squared[c], sums_.squared[c]);
      take(better, sums.plain[c], sums_.plain[c]);
      take(better, sums.blended[c], sums_.blended[c]);
    }
    return better;
  }

  void move_steps(RampLanes& ramp) {
    const int last_step = ramp.kind->last_step;
    Mask movable = ramp.movable(0);
    Floats longest_run = all(0);
    Floats slope = all(0);
    const Channels slope_in = slopes();
    Several<RampLanes::Blend, 4> blends;
    for (int c = 0; c < 4; ++c) {
      blends[c] = {all(0), all(0)};
      if (!holds(ramp.kind->channels, c)) continue;
      blends[c] = ramp.blend(ramp.ends, c);
      movable = Or(movable, ramp.movable(c));
      longest_run = Max(longest_run, Abs(blends[c].run));
      slope += slope_in[c] * blends[c].run;
    }
    movable = And(And(movable, moving_), longest_run > all(0));
    // Along a short ramp, it takes this many steps to be sure of another code.
    const Floats stride = hn::Ceil(all(last_step) / Max(longest_run, all(1))) * downhill(slope);
    for (int place = 0; place < block_texels; ++place) {
      const Mask allowed = And(movable, ramp.is_free(place));
      if (none(allowed)) continue;
      for (int turn = 0; turn <= (goal_.thorough ? last_step : 0); ++turn) {
        const Floats next = clamp(ramp.steps[place] + stride, 0, last_step);
        try_step(ramp, blends, place, goal_.thorough ? all(turn) : next, allowed);
      }
    }
  }

  HWY_INLINE void try_step(RampLanes& ramp, const Several<RampLanes::Blend, 4>& blends, int place,
                           Floats step, Mask allowed) {
    const Floats weight = ramp.weight_of(step);
    const Floats old_alpha = drawn_[alpha_channel][place];
    Sums sums = sums_;
    Channels codes;
    for (int c = 0; c < 4; ++c) {
      codes[c] = holds(ramp.kind->channels, c) ? blends[c].at(weight) : drawn_[c][place];
    }
    const bool all_blends_change = rule_.blends() && holds(ramp.kind->channels, alpha_channel);
    for (int c = 0; c < 4; ++c) {
      if (!holds(ramp.kind->channels, c) && !all_blends_change) continue;
      const Floats was = drawn_[c][place];
      const Floats wanted = wanted_[c][place];
      const Floats light = light_of(codes[c], c, rule_);
      const Floats old_light = light_of(was, c, rule_);
      sums.squared[c] += (codes[c] - was) * ((codes[c] - wanted) + (was - wanted));
      sums.plain[c] += light - old_light;
      if (c == alpha_channel || !rule_.blends()) continue;
      sums.blended[c] += (light * codes[alpha_channel] - old_light * old_alpha) * all(1.0F / 255);
    }
    const Mask better = take_if_better(sums, allowed);
    if (none(better)) return;
    take(better, step, ramp.steps[place]);
    for (int c = 0; c < 4; ++c) take(better, codes[c], drawn_[c][place]);
  }

  /// While every texel is at the start, the finish can move for nothing. It goes one level towards
  /// the light that is wanted, which gives the steps something to choose.
  void aim_idle_finish(RampLanes& ramp) {
    Floats furthest = all(0);
    for (const Floats& step : ramp.steps.values) furthest = Max(furthest, step);
    const Mask idle = And(moving_, furthest == all(0));
    if (none(idle)) return;
    const Channels slope = slopes();
    for (int c = 0; c < 4; ++c) {
      if (!holds(ramp.kind->channels, c)) continue;
      const LevelGrid grid(*ramp.kind, c);
      const Floats move =
          IfThenZeroElse(slope[c] == all(0), downhill(slope[c]) * all(grid.stride()));
      // It keeps its parity.
      const Floats run = ramp.ends.finish[c] - ramp.ends.start[c];
      const Floats odd = run - Floor(run * all(1 / grid.stride())) * all(grid.stride());
      const Floats finish = ramp.ends.start[c] + odd + move;
      take(And(And(idle, ramp.movable(c)), on_grid(finish, grid)), finish, ramp.ends.finish[c]);
    }
  }

  static HWY_INLINE Mask on_grid(Floats level, const LevelGrid& grid) {
    return level == clamp(level, 0, grid.top());
  }

  void move_ends(RampLanes& ramp) {
    for (int place = 0; place < block_texels; ++place) {
      weights_[place] = ramp.weight_of(ramp.steps[place]);
    }
    const ChannelSet channels = ramp.kind->channels & goal_.channels;
    for (int c = 0; c < 4; ++c) {
      if (!holds(channels, c)) continue;
      move_channels(ramp, 1 << c, c == alpha_channel ? moving_ : AndNot(grey_, moving_));
    }
    if ((channels & colour_channels) != 0)
      move_channels(ramp, colour_channels, And(grey_, moving_));
    if (goal_.thorough && ramp.kind->parity != Parity::none) move_parities(ramp);
  }

  /// The ends of these channels are equal, and move together.
  void move_channels(RampLanes& ramp, ChannelSet channels, Mask where) {
    const int first = std::countr_zero(channels);
    const Mask movable = And(where, ramp.movable(first));
    if (none(movable)) return;
    const LevelGrid grid(*ramp.kind, first);
    const Ends origin = ramp.ends;
    const Floats stride = downhill(slopes()[first]) * all(grid.stride());
    const auto try_move = [&](Floats start_move, Floats finish_move) HWY_ATTR {
      const Floats start = origin.start[first] + start_move * stride;
      const Floats finish = origin.finish[first] + finish_move * stride;
      const Mask lifts_pins = And(ramp.zero_start(first), start_move != all(0));
      const Mask fits = And(on_grid(start, grid), on_grid(finish, grid));
      Ends moved = origin;
      for (int c = first; holds(channels, c); ++c) {
        moved.start[c] = clamp(start, 0, grid.top());
        moved.finish[c] = clamp(finish, 0, grid.top());
      }
      try_ends(ramp, moved, channels, AndNot(lifts_pins, And(movable, fits)));
    };
    for (const auto& [start, finish] : quick_moves) try_move(all(start), all(finish));
    if (!goal_.thorough) return;
    for (const auto& [start, finish] : further_moves) try_move(all(start), all(finish));
    if (ramp.kind->grid == EndGrid::coarse) return;
    const Floats finish_share = mean_weight(ramp);
    for (const int tilt : tilts) {
      const Floats start_move = nearest(finish_share * all(tilt));
      try_move(start_move, start_move - all(tilt));
    }
  }

  HWY_INLINE Floats mean_weight(const RampLanes& ramp) const {
    Floats sum = all(0);
    Floats count = all(0);
    for (int place = 0; place < block_texels; ++place) {
      sum += weights_[place];
      count += IfThenElseZero(ramp.owns(place), all(1));
    }
    return sum / count;
  }

  void move_parities(RampLanes& ramp) {
    for (int parities = 0; parities < 4; ++parities) {
      Ends moved;
      for (int c = 0; c < 4; ++c) {
        moved.start[c] = Floor(ramp.ends.start[c] * all(0.5F)) * all(2) + all(parities % 2);
        moved.finish[c] = Floor(ramp.ends.finish[c] * all(0.5F)) * all(2) + all(parities >> 1);
      }
      try_ends(ramp, moved, ramp.kind->channels, And(moving_, ramp.allows(parities)));
    }
  }

  void try_ends(RampLanes& ramp, const Ends& moved, ChannelSet changed, Mask allowed) {
    if (none(allowed)) return;
    Planes redrawn;
    for (int c = 0; c < 4; ++c) {
      if (!holds(changed, c)) continue;
      const RampLanes::Blend blend = ramp.blend(moved, c);
      for (int place = 0; place < block_texels; ++place) {
        redrawn[c][place] =
            IfThenElse(ramp.owns(place), blend.at(weights_[place]), drawn_[c][place]);
      }
    }
    Sums sums = sums_;
    sums.renew(
        changed,
        [&](int c) -> const Plane& { return (holds(changed, c) ? redrawn : drawn_).values[c]; },
        wanted_, rule_);
    const Mask better = take_if_better(sums, allowed);
    if (none(better)) return;
    ramp.take_ends(better, moved);
    for (int c = 0; c < 4; ++c) {
      for (int place = 0; holds(changed, c) && place < block_texels; ++place) {
        take(better, redrawn[c][place], drawn_[c][place]);
      }
    }
  }

  const Batch& batch_;
  const LightRule& rule_;
  const Goal& goal_;
  Mask grey_;
  Mask moving_;  ///< The lanes that have not stalled.
  Planes wanted_;
  Planes drawn_;
  Several<RampLanes, 2> ramps_;
  Plane weights_;          ///< Of the steps of the ramp whose ends are moving.
  Channels plain_offset_;  ///< With a block's sums, these make the row's surplus.
  Channels blended_offset_;
  Sums sums_;
  Floats cost_;
};

void descend_all(std::span<Trial> trials, const LightRule& rule, const Goal& goal) {
  for (std::size_t first = 0; first < trials.size(); first += lane_count) {
    const Batch batch(trials, first);
    Descent(batch, rule, goal).run();
  }
}

}  // namespace sunbake::formats::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sunbake::formats {

void descend(std::span<Trial> trials, const LightRule& rule, const Goal& goal) {
  simd::build_in_use<decltype(descend)>(SUNBAKE_BUILDS_OF(descend_all))(trials, rule, goal);
}

}  // namespace sunbake::formats
#endif
