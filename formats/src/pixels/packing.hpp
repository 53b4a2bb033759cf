// Uncompressed texels that are none of the PixelFormats: fields of bits, or a few floats. They are
// only read.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "raster.hpp"

namespace sunbake::formats {

struct Packing {
  int bytes = 0;  ///< Of a texel: up to 8 unless it holds floats.
  /// Red, green, blue and alpha. Grey has one mask three times. With no colour masks, it is white.
  std::array<std::uint64_t, 4> masks{};
  std::optional<Sample> floats;  ///< In place of masks: red, then any of green, blue and alpha.

  bool has_alpha() const;

  /// Of what unpack() gives.
  Sample sample() const;

  /// The nearest that can be written.
  TexelOrder order() const;
  PixelFormat pixel() const { return pixel_of(sample()); }
};

/// As DXGI, Vulkan, or Direct3D 9 in a FourCC, number it.
struct NumberedPacking {
  std::uint32_t dxgi = 0;
  std::uint32_t vulkan = 0;
  std::uint32_t direct3d = 0;
  Packing packing;
  ColourSpace colour_space = ColourSpace::stored;
};

/// Null if the number is none of them.
const NumberedPacking* find_packing(std::uint32_t NumberedPacking::*numbering,
                                    std::uint32_t number);

/// Appends whole texels as red, green, blue and alpha, each field scaled to its sample's range.
/// Throws Error for a mask with a gap in it, or past the texel's bytes.
void unpack(std::span<const std::byte> stored, const Packing& packing, Bytes& rgba);

}  // namespace sunbake::formats
