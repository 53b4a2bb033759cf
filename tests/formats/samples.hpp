// Small files and textures of our own making, for the tests and as the fuzzers' first inputs.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>
#include <vector>

#include "sunbake/files.hpp"
#include "sunbake/texture.hpp"
#include "sunbake/write.hpp"

namespace sunbake::test {

Bytes bytes(std::initializer_list<int> values);

/// Overwrites the `width` bytes at `offset` with a little-endian number.
void poke(Bytes& file, std::size_t offset, std::uint64_t value, int width = 4);

/// A TGA, field by field, so that tests do not lean on the writer.
struct Tga {
  int type = 2;
  int bits = 24;
  Size size{1, 1};
  int descriptor = 0x20;  ///< Top row first.
  int palette_first = 0;
  int palette_bits = 0;
  Bytes palette;
  Bytes texels;
  int alpha_type = -1;  ///< Of the extension area; below 0, there is none.

  Bytes file() const;

  /// The same picture in packets of one texel, runs and literals by turns.
  Tga run_length_encoded() const;
};

/// A 2 x 2 picture of every type and depth, raw and run-length encoded.
std::vector<Tga> every_kind_of_tga();

/// A value for each texel (x, y) of a level of the given size.
using Painter = std::function<Rgba(int x, int y, Size size)>;

Image paint(Size size, const Painter& painter);

/// Over the first `channels` of two pictures of one size.
float largest_difference(const Image& a, const Image& b, int channels);

/// Smooth and different in each channel, so that a swap, a flip or a shift shows.
Rgba slopes(int x, int y, Size size);

/// Each level painted anew, and encoded in `info.pixel`. Opaque textures get alpha 1.
Texture paint_texture(const TextureInfo& info, const Painter& painter = slopes);

/// As every bake is written. Other programs' readers must pass the record over.
inline Texture with_record(Texture texture) {
  texture.info.record = "sunbake record 1 bake\nsource=0123456789abcdef\nsource-size=3x2\n";
  return texture;
}

/// A run-length encoded TGA, by the writer.
Bytes encode_tga(const Grid<Rgba8>& picture, AlphaMode alpha);

/// One way to store a texture.
struct Variant {
  Container container;
  PixelFormat pixel;
  ColourSpace colour_space = ColourSpace::stored;
  int zstd_level = 0;

  /// A file name that no other variant has.
  std::string name() const;

  /// With every level that the container holds, and opaque if it holds no alpha.
  TextureInfo info(Size size, AlphaMode alpha) const;
};

/// Each pixel format, colour space and compression of one container.
std::vector<Variant> variants_of(Container container);

/// Those of every lossless container.
std::vector<Variant> every_variant();

}  // namespace sunbake::test
