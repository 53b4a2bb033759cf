// The BC7 decoder, on two rows of blocks of which the last byte cuts off some texels.
#include "fuzz.hpp"

void sunbake::fuzz::try_input(std::span<const std::byte> input) {
  const int columns = static_cast<int>(std::min<std::size_t>(input.size() / 32, 2));
  if (columns == 0) return;
  const int cut = std::to_integer<int>(input.back());
  Texture texture{
      .info = {.size = {4 * columns - cut % 4, 8 - cut / 4 % 4}, .pixel = PixelFormat::bc7}};
  texture.levels.emplace_back(input.begin(), input.begin() + 32 * columns);
  use(texture);
}
