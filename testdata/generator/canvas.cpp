#include "canvas.hpp"

namespace sunbake::stand_ins {
namespace {

Colour clip(Colour colour) {
  return {std::clamp(colour.x, 0.0, 1.0), std::clamp(colour.y, 0.0, 1.0),
          std::clamp(colour.z, 0.0, 1.0)};
}

std::uint8_t round_channel(double value, int bits) {
  const auto level = static_cast<int>(std::lround(value * ((1 << bits) - 1)));
  return static_cast<std::uint8_t>((level << (8 - bits)) | (level >> (2 * bits - 8)));
}

}  // namespace

Rgba8 round_colour(Colour colour, Bits bits) {
  colour = clip(colour);
  return {round_channel(colour.x, bits[0]), round_channel(colour.y, bits[1]),
          round_channel(colour.z, bits[2]), 255};
}

Texels paint(Size size, int samples, Bits bits, const Shader& shader) {
  const auto position = [samples](int texel, int sample, int side) {
    return (2.0 * (texel * samples + sample) + 1) / (side * samples) - 1;
  };
  Texels texels(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      Colour sum;
      for (int j = 0; j < samples; ++j) {
        for (int i = 0; i < samples; ++i) {
          sum += clip(shader({position(x, i, size.width), position(y, j, size.height)}));
        }
      }
      texels(x, y) = round_colour(sum * (1.0 / (samples * samples)), bits);
    }
  }
  return texels;
}

}  // namespace sunbake::stand_ins
