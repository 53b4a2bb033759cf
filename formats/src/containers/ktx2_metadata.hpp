// The two parts of a KTX2 file that describe its texels: the data format descriptor, and the keys.
#pragma once

#include <span>
#include <string>

#include "sunbake/files.hpp"
#include "sunbake/origin.hpp"
#include "sunbake/texture.hpp"

namespace sunbake::formats {

Bytes make_ktx2_descriptor(const TextureInfo& info);
Bytes make_ktx2_keys(const TextureInfo& info);

Origin origin_in_keys(std::span<const std::byte> keys);

/// Sets `info.alpha`, and whatever else the keys record. Gives the swizzle, unless it changes
/// nothing.
std::string read_ktx2_metadata(std::span<const std::byte> descriptor,
                               std::span<const std::byte> keys, TextureInfo& info);

}  // namespace sunbake::formats
