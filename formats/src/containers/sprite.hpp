// The sprites of Quake (SPR), of Half-Life (SPR, version 2) and of DarkPlaces (SPR32).
#pragma once

#include <functional>
#include <string_view>

#include "io/input.hpp"
#include "raster.hpp"

namespace sunbake::formats {

inline constexpr std::string_view sprite_signature = "IDSP";

std::vector<SpriteFrame> list_sprite_frames(const Input& input);

/// `game_palette` gives 256 colours of three bytes. It is called only for a sprite of Quake's,
/// which has none of its own.
Raster read_sprite_frame(const Input& input, int frame, const std::function<Bytes()>& game_palette);

/// gfx/palette.lmp, from the sprite's own game: in its archive, in a folder above it or in a PAK
/// there, or likewise in the id1 beside those. Throws Error if there is none.
Bytes find_quake_palette(const std::filesystem::path& sprite);

}  // namespace sunbake::formats
