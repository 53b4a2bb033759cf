// Trials as vectors, one in each lane. Whole numbers are held in floats, which are exact for them.
// Highway includes this file again for each target.
#if defined(SUNBAKE_BLOCK_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef SUNBAKE_BLOCK_LANES
#undef SUNBAKE_BLOCK_LANES
#else
#define SUNBAKE_BLOCK_LANES
#endif

#include <hwy/highway.h>

#include <bit>
#include <limits>

#include "pixels/blocks/trial.hpp"

HWY_BEFORE_NAMESPACE();
namespace sunbake::formats::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using hn::Abs, hn::And, hn::AndNot, hn::Floor, hn::IfThenElse, hn::IfThenElseZero,
    hn::IfThenZeroElse, hn::Max, hn::Min, hn::Not, hn::Or;

using FloatTag = hn::CappedTag<float, 16>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Mask = hn::Mask<FloatTag>;
inline constexpr FloatTag floats;
inline constexpr IntTag ints;
inline constexpr std::size_t lane_count = hn::MaxLanes(floats);

/// std::array would drop the attributes of some targets' vector types.
template <typename T, int Count>
struct Several {
  T values[Count];

  HWY_INLINE T& operator[](int index) { return values[index]; }
  HWY_INLINE const T& operator[](int index) const { return values[index]; }
};

using Plane = Several<Floats, block_texels>;  ///< By place.
using Planes = Several<Plane, 4>;             ///< The codes of a block, by channel.
using Channels = Several<Floats, 4>;

HWY_INLINE Floats all(float value) {
  return hn::Set(floats, value);
}
HWY_INLINE Floats huge() {
  return all(std::numeric_limits<float>::max());
}
HWY_INLINE Floats clamp(Floats value, float low, float high) {
  return Min(Max(value, all(low)), all(high));
}
HWY_INLINE Floats nearest(Floats value) {
  return Floor(value + all(0.5F));
}
HWY_INLINE bool none(Mask mask) {
  return hn::AllFalse(floats, mask);
}
HWY_INLINE Mask has_bit(Ints bits, int bit) {
  return hn::RebindMask(floats, hn::TestBit(bits, hn::Set(ints, 1 << bit)));
}
HWY_INLINE void take(Mask where, Floats value, Floats& kept) {
  kept = IfThenElse(where, value, kept);
}

/// Over the places, as two sums that need not wait for each other.
template <typename Term>
HWY_INLINE Floats sum_of(Term term) {
  Floats even = term(0);
  Floats odd = term(1);
  for (int place = 2; place < block_texels; place += 2) {
    even += term(place);
    odd += term(place + 1);
  }
  return even + odd;
}

/// Up to `lane_count` trials. Spare lanes repeat the last, and are not written back.
class Batch {
 public:
  Batch(std::span<Trial> trials, std::size_t first)
      : trials_(trials.subspan(first, std::min(lane_count, trials.size() - first))) {
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      lanes_[lane] = &trials_[std::min(lane, trials_.size() - 1)];
    }
  }

  std::span<Trial> trials() const { return trials_; }
  const BlockLayout& layout() const { return *trials_.front().block.shape.layout; }

  /// `get` gives up to 32 bits of a trial.
  template <typename Get>
  HWY_INLINE Ints read_bits(Get get) const {
    HWY_ALIGN std::int32_t values[lane_count];
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      values[lane] = static_cast<std::int32_t>(get(*lanes_[lane]));
    }
    return hn::Load(ints, values);
  }

  /// `get` gives an Rgba of a trial.
  template <typename Get>
  HWY_INLINE Channels read_channels(Get get) const {
    HWY_ALIGN float values[4 * lane_count];
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      const Rgba value = get(*lanes_[lane]);
      hwy::CopyBytes<sizeof(Rgba)>(&value, values + 4 * lane);
    }
    Channels channels;
    hn::LoadInterleaved4(floats, values, channels[0], channels[1], channels[2], channels[3]);
    return channels;
  }

  template <typename Put>
  HWY_INLINE void write_bits(Ints bits, Put put) const {
    HWY_ALIGN std::int32_t values[lane_count];
    hn::Store(bits, ints, values);
    for (std::size_t lane = 0; lane < trials_.size(); ++lane) {
      put(trials_[lane], static_cast<std::uint32_t>(values[lane]));
    }
  }

  /// `place` gives the Rgba of a trial that is written.
  template <typename Place>
  HWY_INLINE void write_channels(const Channels& channels, Place place) const {
    HWY_ALIGN float values[4 * lane_count];
    hn::StoreInterleaved4(channels[0], channels[1], channels[2], channels[3], floats, values);
    for (std::size_t lane = 0; lane < trials_.size(); ++lane) {
      hwy::CopyBytes<sizeof(Rgba)>(values + 4 * lane, place(trials_[lane]).channels.data());
    }
  }

  void read_patches(Planes& wanted) const {
    HWY_ALIGN float values[block_texels][4 * lane_count];
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      const Patch& patch = *lanes_[lane]->patch;
      for (int place = 0; place < block_texels; ++place) {
        hwy::CopyBytes<sizeof(Rgba)>(&patch.texels[place], values[place] + 4 * lane);
      }
    }
    for (int place = 0; place < block_texels; ++place) {
      hn::LoadInterleaved4(floats, values[place], wanted[0][place], wanted[1][place],
                           wanted[2][place], wanted[3][place]);
    }
  }

 private:
  std::span<Trial> trials_;
  std::array<const Trial*, lane_count> lanes_{};
};

