// The network's arithmetic. It is all in integers, which add up to the same in any order, so every
// CPU gives the same bytes.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace sunbake::baking {

inline constexpr int state_width = 32;

/// Binary places. A sum of products has both together.
inline constexpr int state_places = 8;
inline constexpr int weight_places = 12;

using Neurons = std::array<std::int16_t, state_width>;

/// Rows are taken this many texels at a time, so they need room to be rounded up to it.
inline constexpr int texels_at_once = 8;

struct Convolution {
  std::span<const int> taps;  ///< Where the texels that one output reads lie, counted from its own.
  /// By tap, pair of inputs, output, and input within the pair.
  std::span<const std::int16_t> weights;
  /// In the weights' places. One for each output, of which there are a multiple of `state_width`.
  std::span<const std::int16_t> biases;
};

struct NetworkKernels {
  /// Adds a layer's outputs to the state of `count` texels, and gives that with nothing below 0.
  void (*add_layer)(const Convolution& layer, const Neurons* row, int count, Neurons* state,
                    Neurons* rectified);

  /// Fills `outputs` with all those of each of `count` texels in turn.
  void (*apply_head)(const Convolution& head, const Neurons* row, int count, float* outputs);
};

const NetworkKernels& network_kernels();

}  // namespace sunbake::baking
