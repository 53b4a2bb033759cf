#include "containers/chunks.hpp"

#include <cmath>

#include "io/bytes.hpp"

namespace sunbake {

using namespace formats;

std::optional<Bytes> formats::orientation_alone(std::span<const std::byte> exif) {
  constexpr std::uint64_t orientation_tag = 0x112;
  constexpr std::uint64_t entry_size = 12;
  const bool big_endian = text_of(exif).starts_with("MM");
  const auto number = [&](std::uint64_t at, int size) {
    std::uint64_t value = 0;
    for (int i = 0; i < size && at + size <= exif.size(); ++i)
      value =
          value << 8 | std::to_integer<std::uint64_t>(exif[at + (big_endian ? i : size - 1 - i)]);
    return value;
  };
  const std::uint64_t directory = number(4, 4);
  for (std::uint64_t entry = 0; entry < number(directory, 2); ++entry) {
    const std::uint64_t at = directory + 2 + entry * entry_size;
    if (number(at, 2) != orientation_tag) continue;
    // A header, then a directory of one entry, which is one 16-bit value.
    using namespace std::string_view_literals;
    Bytes alone;
    append(alone, bytes_of("MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01"sv));
    append_big_endian(alone, static_cast<std::uint16_t>(number(at + 8, 2)));
    alone.resize(alone.size() + 6);
    return alone;
  }
  return std::nullopt;
}

std::vector<Chunk> resized_chunks(std::vector<Chunk> chunks, Size from, Size to, bool flipped) {
  for (auto& [name, data] : chunks) {
    // ZDoom's offset: from the top left corner to the sprite's origin, in texels.
    if (name != "grAb" || data.size() != 2 * sizeof(std::int32_t)) continue;
    const auto scaled = [](const std::byte* field, int old_side, int new_side) {
      const double offset = static_cast<std::int32_t>(load_big_endian<std::uint32_t>(field));
      return std::llround(offset * new_side / old_side);
    };
    const auto x = scaled(&data[0], from.width, to.width);
    const auto y = scaled(&data[4], from.height, to.height);
    data.clear();
    append_big_endian(data, static_cast<std::uint32_t>(x));
    append_big_endian(data, static_cast<std::uint32_t>(flipped ? to.height - y : y));
  }
  return chunks;
}

}  // namespace sunbake
