// Pictures without alpha, in which one colour stands for "transparent".
#pragma once

#include "sunbake/pipeline/settings.hpp"

namespace sunbake::pipeline {

/// The key with its colour, if it named the corner.
ColourKey spelt_out(const ColourKey& key, const Picture& picture);

bool holds_key(const ColourKey& key, const Picture& picture);

/// Makes the key's texels transparent. Gives whether there were any.
bool apply_colour_key(const ColourKey& key, Picture& picture);

/// Pure magenta, blue, cyan or green, if that is the ground of an opaque picture with a hard
/// outline.
std::optional<ColourKey> likely_key(const Picture& picture);

}  // namespace sunbake::pipeline
