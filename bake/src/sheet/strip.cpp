#include "sheet/strip.hpp"

#include "numeric/colour.hpp"
#include "sheet/grid.hpp"

namespace sunbake::baking {
namespace {

constexpr int least_frames = 3;
constexpr int least_frame_side = 8;

/// A step between two frames is this high, and this many times as high as the one beside it and
/// as the change from one frame to the next.
constexpr float least_step = 16 * byte_step;
constexpr float least_step_ratio = 3;

}  // namespace

std::vector<Rect> find_abutting_frames(const Image& light) {
  const bool is_tall = light.height() > light.width();
  const int length = std::max(light.width(), light.height());
  const int breadth = std::min(light.width(), light.height());
  const auto change = [&](int from, int to) {
    float total = 0;
    for (int i = 0; i < breadth; ++i)
      total +=
          largest(abs(is_tall ? light(i, to) - light(i, from) : light(to, i) - light(from, i)));
    return total / breadth;
  };
  const auto steps_at = [&](int cut, int side) {
    const float step = change(cut - 1, cut);
    const float others = std::max({change(cut - 2, cut - 1), change(cut, cut + 1),
                                   change(cut - 1, cut + side - 1), change(cut - side, cut)});
    return step > least_step && step > least_step_ratio * others;
  };
  for (int side = std::max(least_frame_side, breadth / 2);
       side <= 2 * breadth && side * least_frames <= length; ++side) {
    if (length % side != 0 || length < least_frames * breadth) continue;
    int cut = side;
    while (cut < length && steps_at(cut, side)) cut += side;
    if (cut == length)
      return grid_cells({0, 0, light.size()},
                        is_tall ? Size{1, length / side} : Size{length / side, 1});
  }
  return {};
}

}  // namespace sunbake::baking
