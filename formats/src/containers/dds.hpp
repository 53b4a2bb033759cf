// DirectDraw Surface: one 2D texture and its mips.
#pragma once

#include <optional>
#include <string_view>

#include "containers/layout.hpp"
#include "io/input.hpp"
#include "raster.hpp"
#include "sunbake/write.hpp"

namespace sunbake::formats {

inline constexpr std::string_view dds_signature = "DDS ";

/// Gives nothing for the formats that are left to OpenImageIO, such as BC6H and RXGB.
std::optional<Decoded> read_dds(const Input& input, Purpose purpose);

/// "RXGB", "DXGI format 95".
std::string dds_pixel_name(const Input& input);

/// The legacy header, which every reader knows, where that can describe the texels; else DX10's.
std::optional<Layout> dds_layout(const TextureInfo& whole, const WriteOptions& options);

}  // namespace sunbake::formats
