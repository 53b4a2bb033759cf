#include "containers/layout.hpp"

#include "io/bytes.hpp"

namespace sunbake::formats {
namespace {

// Masks and shifts of whole texels vectorise on every CPU; byte shuffles need more than SSE2.
constexpr std::uint32_t swap_red_and_blue(std::uint32_t texel) {
  return (texel & 0xFF00FF00) | (texel >> 16 & 0xFF) | (texel & 0xFF) << 16;
}

template <typename Convert>
void drop_alpha(std::span<const std::byte> rgba, std::byte* out, Convert convert) {
  for (std::size_t at = 0; at < rgba.size(); at += 4, out += 3) {
    const std::uint32_t texel = convert(load<std::uint32_t>(&rgba[at]));
    std::memcpy(out, &texel, 3);
  }
}

}  // namespace

void reorder(std::span<const std::byte> rgba, TexelOrder order, std::byte* out) {
  switch (order) {
    case TexelOrder::unchanged:
      std::memmove(out, rgba.data(), rgba.size());
      break;
    case TexelOrder::bgra:
      for (std::size_t texel = 0; texel < rgba.size() / 4; ++texel) {
        store(out + 4 * texel, swap_red_and_blue(load<std::uint32_t>(&rgba[4 * texel])));
      }
      break;
    case TexelOrder::bgr:
      drop_alpha(rgba, out, [](std::uint32_t texel) { return swap_red_and_blue(texel); });
      break;
    case TexelOrder::rgb:
      drop_alpha(rgba, out, [](std::uint32_t texel) { return texel; });
      break;
  }
}

}  // namespace sunbake::formats
