#include "detail/rays/tint.hpp"

#include "numeric/colour.hpp"
#include "numeric/parallel.hpp"
#include "numeric/pictures.hpp"

namespace sunbake::baking {
namespace {

/// Of each channel with each.
struct Products : std::array<ColourSum, 4> {
  Products& operator+=(const Products& other) {
    for (int c = 0; c < 4; ++c) (*this)[c] += other[c];
    return *this;
  }
};

}  // namespace

Tint find_tint(const Image& picture, const Rgba& half_step, bool grey) {
  const Rgba per_half_step = divide(Rgba::all(1), half_step);
  const auto products = sum_over_rows(picture.size(), Products{}, [&](Products& total, int y) {
    std::array<Rgba, 4> row{};
    for (const Rgba& value : picture.row(y)) {
      const Rgba scaled = value * per_half_step;
      for (int c = 0; c < 4; ++c) row[c] += scaled * scaled[c];
    }
    for (int c = 0; c < 4; ++c) total[c] += row[c];
  });
  double trace = 1e-30;
  for (int c = 0; c < 4; ++c) trace += products[c].channels[c];

  Rgba axis = Rgba::all(0.5F);
  for (int round = 0; round < 12; ++round) {  // power iteration
    Rgba next;
    for (int c = 0; c < 4; ++c) next += products[c].over(trace) * axis[c];
    const float norm = magnitude(next);
    if (norm < 1e-6F) break;
    axis = next * (1 / norm);
  }
  const float noise = grey ? 1 : std::sqrt(1.0F / 3);
  return {axis * half_step * noise, axis * per_half_step * (1 / noise)};
}

}  // namespace sunbake::baking
