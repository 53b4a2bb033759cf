// What PNG and JPEG say of a picture beside its texels.
#pragma once

#include <optional>
#include <span>

#include "sunbake/write.hpp"

namespace sunbake::formats {

/// Exif data that holds the orientation of `exif`, if that has one, and nothing else: the rest has
/// dates, places and a thumbnail. Both start at the TIFF header.
std::optional<Bytes> orientation_alone(std::span<const std::byte> exif);

}  // namespace sunbake::formats
