// The layouts of BC1, BC2 and BC3, and the bits of a block in each.
#pragma once

#include "pixels/blocks/block.hpp"
#include "pixels/s3tc/s3tc.hpp"

namespace sunbake::formats::s3tc {

inline constexpr RampKind colour_ramp{colour_channels, {5, 6, 5}, 3, Parity::none, EndGrid::coarse};
inline constexpr RampKind sharp_alpha{alpha_alone, {0, 0, 0, 8}, 15, Parity::none, EndGrid::fixed};
inline constexpr RampKind smooth_alpha{alpha_alone, {0, 0, 0, 8}, 7};

inline constexpr BlockLayout bc1_layout{{colour_ramp}};
inline constexpr BlockLayout bc2_layout{{colour_ramp, sharp_alpha}};
inline constexpr BlockLayout bc3_layout{{colour_ramp, smooth_alpha}};

Half pack_bc1(const Block& block);
Pair pack_bc2(const Block& block);
Pair pack_bc3(const Block& block);

}  // namespace sunbake::formats::s3tc
