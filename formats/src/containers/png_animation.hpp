// Animated PNG, which libpng does not read: W3C's PNG Third Edition, section 11.3.6.
#pragma once

#include <span>

#include "containers/png_chunks.hpp"
#include "raster.hpp"

namespace sunbake::formats {

/// 1 for a still picture.
int png_frame_count(std::span<const PngChunk> chunks);

/// Turns the file's still picture into the screen during a frame. `decode` reads a plain PNG.
void draw_png_frame(std::span<const PngChunk> chunks, int frame,
                    Raster (*decode)(std::span<const std::byte> file, Purpose), Raster& screen);

}  // namespace sunbake::formats
