// The pixel formats of KTX2 and DDS, as Vulkan and DXGI number them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "io/errors.hpp"
#include "sunbake/texture.hpp"

namespace sunbake::formats {

struct FormatCode {
  PixelFormat pixel;
  ColourSpace curve;  ///< `srgb` if the GPU removes the sRGB curve as it samples.
  std::uint32_t vulkan;
  std::uint32_t dxgi;
};

inline constexpr std::array<FormatCode, 5> format_codes{{
    {PixelFormat::rgba8, ColourSpace::stored, 37, 28},
    {PixelFormat::rgba8, ColourSpace::srgb, 43, 29},
    {PixelFormat::rgba16f, ColourSpace::stored, 97, 10},
    {PixelFormat::bc7, ColourSpace::stored, 145, 98},
    {PixelFormat::bc7, ColourSpace::srgb, 146, 99},
}};

inline const FormatCode& format_code(const TextureInfo& info) {
  const auto curve = info.pixel == PixelFormat::rgba16f ? ColourSpace::stored : info.colour_space;
  return *std::find_if(format_codes.begin(), format_codes.end(), [&](const FormatCode& code) {
    return code.pixel == info.pixel && code.curve == curve;
  });
}

/// Null if no format has this number.
inline const FormatCode* find_format(std::uint32_t FormatCode::*numbering, std::uint32_t number) {
  for (const FormatCode& code : format_codes) {
    if (code.*numbering == number) return &code;
  }
  return nullptr;
}

/// The level count that a header claims, where 0 means 1. Throws Error if it passes 1 x 1.
inline int checked_level_count(std::uint32_t claimed, Size size) {
  if (claimed > static_cast<std::uint32_t>(full_level_count(size))) {
    throw Error("damaged file: a texture of " + to_text(size) + " cannot have " +
                std::to_string(claimed) + " levels");
  }
  return std::max(1, static_cast<int>(claimed));
}

inline std::size_t level_bytes(const TextureInfo& info, int level) {
  return byte_count(level_size(info.size, level), info.pixel);
}

}  // namespace sunbake::formats
