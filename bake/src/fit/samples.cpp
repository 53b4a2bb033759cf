#include "fit/samples.hpp"

#include "numeric/colour.hpp"

namespace sunbake::baking {
namespace {

/// Samples in each ring one texel wide.
constexpr float all_per_ring = 64;
constexpr float fewest_per_ring = 12;
constexpr float few_in_all = 1500;

/// Roberts's R2 sequence, in 0..1: the texels under any threshold are evenly spread.
float scatter(int x, int y) {
  const std::uint32_t wrapped =
      3242174889U * x + 2447445414U * y;  // 2^32 over powers of the plastic number
  return static_cast<float>(wrapped >> 8) / (1 << 24);
}

float farthest_lit(const Source& source, Vector centre) {
  const Rgba black = black_of(source.alpha);
  const auto lit = [&](const Rgba& texel) { return texel != black; };
  float farthest = 0;
  for (int y = 0; y < source.light.height(); ++y) {
    const auto row = source.light.row(y);
    const auto first = std::find_if(row.begin(), row.end(), lit);
    if (first == row.end()) continue;
    const auto left = static_cast<float>(first - row.begin());
    const auto right = static_cast<float>(row.rend() - std::find_if(row.rbegin(), row.rend(), lit));
    farthest = std::max(farthest,
                        length({std::max(centre.x - left, right - centre.x), y + 0.5F - centre.y}));
  }
  return farthest;
}

}  // namespace

Samples::Samples(const Source& source, const Rounding& rounding, Vector centre) {
  const float reach = farthest_lit(source, centre) * 1.2F + 4;
  const float few_per_ring = std::clamp(few_in_all / reach, fewest_per_ring, all_per_ring);
  std::vector<Sample> others;
  for (int y = 0; y < source.light.height(); ++y) {
    for (int x = 0; x < source.light.width(); ++x) {
      const Vector position{x + 0.5F, y + 0.5F};
      const float squared = square(position.x - centre.x) + square(position.y - centre.y);
      // The square of how many texels a ring must give for this one to be among them.
      const float rank = square(2 * pi * scatter(x, y)) * squared;
      if (rank >= square(all_per_ring) || squared >= square(reach)) continue;
      (rank < square(few_per_ring) ? samples_ : others).push_back({position, rounding(x, y)});
    }
  }
  few_ = samples_.size();
  samples_.insert(samples_.end(), others.begin(), others.end());
}

}  // namespace sunbake::baking
