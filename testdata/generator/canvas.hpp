// From a picture given as a function to the rounded texels of a texture.
#pragma once

#include <array>
#include <functional>

#include "maths.hpp"
#include "sunbake/image.hpp"

namespace sunbake::stand_ins {

using Texels = Grid<Rgba8>;

/// The colour at a point; x runs from -1 at the left edge to 1 at the right, and y downward.
using Shader = std::function<Colour(Vec3)>;

/// Bits of red, green and blue.
using Bits = std::array<int, 3>;
inline constexpr Bits rgb565{5, 6, 5};
inline constexpr Bits rgb888{8, 8, 8};

/// The nearest opaque colour of that depth, widened to bytes by repeating its high bits.
Rgba8 round_colour(Colour colour, Bits bits);

/// Each texel is the mean of `samples` x `samples` clipped colours, rounded once.
Texels paint(Size size, int samples, Bits bits, const Shader& shader);

}  // namespace sunbake::stand_ins