/// Where the three colours must stay equal.
HWY_INLINE Mask read_grey(const Batch& batch) {
  return has_bit(batch.read_bits([](const Trial& trial) { return trial.patch->grey; }), 0);
}

/// The levels that one channel of an end can have.
class LevelGrid {
 public:
  constexpr LevelGrid(int bits, Parity parity)
      : top_((1 << bits) - 1),
        stride_(parity == Parity::none ? 1 : 2),
        widening_(((1 << (16 - bits)) + (1 << (16 - 2 * bits))) * 0x1p-8F) {}
  LevelGrid(const RampKind& kind, int channel) : LevelGrid(kind.bits[channel], kind.parity) {}

  float top() const { return top_; }

  /// Between levels of one parity.
  float stride() const { return stride_; }

  /// As widen() gives it.
  HWY_INLINE Floats code_of(Floats level) const { return Floor(level * all(widening_)); }

  /// The first of `count` levels in a row that lie around a code. The grid has no parity.
  HWY_INLINE Floats first_around(Floats code, int count) const {
    const Floats level = code * all(top_ * (1.0F / 255));
    return clamp(Floor(count == 2 ? level : level - all(0.5F * count - 1)), 0, top_ + 1 - count);
  }

  /// The lower of the two levels of this parity that lie around a code.
  HWY_INLINE Floats level_below(Floats code, float parity) const {
    const Floats strides = (code * all(top_ * (1.0F / 255)) - all(parity)) * all(1 / stride_);
    return clamp(Floor(strides), 0, (top_ + 1) / stride_ - 2) * all(stride_) + all(parity);
  }

 private:
  float top_;
  float stride_;
  float widening_;
};

/// The levels of a ramp's two ends.
struct Ends {
  Channels start;
  Channels finish;
};

/// One ramp of each trial's block.
class RampLanes {
 public:
  /// Reads all but the steps, which start at 0.
  HWY_INLINE void read(const Batch& batch, int number) {
    number_ = number;
    kind = &batch.layout().kinds[number];
    const int grid = batch.layout().weight_grid;
    parts_per_step_ = grid == 0 ? 1 : static_cast<float>(grid) / kind->last_step;
    part_ = 1.0F / (grid == 0 ? kind->last_step : grid);
    const auto rules = [=](const Trial& trial) -> const Rules& {
      return trial.block.ramps[number].rules;
    };
    owned_ = batch.read_bits([&](const Trial& trial) {
      return rules(trial).texels | std::uint32_t{rules(trial).pinned} << 16;
    });
    free_ = AndNot(hn::ShiftRight<16>(owned_), owned_);
    rule_bits_ = batch.read_bits([&](const Trial& trial) {
      const Rules& of = rules(trial);
      return of.zero_start | of.movable << 8 | of.parities << 16 | int{of.exact} << 24;
    });
    read_end(batch, 0, ends.start);
    read_end(batch, 1, ends.finish);
    for (int place = 0; place < block_texels; ++place) steps[place] = all(0);
  }

  HWY_INLINE void read_steps(const Batch& batch) {
    for (int first = 0; first < block_texels; first += 8) {
      Ints bits = batch.read_bits(
          [&](const Trial& trial) { return trial.block.ramps[number_].steps >> 4 * first; });
      for (int place = first; place < first + 8; ++place, bits = hn::ShiftRight<4>(bits)) {
        steps[place] = hn::ConvertTo(floats, And(bits, hn::Set(ints, 15)));
      }
    }
  }

  HWY_INLINE void write(const Batch& batch) const {
    write_end(batch, 0, ends.start);
    write_end(batch, 1, ends.finish);
    for (int first = 0; first < block_texels; first += 8) {
      Ints bits = hn::Zero(ints);
      for (int place = first + 7; place >= first; --place) {
        bits = Or(hn::ShiftLeft<4>(bits), hn::ConvertTo(ints, steps[place]));
      }
      batch.write_bits(bits, [&](Trial& trial, Steps half) {
        Steps& whole = trial.block.ramps[number_].steps;
        whole = first == 0 ? half : whole | half << 32;
      });
    }
  }

  // As Rules has them.
  HWY_INLINE Mask owns(int place) const { return has_bit(owned_, place); }
  HWY_INLINE Mask is_free(int place) const {  ///< Its own, and not pinned.
    return has_bit(free_, place);
  }
  HWY_INLINE Mask zero_start(int channel) const { return has_bit(rule_bits_, channel); }
  HWY_INLINE Mask movable(int channel) const { return has_bit(rule_bits_, 8 + channel); }
  HWY_INLINE Mask allows(int parities) const { return has_bit(rule_bits_, 16 + parities); }
  HWY_INLINE Mask exact() const { return has_bit(rule_bits_, 24); }

