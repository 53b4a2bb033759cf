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
  const auto blocks = Size{(size.width + 3) / 4, (size.height + 3) / 4}.area();
  switch (pixel) {
    case PixelFormat::rgba8:
      return size.area() * 4;
    case PixelFormat::rgba16:
    case PixelFormat::rgba16f:
      return size.area() * 8;
    case PixelFormat::bc1:
      return blocks * 8;
    case PixelFormat::bc2:
    case PixelFormat::bc3:
    case PixelFormat::bc7:
      return blocks * 16;
  }
  throw std::invalid_argument("not a PixelFormat");
}

}  // namespace sunbake
