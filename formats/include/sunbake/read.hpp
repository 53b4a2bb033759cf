// Files -> pictures and textures. A file's first bytes decide its format, not its extension.
// Every Error is "NAME: cause", and sizes are checked before memory is claimed for them.
//
// TGA, KTX2, DDS and PNG are read here. The rest goes through the OpenImageIO module, which
// is loaded on first need.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>

#include "sunbake/files.hpp"
#include "sunbake/image.hpp"
#include "sunbake/texture.hpp"

namespace sunbake {

/// A source, of at most `max_source_side` texels a side. Of a mip chain, level 0.
Picture read_picture(const std::filesystem::path& file);

/// As read_picture(), from the bytes of the file `name`.
Picture decode_picture(std::span<const std::byte> bytes, const std::filesystem::path& name);

/// Every level, of at most `max_output_side` texels a side. KTX2 and DDS keep their pixel format;
/// other files give rgba8 if they hold bytes, and rgba16f if they hold more. Only KTX2 records all
/// of TextureInfo; what a file does not say is `stored`, and `straight` if there is alpha.
Texture read_texture(const std::filesystem::path& file);

/// As read_texture(), from the bytes of the file `name`.
Texture decode_texture(std::span<const std::byte> bytes, const std::filesystem::path& name);

/// Whether the extension, in either case, is a picture's: for choosing among a folder's files.
bool has_picture_extension(const std::filesystem::path& file);

}  // namespace sunbake
