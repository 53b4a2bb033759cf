#include "sunbake/texture.hpp"

#include <bit>

namespace sunbake {

int full_level_count(Size size) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.width, size.height))));
}

Size level_size(Size size, int level) {
  return {std::max(1, size.width >> level), std::max(1, size.height >> level)};
}

std::size_t byte_count(Size size, PixelFormat pixel) {
  if (pixel == PixelFormat::bc7)
    return Size{(size.width + 3) / 4, (size.height + 3) / 4}.area() * 16;
  return size.area() * (pixel == PixelFormat::rgba16f ? 8 : 4);
}

}  // namespace sunbake
