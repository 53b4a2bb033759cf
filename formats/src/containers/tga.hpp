// Truevision TGA, versions 1 and 2.
#pragma once

#include <optional>
#include <string>

#include "containers/layout.hpp"
#include "io/input.hpp"
#include "raster.hpp"

namespace sunbake::formats {

/// Why the input does not start as a TGA does, if it does not. The format has no signature.
std::optional<std::string> tga_header_fault(const Input& input);

Raster read_tga(const Input& input, Purpose purpose);

/// Uncompressed, top row first; 24 bits if opaque, otherwise 32 and an extension area.
Layout tga_layout(Size size, AlphaMode alpha);

/// The whole file: the same, but run-length encoded.
Bytes encode_run_length_tga(const Grid<Rgba8>& picture, AlphaMode alpha);

}  // namespace sunbake::formats
