// The network: from the features around a texel, to how each part of it is drawn.
// bake/learn/network.py is the same for training.
#pragma once

#include "detail/learned/convolution.hpp"
#include "detail/learned/features.hpp"

namespace sunbake::baking {

/// The network answers for this many parts of a texel each way.
inline constexpr int network_upsampling = 4;

/// What the network says of one part of a texel.
struct Answer {
  Rgba correction;  ///< On the colour axes, in the normalisation's units.
  /// Before their clipping: doubt in the rings, the share of the rays to keep, and the share of the
  /// residual that is noise, on the first colour axis and on the others.
  Rgba shares;
};

/// The columns from `left` up to `right` of one row.
struct Run {
  int left = 0;
  int right = 0;

  bool empty() const { return left >= right; }
  Run joined(const Run& other) const {
    if (empty() || other.empty()) return empty() ? other : *this;
    return {std::min(left, other.left), std::max(right, other.right)};
  }
};

/// One run in each row from `top` down.
struct Region {
  int top = 0;
  std::vector<Run> runs;
};

/// The neurons of part of a picture. Past that, as past a picture's edge in training, they are 0.
/// There are three planes: the state, and two that the layers read and write in turns.
class Window {
 public:
  static constexpr int state = 2;

  explicit Window(const Rect& area);

  Neurons* at(int plane, int x, int y);
  std::array<int, 9> taps(int dilation) const;
  /// From a texel of one plane to the same of the next.
  int plane_size() const { return static_cast<int>(neurons_.size() / 3); }

 private:
  Rect area_;
  int stride_;
  std::vector<Neurons> neurons_;
};

/// The network, run over one region on this thread. Its answers do not depend on how a picture is
/// cut into regions.
class Network {
 public:
  /// How far from a texel of such a picture the features have a say in its answers.
  static int support(Size picture);

  /// It answers for `upsampling` parts of a texel each way, each the mean of those that it covers.
  Network(const FeatureMaps& features, const Region& region, int upsampling);

  /// Works out the answers for a run within the region.
  void answer(int y, Run run);

  /// Those for one row of a texel's parts, or null outside that run.
  const Answer* answers(int x, int part_y) const {
    if (x < run_.left || x >= run_.right) return nullptr;
    return &answers_[(x - run_.left) * answers_per_texel_ + part_y * upsampling_];
  }

 private:
  Convolution head_;
  int upsampling_;
  int answers_per_texel_;
  Window window_;
  std::array<int, 2> head_taps_{};  ///< The state, and that with nothing below 0.
  Run run_;
  std::vector<Answer> answers_;
};

}  // namespace sunbake::baking
