// The pictures of one texture, as the report's script takes them.
#pragma once

#include <string>

#include "cli/artist/proof.hpp"
#include "cli/json.hpp"

namespace sunbake::cli {

/// The largest preview, however much room there is.
inline constexpr int max_preview_side = 2048;

/// A small PNG of the bake on black, as a data URL.
std::string thumbnail_of(const Proof& proof, AlphaMode alpha);

/// The source, the bake's levels and the difference, in about `budget` bytes. What does not fit is
/// shown smaller, with full-resolution crops of the spots.
Json gallery_of(const Source& source, const Proof& proof, std::span<const Spot> spots,
                std::size_t budget);

}  // namespace sunbake::cli
