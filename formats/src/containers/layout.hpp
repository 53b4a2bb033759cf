// A file in which every texel's place is known beforehand, so that rows can be written as they
// come.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sunbake/files.hpp"

namespace sunbake::formats {

/// How a file orders the bytes of an rgba8 texel.
enum class TexelOrder { unchanged, bgra, bgr, rgb };

struct Layout {
  Bytes header;                              ///< At the start of the file.
  std::vector<std::uint64_t> level_offsets;  ///< Level 0 first. Gaps hold zeros.
  TexelOrder order = TexelOrder::unchanged;
  Bytes footer;  ///< At its end.
  std::uint64_t file_size = 0;
};

/// What `rgba_bytes` come to in this order.
constexpr std::size_t reordered_size(std::size_t rgba_bytes, TexelOrder order) {
  return order == TexelOrder::bgr || order == TexelOrder::rgb ? rgba_bytes / 4 * 3 : rgba_bytes;
}

/// Writes reordered_size() bytes at `out`, which may be the start of `rgba` itself.
void reorder(std::span<const std::byte> rgba, TexelOrder order, std::byte* out);

}  // namespace sunbake::formats
