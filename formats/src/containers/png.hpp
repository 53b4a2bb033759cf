// PNG: read by libpng, written by stb_image_write over libdeflate.
#pragma once

#include <string_view>

#include "io/input.hpp"
#include "raster.hpp"

namespace sunbake::formats {

inline constexpr std::string_view png_signature = "\x89PNG";

/// The samples as stored: gamma and colour profiles are not applied.
Raster read_png(const Input& input, Purpose purpose);

/// The whole file. It takes the texels, as it packs them in place.
Bytes encode_png(Bytes rgba, Size size, AlphaMode alpha);

}  // namespace sunbake::formats
