// Pictures for a page: texels with all the precision that their file has, and no block codec.
#pragma once

#include <functional>
#include <span>

#include "sunbake/pixels.hpp"
#include "sunbake/source.hpp"

namespace sunbake::pipeline {

struct Swatch {
  Swatch() = default;
  /// Black, and in half floats or else bytes.
  Swatch(Size extent, bool is_float);

  PixelFormat pixel = PixelFormat::rgba8;  ///< Or rgba16f.
  Size size;
  Bytes bytes;

  bool empty() const { return bytes.empty(); }
  bool is_float() const { return pixel == PixelFormat::rgba16f; }
  std::size_t texel_bytes() const { return byte_count({1, 1}, pixel); }

  std::span<std::byte> row(int y);
  std::span<const std::byte> row(int y) const;
};

Swatch swatch_of(const EncodedRows& rows);

/// These three take the alpha and the colour space from `source`, and give or take light in its
/// terms.
Swatch swatch_of(const Image& light, const Source& source, bool is_float);
void read_light(const Swatch& swatch, int y, const Source& source, std::span<Rgba> light);
Image light_in(const Swatch& swatch, const Source& source, Size resized);

/// Values as a file stores them, 0 to 255, clipped and rounded.
Rgba8 to_bytes(Rgba typed);

/// Fills `row` with row `y` of a picture.
using RowSource = std::function<void(int y, std::span<Rgba> row)>;

/// Resamples by exact area. Asks for each row once, top to bottom. Enlarged, texels stay squares.
Image box_filter(Size from, const RowSource& rows, Size to);
Image box_filter(const Image& image, Size to);

/// The size of this shape whose longer side is `side`.
Size with_longer_side(Size size, int side);

int longer_side(Size size);

}  // namespace sunbake::pipeline
