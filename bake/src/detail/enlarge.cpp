#include "detail/enlarge.hpp"

#include "numeric/colour.hpp"
#include "numeric/filters.hpp"
#include "numeric/pictures.hpp"

namespace sunbake::baking {
namespace {

/// The four texels, counted from its own, that one of a texel's finer parts is made from.
struct Phase {
  int first = 0;
  std::array<float, 4> weights{};

  template <typename Value>
  Value blend(const Value& a, const Value& b, const Value& c, const Value& d) const {
    return (a * weights[0] + b * weights[1]) + (c * weights[2] + d * weights[3]);
  }
};

std::vector<Phase> phases_for(int upsampling) {
  std::vector<Phase> phases(upsampling);
  for (int i = 0; i < upsampling; ++i) {
    const float offset = (i + 0.5F) / upsampling - 0.5F;
    phases[i] = offset < 0 ? Phase{-2, catmull_rom(1 + offset)} : Phase{-1, catmull_rom(offset)};
  }
  return phases;
}

}  // namespace

template <typename Value>
Grid<Value> enlarge(const Grid<Value>& picture, int upsampling, Wrapping wrap) {
  const std::vector<Phase> phases = phases_for(upsampling);
  const int width = picture.width();
  auto fine = Grid<Value>::unfilled({width * upsampling, picture.height() * upsampling});
  for_each_row(fine.size(), [&](int fine_y) {
    const int y = fine_y / upsampling;
    const Phase down = phases[fine_y % upsampling];
    const auto row = [&](int k) {
      return picture.row(wrapped(y + down.first + k, picture.height(), wrap.y));
    };
    const std::array rows{row(0), row(1), row(2), row(3)};
    std::vector<Value> line(width + 4);
    for (int x = 0; x < width; ++x)
      line[x + 2] = down.blend(rows[0][x], rows[1][x], rows[2][x], rows[3][x]);
    fill_past_ends(std::span(line), 2, wrap.x);

    const auto out = fine.row(fine_y);
    for (int i = 0; i < upsampling; ++i) {
      const Phase across = phases[i];
      const Value* in = &line[2 + across.first];
      for (int x = 0; x < width; ++x) {
        out[x * upsampling + i] = across.blend(in[x], in[x + 1], in[x + 2], in[x + 3]);
      }
    }
  });
  return fine;
}

template Grid<float> enlarge(const Grid<float>&, int, Wrapping);
template Image enlarge(const Image&, int, Wrapping);

}  // namespace sunbake::baking
