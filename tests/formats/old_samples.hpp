// Files of the kinds that old games ship, field by field, so that tests do not lean on the writers.
#pragma once

#include <array>
#include <string>

#include "formats/samples.hpp"

namespace sunbake::test {

struct Dds {
  int flags = 0x40;  ///< Of the pixel format.
  int bits = 0;
  std::array<std::uint32_t, 4> masks{};
  std::string four_cc;
  int dxgi = 0;
  Bytes texels;  ///< Of one texel or one block, with no mips and a count of 0.

  Bytes file() const;
};

struct Bmp {
  int bits = 24;
  int compression = 0;
  Size size{1, 1};  ///< A height below 0 puts the top row first.
  int header_size = 40;
  std::vector<std::uint32_t> masks;
  Bytes palette;
  Bytes rows;

  Bytes file() const;
};

struct Pcx {
  int bits = 8;
  int planes = 1;
  Size size{1, 1};
  int plane_bytes = 2;
  Bytes palette;  ///< In the header, or at the end for 8 bits.
  Bytes runs;

  Bytes file() const;
};

/// Its colours are black, red, green and magenta.
struct Gif {
  struct Frame {
    Rect place;
    std::vector<int> numbers;  ///< In the order that they are stored.
    int transparent = -1;
    int disposal = 0;
    bool interlaced = false;
  };

  Size size;
  std::vector<Frame> frames;

  Bytes file() const;
};

/// A sprite of Quake (version 1), Half-Life (2) or DarkPlaces (32).
struct Spr {
  int version = 32;
  int blending = 0;  ///< Half-Life's, as is the palette.
  Bytes palette;
  Size size{1, 1};
  std::vector<std::vector<Bytes>> frames;  ///< The texels of each; several make a timed group.

  Bytes file() const;
};

Bytes pak_of(const std::vector<std::pair<std::string, Bytes>>& members);

/// A chunk of a PNG, with its length and its checksum.
Bytes png_chunk(std::string_view name, const Bytes& data);

/// The PNG with the chunk after its header.
Bytes with_chunk(Bytes png, std::string_view name, const Bytes& data);

struct PngFrame {
  Grid<Rgba8> picture;  ///< The first is the size of the screen.
  int left = 0;
  int disposal = 0;
  bool blends = false;
};

Bytes animated_png(const std::vector<PngFrame>& frames);

/// A file and the picture that it holds.
struct Sample {
  std::string name;
  Bytes file;
  Size size;
  std::vector<Rgba8> texels;
};

/// Each name ends in the format's extension.
std::vector<Sample> old_samples();

}  // namespace sunbake::test
