// The roundest centre.
#include "numeric/colour.hpp"
#include "numeric/parallel.hpp"
#include "numeric/pictures.hpp"
#include "rings/recipe.hpp"

namespace sunbake::baking::recipe {
namespace {

constexpr int steps_per_texel = 4;
constexpr int steps_each_way = 2 * steps_per_texel;
constexpr int steps_across = 2 * steps_each_way + 1;

/// The squared distances of texels from their rings' means add up to a constant less this.
double explained_by_rings(const Image& picture, Vector centre) {
  struct Ring {
    ColourSum colour;
    int texels = 0;
  };
  std::vector<Ring> rings((picture.width() + picture.height() + 8) * steps_per_texel);
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      const float distance = length({x + 0.5F - centre.x, y + 0.5F - centre.y});
      Ring& ring = rings[static_cast<int>(distance * steps_per_texel)];
      ring.colour += picture(x, y);
      ++ring.texels;
    }
  }
  double explained = 0;
  for (const Ring& ring : rings) {
    if (ring.texels == 0) continue;
    for (int c = 0; c < 3; ++c) explained += square(ring.colour.channels[c]) / ring.texels;
  }
  return explained;
}

}  // namespace

Vector roundest_centre(const Image& picture) {
  const auto candidate = [&](int index) {
    const int right = index % steps_across - steps_each_way;
    const int down = index / steps_across - steps_each_way;
    return Vector{picture.width() / 2.0F + static_cast<float>(right) / steps_per_texel,
                  picture.height() / 2.0F + static_cast<float>(down) / steps_per_texel};
  };
  std::vector<double> scores(square(steps_across));
  parallel_for(square(steps_across),
               [&](int index) { scores[index] = explained_by_rings(picture, candidate(index)); });

  int best = square(steps_across) / 2;  // the middle wins a tie
  for (int index = 0; index < square(steps_across); ++index) {
    if (scores[index] > scores[best] * (1 + 1e-12)) best = index;
  }
  return candidate(best);
}

}  // namespace sunbake::baking::recipe
