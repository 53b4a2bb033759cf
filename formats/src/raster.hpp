// What a reader is asked for, and what the readers of plain pictures give back.
#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "io/errors.hpp"
#include "sunbake/files.hpp"
#include "sunbake/image.hpp"
#include "sunbake/read.hpp"

namespace sunbake::formats {

enum class Purpose {
  source,   ///< Level 0, at the file's own precision.
  texture,  ///< Every level.
};

/// Room for the largest output: a whole chain of half floats.
inline constexpr std::uint64_t max_texture_file_size = std::uint64_t{3} << 30;

constexpr std::uint64_t max_file_size(Purpose purpose) {
  return purpose == Purpose::source ? max_picture_file_size : max_texture_file_size;
}

/// The size that a header claims. Throws Error if it is empty or past the limit.
inline Size checked_size(std::int64_t width, std::int64_t height, Purpose purpose) {
  const std::string claim =
      "the picture is " + std::to_string(width) + "x" + std::to_string(height) + " texels";
  if (width < 1 || height < 1) throw Error(claim + ", which is empty");
  const bool source = purpose == Purpose::source;
  const int limit = source ? max_source_side : max_output_side;
  if (std::max(width, height) > limit) {
    throw Error(claim + ", past the limit of " + std::to_string(limit) + " a side for " +
                (source ? "a source; crop it or make it smaller first" : "a texture"));
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

enum class Sample { uint8, uint16, half, single };

constexpr std::size_t texel_bytes(Sample sample) {
  return sample == Sample::uint8 ? 4 : sample == Sample::single ? 16 : 8;
}

/// What the format's texels decode to.
constexpr Sample sample_of(PixelFormat pixel) {
  if (pixel == PixelFormat::rgba16) return Sample::uint16;
  return pixel == PixelFormat::rgba16f ? Sample::half : Sample::uint8;
}

/// The nearest that can be written.
constexpr PixelFormat pixel_of(Sample sample) {
  if (sample == Sample::uint8) return PixelFormat::rgba8;
  return sample == Sample::uint16 ? PixelFormat::rgba16 : PixelFormat::rgba16f;
}

/// Throws Error for an animation that is past the limits: a few bytes can claim any number of
/// frames and texels.
inline void check_animation(int frames, std::uint64_t texels, Size screen) {
  constexpr std::uint64_t max_texels = std::uint64_t{1} << 26;
  if (frames > max_frames)
    throw Error("the animation is past the limit of " + std::to_string(max_frames) + " frames");
  if (texels > std::max<std::uint64_t>(max_texels, screen.area())) {
    throw Error("the frames are past the limit of " + std::to_string(max_texels) +
                " texels in all");
  }
}

constexpr DeclaredAlpha declared_alpha(AlphaMode alpha) {
  return alpha == AlphaMode::opaque          ? DeclaredAlpha::none
         : alpha == AlphaMode::premultiplied ? DeclaredAlpha::premultiplied
                                             : DeclaredAlpha::straight;
}

struct Raster {
  Size size;
  Sample sample = Sample::uint8;
  DeclaredAlpha alpha = DeclaredAlpha::none;
  std::vector<Bytes> levels;                       ///< Red, green, blue and alpha, top row first.
  ColourSpace colour_space = ColourSpace::stored;  ///< As sunbake baked it, if the file says so.
  Storage storage;
};

struct StoredTexture {
  Texture texture;
  Storage storage;
};

/// A texture where the file holds one of the PixelFormats.
using Decoded = std::variant<Raster, StoredTexture>;

/// Reverses the rows of a level of any sample.
inline void turn_over(Bytes& texels, int height) {
  const std::size_t row = texels.size() / height;
  for (int y = 0; y < height / 2; ++y) {
    std::swap_ranges(&texels[y * row], &texels[y * row] + row, &texels[(height - 1 - y) * row]);
  }
}

}  // namespace sunbake::formats
