// The network's kernel, beside the most that one core can do without VNNI.
#include <benchmark/benchmark.h>

#include <vector>

#include "detail/learned/convolution.hpp"
#include "formats/simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/benchmarks/network_benchmarks.cpp"
#include <hwy/foreach_target.h>  // includes this file again for each target, so it comes first

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sunbake::baking::HWY_NAMESPACE {

/// Multiplies and adds in registers alone, in enough chains that none waits for another.
void peak(benchmark::State& state) {
  namespace hn = hwy::HWY_NAMESPACE;
  constexpr hn::ScalableTag<std::int32_t> sum_tag;
  constexpr hn::ScalableTag<std::int16_t> input_tag;
  constexpr int chains = 12;
  constexpr int rounds = 1000;
  std::array<std::int32_t, hn::MaxLanes(sum_tag)> memory{};
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(memory.data());
    benchmark::ClobberMemory();
    const auto weights = hn::BitCast(input_tag, hn::LoadU(sum_tag, memory.data()));
    auto odd = hn::Zero(sum_tag);
    struct Chain {
      hn::Vec<decltype(sum_tag)> sum;
    };
    std::array<Chain, chains> all;
    for (int i = 0; i < chains; ++i) all[i].sum = hn::Set(sum_tag, i);
    for (int round = 0; round < rounds; ++round) {
      HWY_UNROLL(12)
      for (auto& [sum] : all) {
        // Each sum is its own next input, so that no product can be worked out beforehand.
        sum =
            hn::ReorderWidenMulAccumulate(sum_tag, hn::BitCast(input_tag, sum), weights, sum, odd);
      }
    }
    for (const auto& [sum] : all) odd = hn::Add(odd, sum);
    hn::StoreU(odd, sum_tag, memory.data());
  }
  state.SetItemsProcessed(state.iterations() * rounds * chains * hn::MaxLanes(input_tag));
}

using Benchmark = void (*)(benchmark::State&);
const Benchmark peak_build = peak;

}  // namespace sunbake::baking::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sunbake::baking {
namespace {

// An item is one multiply-add.

void network_peak(benchmark::State& state) {
  simd::build_in_use<decltype(&network_peak)>(SUNBAKE_BUILDS_OF(peak_build))(state);
}
BENCHMARK(network_peak);

/// A 3 x 3 layer, over one row of a tile.
void network_layer(benchmark::State& state) {
  constexpr int width = 128;
  constexpr int stride = width + 2;
  std::array<int, 9> taps{};
  for (int i = 0; i < 9; ++i) taps[i] = i / 3 * stride + i % 3;
  alignas(64) static const std::array<std::int16_t, taps.size() * state_width * state_width>
      weights{};
  const std::vector<std::int16_t> biases(state_width);
  const std::vector<Neurons> rows(std::size_t{3} * stride);
  std::vector<Neurons> neurons(width);
  std::vector<Neurons> rectified(width);
  while (state.KeepRunning()) {
    network_kernels().add_layer({taps, weights, biases}, rows.data(), width, neurons.data(),
                                rectified.data());
  }
  state.SetItemsProcessed(state.iterations() * width * std::ssize(weights));
}
BENCHMARK(network_layer);

}  // namespace
}  // namespace sunbake::baking
#endif
