#include "pipeline/sizes/fitting.hpp"

#include <algorithm>
#include <bit>

namespace sunbake::pipeline {

Size fitting_size(Size source, const Settings& settings) {
  const int longer = std::max(source.width, source.height);
  const int limit = settings.max_size.value_or(max_output_side);
  const auto fit = [&](int side) {
    if (longer > limit) side = std::max(1, (side * limit + longer / 2) / longer);
    if (!settings.pow2) return side;
    return static_cast<int>(
        std::min(std::bit_ceil<unsigned>(side), std::bit_floor<unsigned>(limit)));
  };
  return {fit(source.width), fit(source.height)};
}

int fitting_scale(Size source, int wanted, int block_side, const Settings& settings) {
  const int room =
      settings.max_size ? *settings.max_size / std::max(source.width, source.height) : wanted;
  const int largest = std::max(1, std::min(wanted, room));
  if (settings.pow2) return static_cast<int>(std::bit_floor<unsigned>(largest));
  for (int scale = largest; largest < wanted && scale > 0; --scale) {
    if (has_whole_blocks(source, scale, block_side)) return scale;
  }
  return largest;
}

int sufficient_scale(const ScaleGains& gains, int least, int most) {
  constexpr float speck = 1;  // source texels
  int scale = least;
  for (int i = 0; i < std::ssize(gains); ++i) {
    if (gains[i] >= speck) scale = std::max(scale, std::min(2 << i, most));
  }
  return scale;
}

std::uint64_t video_bytes(Size size, PixelFormat pixel) {
  std::uint64_t bytes = 0;
  for (int level = 0; level < full_level_count(size); ++level)
    bytes += byte_count(level_size(size, level), pixel);
  return bytes;
}

bool has_whole_blocks(Size source, int scale, int block_side) {
  return source.width * scale % block_side == 0 && source.height * scale % block_side == 0;
}

}  // namespace sunbake::pipeline
