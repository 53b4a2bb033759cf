// DirectDraw Surface: one 2D texture and its mips.
#pragma once

#include <optional>
#include <string_view>

#include "containers/layout.hpp"
#include "io/input.hpp"
#include "raster.hpp"
#include "sunbake/texture.hpp"

namespace sunbake::formats {

inline constexpr std::string_view dds_signature = "DDS ";

/// Gives nothing for a pixel format other than 32-bit RGBA or BGRA, rgba16f and BC7.
std::optional<Texture> read_dds(const Input& input, Purpose purpose);

/// The legacy header, which every reader knows, where that can describe the texels; else DX10's.
Layout dds_layout(const TextureInfo& info);

}  // namespace sunbake::formats
