// Truevision TGA, versions 1 and 2.
#pragma once

#include <optional>
#include <string>

#include "containers/layout.hpp"
#include "io/input.hpp"
#include "raster.hpp"
#include "sunbake/write.hpp"

namespace sunbake::formats {

/// Why the input does not start as a TGA does, if it does not. The format has no signature.
std::optional<std::string> tga_header_fault(const Input& input);

/// Gives nothing if there is such a fault.
std::optional<Raster> read_tga(const Input& input, Purpose purpose);

/// By default 24 bits if opaque, otherwise 32 and an extension area. Nothing if it is to be
/// run-length encoded, or bottom row first.
std::optional<Layout> tga_layout(const TextureInfo& info, const WriteOptions& options);

/// The whole file, with any options.
Bytes encode_tga(const Texture& texture, const WriteOptions& options);

}  // namespace sunbake::formats
