#include "pixels/packing.hpp"

#include "containers/layout.hpp"
#include "io/bytes.hpp"
#include "pixels/half.hpp"

namespace sunbake::formats {
namespace {

constexpr Packing bgra{4, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}};
constexpr Packing bgrx{4, {0xFF0000, 0xFF00, 0xFF}};
constexpr Packing rgb{3, {0xFF, 0xFF00, 0xFF0000}};
constexpr Packing grey{1, {0xFF, 0xFF, 0xFF}};
constexpr std::uint64_t word = 0xFFFF;
constexpr auto srgb = ColourSpace::srgb;

// One channel is taken as grey, which is what a picture of one channel is meant to show.
constexpr auto packings = std::to_array<NumberedPacking>({
    {87, 44, 0, bgra},
    {91, 50, 0, bgra, srgb},
    {88, 0, 0, bgrx},
    {93, 0, 0, bgrx, srgb},
    {0, 23, 0, rgb},
    {0, 29, 0, rgb, srgb},
    {61, 9, 0, grey},
    {0, 15, 0, grey, srgb},
    {49, 16, 0, {2, {0xFF, 0xFF00}}},
    {65, 0, 0, {1, {0, 0, 0, 0xFF}}},
    {85, 4, 0, {2, {0xF800, 0x7E0, 0x1F}}},
    {86, 8, 0, {2, {0x7C00, 0x3E0, 0x1F, 0x8000}}},
    {115, 0, 0, {2, {0xF00, 0xF0, 0xF, 0xF000}}},
    {24, 64, 0, {4, {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}}},
    {56, 70, 0, {2, {word, word, word}}},
    {54, 76, 111, {2, {}, Sample::half}},
    {34, 83, 112, {4, {}, Sample::half}},
    {41, 100, 114, {4, {}, Sample::single}},
    {16, 103, 115, {8, {}, Sample::single}},
    {2, 109, 116, {16, {}, Sample::single}},
});

int float_count(const Packing& packing) {
  return packing.bytes / (packing.floats == Sample::half ? 2 : 4);
}

template <typename Float>
void unpack_floats(std::span<const std::byte> stored, const Packing& packing, Float one,
                   std::byte* out) {
  for (std::size_t at = 0; at < stored.size(); at += packing.bytes, out += 4 * sizeof one) {
    std::array<Float, 4> texel{0, 0, 0, one};
    std::memcpy(texel.data(), &stored[at], packing.bytes);
    if (float_count(packing) == 1) texel[1] = texel[2] = texel[0];
    store(out, texel);
  }
}

template <typename Channel>
void unpack_fields(std::span<const std::byte> stored, const Packing& packing, std::byte* out) {
  constexpr std::uint64_t full = std::numeric_limits<Channel>::max();
  const auto& masks = packing.masks;
  // The commonest kind, and the one that `check` reads back.
  if (sizeof(Channel) == 1 && packing.bytes == 4 && masks == bgra.masks)
    return reorder(stored, TexelOrder::bgra, out);
  const bool white = (masks[0] | masks[1] | masks[2]) == 0;
  for (int channel = 0; channel < 4; ++channel) {
    const int shift = masks[channel] == 0 ? 0 : std::countr_zero(masks[channel]);
    const std::uint64_t top = masks[channel] >> shift;
    if ((top & (top + 1)) != 0 ||
        static_cast<int>(std::bit_width(masks[channel])) > 8 * packing.bytes) {
      throw Error("damaged file: a channel's mask is not a run of its texel's bits");
    }
    const std::uint64_t absent = white || channel == alpha_channel ? full : 0;
    std::byte* to = out + channel * sizeof(Channel);
    for (std::size_t at = 0; at < stored.size(); at += packing.bytes, to += 4 * sizeof(Channel)) {
      std::uint64_t bits = 0;
      std::memcpy(&bits, &stored[at], packing.bytes);
      const std::uint64_t field = bits >> shift & top;
      store(to, static_cast<Channel>(top == 0      ? absent
                                     : top == full ? field
                                                   : (field * full + top / 2) / top));
    }
  }
}

}  // namespace

bool Packing::has_alpha() const {
  return floats ? float_count(*this) == 4 : masks[alpha_channel] != 0;
}

Sample Packing::sample() const {
  const auto is_wide = [](std::uint64_t mask) { return std::popcount(mask) > 8; };
  return floats.value_or(std::ranges::any_of(masks, is_wide) ? Sample::uint16 : Sample::uint8);
}

TexelOrder Packing::order() const {
  if (!floats && masks[0] == masks[1] && masks[1] == masks[2]) {
    if (masks[0] == 0) return TexelOrder::alpha;
    return has_alpha() ? TexelOrder::grey_alpha : TexelOrder::grey;
  }
  if (has_alpha()) return masks[0] == 0xFF ? TexelOrder::rgba : TexelOrder::bgra;
  return bytes == 3 ? TexelOrder::bgr : TexelOrder::bgrx;
}

const NumberedPacking* find_packing(std::uint32_t NumberedPacking::*numbering,
                                    std::uint32_t number) {
  const auto found = std::ranges::find(packings, number, numbering);
  return number == 0 || found == packings.end() ? nullptr : &*found;
}

void unpack(std::span<const std::byte> stored, const Packing& packing, Bytes& rgba) {
  const std::size_t start = rgba.size();
  rgba.resize(start + stored.size() / packing.bytes * texel_bytes(packing.sample()));
  std::byte* const out = rgba.data() + start;
  switch (packing.sample()) {
    case Sample::uint8:
      return unpack_fields<std::uint8_t>(stored, packing, out);
    case Sample::uint16:
      return unpack_fields<std::uint16_t>(stored, packing, out);
    case Sample::half:
      return unpack_floats(stored, packing, to_half(1.0F), out);
    case Sample::single:
      return unpack_floats(stored, packing, 1.0F, out);
  }
}

}  // namespace sunbake::formats
