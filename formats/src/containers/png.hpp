// PNG: read by libpng. stb_image_write writes eight bits, over libdeflate, and libpng sixteen.
#pragma once

#include <string_view>

#include "io/input.hpp"
#include "raster.hpp"
#include "sunbake/write.hpp"

namespace sunbake::formats {

inline constexpr std::string_view png_signature = "\x89PNG";

/// The data of a text chunk. Many programs write an sRGB chunk whatever they hold, so only this one
/// tells that linear light was kept.
inline constexpr std::string_view png_srgb_note{"sunbake.colourSpace\0srgb", 24};

/// The samples as stored: gamma and colour profiles are not applied. Of an animated PNG, the whole
/// screen as it shows during the frame.
Raster read_png_frame(const Input& input, Purpose purpose, int frame);

inline Raster read_png(const Input& input, Purpose purpose) {
  return read_png_frame(input, purpose, 0);
}

int count_png_frames(const Input& input);

/// The whole file, of texels in `info.pixel`. AlphaMode::opaque leaves the fourth channel out.
Bytes encode_png_rows(std::span<const std::byte> texels, const TextureInfo& info,
                      const WriteOptions& options = {});
Bytes encode_png_texture(const Texture& texture, const WriteOptions& options);

}  // namespace sunbake::formats
