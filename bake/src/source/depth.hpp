// How many bits a picture really has.
#pragma once

#include <array>

#include "sunbake/source.hpp"

namespace sunbake::baking {

/// Reads the depth off the stored values that the picture uses.
Depth find_depth(const Image& stored, SampleType samples, bool has_alpha);

/// The byte that `level`, of a channel with `bits` bits, is stored as.
int widen(int level, int bits, Widening widening);

/// The distance between two levels of each channel, as stored values.
Rgba level_step(const Depth& depth);

}  // namespace sunbake::baking
