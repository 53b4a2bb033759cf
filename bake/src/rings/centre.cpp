// The roundest centre.
//
// Candidates that lie whole texels apart see the same pattern of rings, only shifted. So each
// distance is found once for all of them, and their sums lie side by side.
#include <cstdint>

#include "numeric/filters.hpp"
#include "rings/recipe.hpp"

namespace sunbake::baking::recipe {
namespace {

constexpr int steps_per_texel = 4;
constexpr int search_radius = 2;  // texels from the middle, each way
constexpr int steps_across = 2 * search_radius * steps_per_texel + 1;
constexpr int most_shifts = 2 * search_radius + 1;
constexpr int margin = most_shifts - 1;

/// Red, green and blue in whole numbers, whose sums are exact; then a count of texels.
using RingSum = std::array<std::int32_t, 4>;
using Scores = std::array<double, square(steps_across)>;

/// With an empty margin, which shifted rings may run into.
Grid<RingSum> ring_sums_of(const Image& picture) {
  float peak = 1;
  for (const Rgba& texel : picture.values()) peak = std::max(peak, brightest_colour(texel));
  const float unit = 65535 / peak;  // the longest ring then fits 31 bits
  return tabulate({picture.width() + 2 * margin, picture.height() + 2 * margin}, [&](int x, int y) {
    if (x < margin || y < margin || x >= picture.width() + margin || y >= picture.height() + margin)
      return RingSum{};
    const Rgba colour = picture(x - margin, y - margin) * unit + Rgba::all(0.5F);
    return RingSum{static_cast<int>(colour[0]), static_cast<int>(colour[1]),
                   static_cast<int>(colour[2]), 1};
  });
}

Vector candidate(Size size, int right, int down) {
  return {size.width / 2.0F - search_radius + static_cast<float>(right) / steps_per_texel,
          size.height / 2.0F - search_radius + static_cast<float>(down) / steps_per_texel};
}

/// Scores one candidate and those that lie `columns` by `rows` whole texels on from it. The squared
/// distances of texels from their rings' means add up to a constant less the score.
template <int columns, int rows>
void score_shifts(const Grid<RingSum>& tallies, Size size, int right, int down, Scores& scores) {
  const Vector centre = candidate(size, right, down);
  using Sums = std::array<std::array<RingSum, columns>, rows>;
  std::vector<Sums> rings((tallies.width() + tallies.height()) * steps_per_texel);
  for (int y = 1 - rows; y < size.height; ++y) {
    for (int x = 1 - columns; x < size.width; ++x) {
      const float distance = length({x + 0.5F - centre.x, y + 0.5F - centre.y});
      Sums& ring = rings[static_cast<int>(distance * steps_per_texel)];
      for (int j = 0; j < rows; ++j) {
        for (int i = 0; i < columns; ++i) {
          RingSum sum = ring[j][i];
          const RingSum texel = tallies(x + i + margin, y + j + margin);
          for (int c = 0; c < 4; ++c) sum[c] += texel[c];
          ring[j][i] = sum;
        }
      }
    }
  }
  for (const Sums& ring : rings) {
    for (int shift = 0; shift < columns * rows; ++shift) {
      const auto [red, green, blue, count] = ring[shift / columns][shift % columns];
      if (count == 0) continue;
      const int steps = (shift / columns * steps_across + shift % columns) * steps_per_texel;
      scores[down * steps_across + right + steps] +=
          (square<double>(red) + square<double>(green) + square<double>(blue)) / count;
    }
  }
}

}  // namespace

Vector roundest_centre(const Image& picture) {
  const Grid<RingSum> tallies = ring_sums_of(picture);
  Scores scores{};
  parallel_for(square(steps_per_texel), [&](int phase) {
    const int right = phase % steps_per_texel;
    const int down = phase / steps_per_texel;
    // Only a candidate on the first row or column has one more on the last.
    constexpr int more = most_shifts;
    constexpr int fewer = most_shifts - 1;
    const auto score = right == 0
                           ? (down == 0 ? score_shifts<more, more> : score_shifts<more, fewer>)
                           : (down == 0 ? score_shifts<fewer, more> : score_shifts<fewer, fewer>);
    score(tallies, picture.size(), right, down, scores);
  });

  int best = square(steps_across) / 2;  // the middle wins a tie
  for (int index = 0; index < square(steps_across); ++index) {
    if (scores[index] > scores[best] * (1 + 1e-12)) best = index;
  }
  return candidate(picture.size(), best % steps_across, best / steps_across);
}

}  // namespace sunbake::baking::recipe
