// A DDS is a header, a second one for DXGI formats, then the levels, largest first.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "containers/dds.hpp"

namespace sunbake::formats::dds {

using FourCc = std::array<char, 4>;

struct PixelHeader {
  std::uint32_t size = sizeof(PixelHeader);
  std::uint32_t flags = 0;
  FourCc four_cc{};
  std::uint32_t bits = 0;
  std::array<std::uint32_t, 4> masks{};
};

enum class Dx10Alpha : std::uint32_t { unknown, straight, premultiplied, opaque, custom };
inline constexpr std::array<std::pair<AlphaMode, Dx10Alpha>, 4> alpha_codes{{
    {AlphaMode::opaque, Dx10Alpha::opaque},
    {AlphaMode::straight, Dx10Alpha::straight},
    {AlphaMode::premultiplied, Dx10Alpha::premultiplied},
    {AlphaMode::separate, Dx10Alpha::custom},
}};

/// What DDS has no field for, or none that D3DX allows to be set. Other tools sign their files at
/// either end of the reserved words, so this lies in the middle.
struct Note {
  FourCc mark{};
  Dx10Alpha alpha = Dx10Alpha::unknown;
  std::uint32_t holds_linear_light = 0;
  std::uint32_t version = 0;  ///< 0 from 1.0 and 1.1, and 1 since.
};

struct Header {
  std::uint32_t size = sizeof(Header);
  std::uint32_t flags = 0;
  std::uint32_t height = 0;
  std::uint32_t width = 0;
  std::uint32_t pitch_or_level_size = 0;
  std::uint32_t depth = 0;
  std::uint32_t levels = 0;
  std::array<std::uint32_t, 4> reserved{};
  Note note;
  std::array<std::uint32_t, 3> more_reserved{};
  PixelHeader pixel;
  std::uint32_t caps = 0;
  std::uint32_t caps2 = 0;
  std::array<std::uint32_t, 3> unused{};
};
static_assert(sizeof(Header) == 124);

inline constexpr std::uint32_t two_dimensions = 3;

struct Dx10Header {
  std::uint32_t format = 0;
  std::uint32_t dimension = two_dimensions;
  std::uint32_t flags = 0;
  std::uint32_t array_size = 1;
  Dx10Alpha alpha = Dx10Alpha::unknown;  ///< Read, and never written.
};

enum HeaderFlags : std::uint32_t {
  required_fields = 0x1007,
  has_pitch = 0x8,
  has_level_count = 0x20000,
  has_level_size = 0x80000,
};
enum PixelFlags : std::uint32_t {
  has_alpha_mask = 0x1,
  is_alpha_alone = 0x2,
  has_four_cc = 0x4,
  has_palette = 0x20,
  has_masks = 0x40,
  is_grey = 0x20000,
  is_signed_bump = 0xC0000
};
inline constexpr std::uint32_t caps_texture = 0x1000;
inline constexpr std::uint32_t caps_mip_chain = 0x400008;
inline constexpr std::uint32_t caps2_cube_or_volume = 0x200200;
inline constexpr std::uint32_t dx10_cube = 0x4;

inline constexpr FourCc dx10_four_cc{'D', 'X', '1', '0'};
inline constexpr FourCc note_mark{'S', 'U', 'N', 'B'};
inline constexpr std::uint64_t header_end = dds_signature.size() + sizeof(Header);

/// The DXGI format that a FourCC stands for, or 0.
std::uint32_t dxgi_of(const FourCc& four_cc);

constexpr bool is_premultiplied(const FourCc& four_cc) {
  return four_cc == FourCc{'D', 'X', 'T', '2'} || four_cc == FourCc{'D', 'X', 'T', '4'};
}

}  // namespace sunbake::formats::dds
