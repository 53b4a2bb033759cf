#include "from_texture.hpp"

#include <algorithm>
#include <cmath>

#include "sunbake/pixels.hpp"

namespace sunbake::runtime {
namespace {

std::string describe(Size size) {
  return std::to_string(size.width) + " x " + std::to_string(size.height);
}

Rgba8 encoded(const Rgba& linear) {
  const auto channel = [&](int index) {
    const float value = std::min(linear_to_srgb(linear[index]), 1.0F);
    return static_cast<std::uint8_t>(std::lround(255 * value));
  };
  return {channel(0), channel(1), channel(2), 255};
}

}  // namespace

Grid<Rgba8> data_texels(Textures& textures, std::string_view name, Size size) {
  const Texture& texture = textures.get(name).texture;
  const TextureInfo& info = texture.info;
  if (info.size != size) {
    throw Error(textures.file(name).string() + ": is " + describe(info.size) + " but must be " +
                describe(size) + "; bake a source of that size with --method filter --scale 1");
  }
  if (info.pixel != PixelFormat::rgba16f || info.colour_space != ColourSpace::srgb) {
    return decode_level<Rgba8>(texture, 0);
  }
  const Image linear = decode_level<Rgba>(texture, 0);
  Grid<Rgba8> texels(size);
  std::ranges::transform(linear.values(), texels.values().begin(), encoded);
  return texels;
}

}  // namespace sunbake::runtime