  HWY_INLINE void take_ends(Mask where, const Ends& other) {
    for (int c = 0; c < 4; ++c) {
      take(where, other.start[c], ends.start[c]);
      take(where, other.finish[c], ends.finish[c]);
    }
  }

  /// The finish's share at a step.
  HWY_INLINE Floats weight_of(Floats step) const {
    return (parts_per_step_ == 1 ? step : nearest(step * all(parts_per_step_))) * all(part_);
  }

  /// One channel, as a decoder gives it. Thirds and sevenths never come near a tie.
  struct Blend {
    HWY_INLINE Floats at(Floats weight) const { return Floor(start_and_half + run * weight); }

    Floats start_and_half;
    Floats run;
  };

  HWY_INLINE Blend blend(const Ends& between, int channel) const {
    const LevelGrid grid(*kind, channel);
    const Floats start = grid.code_of(between.start[channel]);
    return {start + all(0.5F), grid.code_of(between.finish[channel]) - start};
  }

  /// Over its own texels and channels.
  HWY_INLINE void draw(Planes& drawn) const {
    Plane weights;
    for (int place = 0; place < block_texels; ++place) weights[place] = weight_of(steps[place]);
    for (int c = 0; c < 4; ++c) {
      if (!holds(kind->channels, c)) continue;
      const Blend codes = blend(ends, c);
      for (int place = 0; place < block_texels; ++place) {
        take(owns(place), codes.at(weights[place]), drawn[c][place]);
      }
    }
  }

  const RampKind* kind;
  Ends ends;
  Plane steps;

 private:
  HWY_INLINE void read_end(const Batch& batch, int end, Channels& levels) const {
    Ints bits = batch.read_bits([&](const Trial& trial) {
      return std::bit_cast<std::uint32_t>(trial.block.ramps[number_].ends[end]);
    });
    for (int c = 0; c < 4; ++c, bits = hn::ShiftRight<8>(bits)) {
      levels[c] = hn::ConvertTo(floats, And(bits, hn::Set(ints, 255)));
    }
  }

  HWY_INLINE void write_end(const Batch& batch, int end, const Channels& levels) const {
    Ints bits = hn::Zero(ints);
    for (int c = 3; c >= 0; --c) bits = Or(hn::ShiftLeft<8>(bits), hn::ConvertTo(ints, levels[c]));
    batch.write_bits(bits, [&](Trial& trial, std::uint32_t packed) {
      trial.block.ramps[number_].ends[end] = std::bit_cast<Rgba8>(packed);
    });
  }

  int number_;
  float parts_per_step_;
  float part_;  ///< Of the way from start to finish.
  Ints owned_;
  Ints free_;
  Ints rule_bits_;
};

/// The light of whole codes.
HWY_INLINE Floats light_of(Floats codes, int channel, const LightRule& rule) {
  if (channel == alpha_channel || rule.curve() == nullptr) return codes;
  return hn::GatherIndex(floats, rule.curve(), hn::ConvertTo(ints, codes));
}

/// Over the texels of what a block draws.
struct Sums {
  /// Sums again what depends on these channels. `drawn` gives the plane of a channel.
  template <typename Drawn>
  HWY_INLINE void renew(ChannelSet changed, Drawn drawn, const Planes& wanted,
                        const LightRule& rule) {
    const bool new_alpha = holds(changed, alpha_channel);
    const Plane& alpha = drawn(alpha_channel);
    for (int c = 0; c < 4; ++c) {
      if (!holds(changed, c) && !(new_alpha && rule.blends())) continue;
      const Plane& codes = drawn(c);
      Plane curved;
      const bool has_curve = rule.curve() != nullptr && c != alpha_channel;
      for (int place = 0; has_curve && place < block_texels; ++place) {
        curved[place] = light_of(codes[place], c, rule);
      }
      const Plane& light = has_curve ? curved : codes;
      if (holds(changed, c)) {
        squared[c] = sum_of([&](int place) HWY_ATTR {
          const Floats miss = codes[place] - wanted[c][place];
          return miss * miss;
        });
        plain[c] = sum_of([&](int place) HWY_ATTR { return light[place]; });
      }
      blended[c] = all(0);
      if (!rule.blends() || c == alpha_channel) continue;
      blended[c] =
          sum_of([&](int place) HWY_ATTR { return light[place] * alpha[place]; }) * all(1.0F / 255);
    }
  }

  HWY_INLINE void write_miss(const Batch& batch) const {
    batch.write_channels(squared, [](Trial& trial) -> Rgba& { return trial.miss.squared; });
    batch.write_channels(plain, [](Trial& trial) -> Rgba& { return trial.miss.light.plain; });
    batch.write_channels(blended, [](Trial& trial) -> Rgba& { return trial.miss.light.blended; });
    for (Trial& trial : batch.trials()) trial.miss.light = trial.miss.light - trial.patch->light;
  }

  Channels squared;
  Channels plain;
  Channels blended;
};

}  // namespace sunbake::formats::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
