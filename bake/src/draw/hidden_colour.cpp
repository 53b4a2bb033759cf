#include "draw/hidden_colour.hpp"

#include "numeric/colour.hpp"
#include "numeric/parallel.hpp"

namespace sunbake::baking {
namespace {

/// Each coarse texel takes in a rim around its own four, so colour crosses every block's boundary.
Image gather(const Image& fine) {
  Image coarse({(fine.width() + 1) / 2, (fine.height() + 1) / 2});
  for_each_row(coarse.size(), [&](int y) {
    for (int x = 0; x < coarse.width(); ++x) {
      Rgba total;
      for (int dy = -1; dy <= 2; ++dy) {
        for (int dx = -1; dx <= 2; ++dx) total += fine.clamped(2 * x + dx, 2 * y + dy);
      }
      coarse(x, y) = total;
    }
  });
  return coarse;
}

}  // namespace

Image carry_colour_outward(const Image& premultiplied) {
  constexpr float least_alpha = byte_step / 4;
  const Size size = premultiplied.size();
  const Image around = size.area() == 1 ? Image(size) : carry_colour_outward(gather(premultiplied));
  Image colour(size);
  for_each_row(size, [&](int y) {
    for (int x = 0; x < size.width; ++x) {
      const Rgba& texel = premultiplied(x, y);
      const float alpha = std::max(texel[alpha_channel], least_alpha);
      const Rgba filled = texel + around(x / 2, y / 2) * (alpha - texel[alpha_channel]);
      colour(x, y) = divide(filled, Rgba::all(alpha));
    }
  });
  return colour;
}

}  // namespace sunbake::baking
