// Every paint program blends an outline in its own way. Putting the difference back would only
// fray an outline that has just been drawn clean.
#pragma once

#include <vector>

#include "model/ring_metric.hpp"
#include "sunbake/bake.hpp"

namespace sunbake::baking {

/// How far the texels on the rings' outlines may differ from them, by radius.
class BlendingSlack {
 public:
  /// `expected` is the rings as the source would have recorded them.
  BlendingSlack(const Analysis& analysis, const Image& source, const Image& expected,
                const Rgba& half_step);

  /// What the slack leaves of a texel's difference.
  Rgba forgive(const Rgba& difference, int x, int y) const;

 private:
  class Straying;

  int cell_at(int x, int y) const;
  Straying measure(const Image& source, const Image& expected, int cells) const;
  void allow(float from, float to, const Rgba& slack);
  void allow_at_edges(const Analysis& analysis, const Straying& straying);

  RingMetric metric_;
  std::vector<Rgba> slack_;  ///< For each cell of radius; none past the end.
};

}  // namespace sunbake::baking
