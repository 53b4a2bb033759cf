// Mip chains: whole, as a file holds them, and in strips, as the baker makes them.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sunbake/image.hpp"

namespace sunbake {

enum class PixelFormat {
  rgba8,    ///< Four bytes: red, green, blue, alpha.
  rgba16f,  ///< Four little-endian half floats, never sRGB-encoded.
  bc7,      ///< Sixteen bytes for each block of 4 x 4 texels.
  bc1,      ///< DXT1: eight bytes a block. It is written opaque; others' files may hold a cut-out.
  bc2,      ///< DXT3: sixteen bytes a block, with four bits of alpha a texel.
  bc3,      ///< DXT5: sixteen bytes a block, with smooth alpha.
  rgba16,   ///< Four little-endian 16-bit integers. No GPU removes the sRGB curve from them.
};

/// The number of levels from `size` down to 1 x 1.
int full_level_count(Size size);

/// Each level halves both sides, rounding down, and never below 1.
Size level_size(Size size, int level);

/// The bytes that a picture of this size takes.
std::size_t byte_count(Size size, PixelFormat pixel);

struct TextureInfo {
  Size size;  ///< Of level 0.
  int levels = 1;
  PixelFormat pixel = PixelFormat::rgba8;
  ColourSpace colour_space = ColourSpace::stored;
  AlphaMode alpha = AlphaMode::opaque;
  std::optional<Size> source_size;  ///< Of the picture that was baked: it sets a sprite's size.
  /// The parts of a sheet that were baked apart, in source texels. Empty for one picture.
  std::vector<Rect> cells;
  bool flipped = false;  ///< The picture's bottom row is first. Only KTX2 records this.
  std::string record;    ///< How it was made, as text that every container keeps: see origin.hpp.

  bool operator==(const TextureInfo&) const = default;
};

struct Texture {
  TextureInfo info;
  std::vector<std::vector<std::byte>> levels;  ///< Largest first, in `info.pixel`.
};

/// Whole rows of one level, with alpha as it is to be stored. A strip starts on a multiple of four
/// rows, and holds a multiple of four unless it ends its level. Either span may be empty.
struct Strip {
  int level = 0;
  int first_row = 0;
  Size size;                        ///< The level's width, and the number of rows.
  std::span<const Rgba8> rounded;   ///< Eight bits a channel; sRGB-encoded in ColourSpace::srgb.
  std::span<const Rgba> unrounded;  ///< Before rounding; linear in ColourSpace::srgb.
};

}  // namespace sunbake
