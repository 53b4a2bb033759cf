// Pictures as the page takes them.
#pragma once

#include <string>

#include "cli/print/json.hpp"
#include "pipeline/api/review.hpp"

namespace sunbake::cli {

/// A PNG as a data URL.
std::string png_url(const Bytes& png);

/// {"url", "deep"}. A canvas has eight bits, and multiplies by alpha and rounds, which would add
/// bands of its own. So the PNG is opaque, and holds planes one below another: the colour, then any
/// alpha as grey. If `deep`, those are the low bytes of half floats, and the high bytes follow.
Json picture_of(const pipeline::Swatch& swatch, AlphaMode alpha);

/// Whether a game would most likely add this picture to the frame, and not blend it by its alpha.
bool is_added(const Source& source);

/// Whether it mostly darkens what is behind it, and so cannot be seen on black.
bool is_dark(const Source& source);

/// A PNG of two squares of `side` texels: the source, and the bake to its right.
Bytes thumbnail_of(const pipeline::Proof& proof, int side);

}  // namespace sunbake::cli
