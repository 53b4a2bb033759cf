#include "detail/learned/convolution.hpp"

#include <cstring>

#include "formats/simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "detail/learned/convolution.cpp"
#include <hwy/foreach_target.h>  // includes this file again for each target, so it comes first

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sunbake::baking::HWY_NAMESPACE {
namespace network {

namespace hn = hwy::HWY_NAMESPACE;

using SumTag = hn::CappedTag<std::int32_t, state_width / 2>;
using Sums = hn::Vec<SumTag>;
constexpr SumTag sum_tag;
constexpr hn::Rebind<std::int16_t, SumTag> state_tag;
constexpr auto lanes = static_cast<std::ptrdiff_t>(hn::MaxLanes(sum_tag));

#if HWY_TARGET == HWY_AVX3 && HWY_COMPILER_GCC
constexpr bool has_vnni_build = true;

/// One instruction for what Highway 1.0 does in two, with the same result.
HWY_INLINE Sums add_products(Sums total, Sums inputs, Sums weights) {
  asm("vpdpwssd %2, %1, %0" : "+v"(total.raw) : "v"(inputs.raw), "v"(weights.raw));
  return total;
}
#else
constexpr bool has_vnni_build = false;
Sums add_products(Sums total, Sums inputs, Sums weights);
#endif

/// One vector of outputs, to which two inputs are added at a time.
template <bool vnni>
class Total {
 public:
  HWY_INLINE void start(const std::int16_t* biases) {
    first_ = hn::Zero(sum_tag);
    second_ = hn::Zero(sum_tag);
    biases_ = biases;
  }

  HWY_INLINE void add(const std::int16_t* inputs, const std::int16_t* weights) {
#if HWY_TARGET == HWY_SCALAR  // which has no vector of two lanes
    first_ = hn::Add(first_, hn::Set(sum_tag, inputs[0] * weights[0] + inputs[1] * weights[1]));
#else
    constexpr hn::Repartition<std::int16_t, SumTag> pair_tag;
    std::int32_t pair = 0;
    std::memcpy(&pair, inputs, sizeof pair);
    const Sums both = hn::Set(sum_tag, pair);
    const auto row = hn::LoadU(pair_tag, weights);
    if constexpr (vnni) {
      first_ = add_products(first_, both, hn::BitCast(sum_tag, row));
    } else {
      first_ =
          hn::ReorderWidenMulAccumulate(sum_tag, hn::BitCast(pair_tag, both), row, first_, second_);
    }
#endif
  }

  HWY_INLINE Sums sums() const {
    const Sums biases = hn::PromoteTo(sum_tag, hn::LoadU(state_tag, biases_));
    return hn::Add(hn::RearrangeToOddPlusEven(first_, second_),
                   hn::ShiftLeft<state_places>(biases));
  }

 private:
  Sums first_;
  Sums second_;
  const std::int16_t* biases_;
};

/// Two vectors of outputs for each of so many texels fill half of the registers.
constexpr int block_texels = lanes == 16 ? texels_at_once : texels_at_once / 2;

/// Calls `take(x, first_output, sums)` for each vector of outputs of each texel.
template <bool vnni, typename Take>
HWY_INLINE void convolve(const Convolution& convolution, const Neurons* row, int count, Take take) {
  const std::ptrdiff_t outputs = std::ssize(convolution.biases);
  for (int x = 0; x < count; x += block_texels) {
    for (std::ptrdiff_t first = 0; first < outputs; first += 2 * lanes) {
      std::array<Total<vnni>, block_texels> low;
      std::array<Total<vnni>, block_texels> high;
      for (int i = 0; i < block_texels; ++i) {
        low[i].start(&convolution.biases[first]);
        high[i].start(&convolution.biases[first + lanes]);
      }
      const std::int16_t* weights = convolution.weights.data() + 2 * first;
      for (const int tap : convolution.taps) {
        for (int input = 0; input < state_width; input += 2, weights += 2 * outputs) {
          HWY_UNROLL(8)
          for (int i = 0; i < block_texels; ++i) {
            low[i].add(&row[x + tap + i][input], weights);
            high[i].add(&row[x + tap + i][input], weights + 2 * lanes);
          }
        }
      }
      HWY_UNROLL(8)
      for (int i = 0; i < block_texels; ++i) {
        if (x + i >= count) continue;  // the texels past a picture's edge must stay 0
        take(x + i, first, low[i].sums());
        take(x + i, first + lanes, high[i].sums());
      }
    }
  }
}

template <bool vnni>
void add_layer(const Convolution& layer, const Neurons* row, int count, Neurons* state,
               Neurons* rectified) {
  convolve<vnni>(layer, row, count, [=](int x, std::ptrdiff_t first, Sums sums) HWY_ATTR {
    const Sums change =
        hn::ShiftRight<weight_places>(hn::Add(sums, hn::Set(sum_tag, 1 << (weight_places - 1))));
    const Sums old = hn::PromoteTo(sum_tag, hn::LoadU(state_tag, &state[x][first]));
    const auto next = hn::DemoteTo(state_tag, hn::Add(old, change));  // which saturates
    hn::StoreU(next, state_tag, &state[x][first]);
    hn::StoreU(hn::Max(next, hn::Zero(state_tag)), state_tag, &rectified[x][first]);
  });
}

template <bool vnni>
void apply_head(const Convolution& head, const Neurons* row, int count, float* outputs) {
  const std::ptrdiff_t stride = std::ssize(head.biases);
  convolve<vnni>(head, row, count, [=](int x, std::ptrdiff_t first, Sums sums) HWY_ATTR {
    constexpr hn::RebindToFloat<SumTag> float_tag;
    const auto unit = hn::Set(float_tag, 1.0F / (1 << (state_places + weight_places)));
    hn::StoreU(hn::Mul(hn::ConvertTo(float_tag, sums), unit), float_tag,
               outputs + x * stride + first);
  });
}

template <bool vnni>
constexpr NetworkKernels kernels{add_layer<vnni>, apply_head<vnni>};

}  // namespace network

/// Without VNNI, and with it.
constexpr std::array network_table{network::kernels<false>,
                                   network::kernels<network::has_vnni_build>};

}  // namespace sunbake::baking::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sunbake::baking {

const NetworkKernels& network_kernels() {
  const auto& both =
      simd::build_in_use<std::array<NetworkKernels, 2>>(SUNBAKE_BUILDS_OF(network_table));
  return both[simd::target_in_use() == simd::Target::avx3_vnni ? 1 : 0];
}

}  // namespace sunbake::baking
#endif
