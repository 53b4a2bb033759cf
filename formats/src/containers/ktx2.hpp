// Khronos KTX 2.0: one 2D texture and its mips, plain or with each level a zstd frame.
#pragma once

#include <string_view>

#include "containers/layout.hpp"
#include "io/input.hpp"
#include "raster.hpp"
#include "sunbake/origin.hpp"
#include "sunbake/write.hpp"

namespace sunbake::formats {

inline constexpr std::string_view ktx2_signature = "\xABKTX 20\xBB\r\n\x1A\n";

Decoded read_ktx2(const Input& input, Purpose purpose);

Origin read_ktx2_origin(const Input& input);

/// Nothing if the file is to be compressed.
std::optional<Layout> ktx2_layout(const TextureInfo& info, const WriteOptions& options);

/// The whole file, compressed.
Bytes encode_zstd_ktx2(const Texture& texture, const WriteOptions& options);

}  // namespace sunbake::formats
