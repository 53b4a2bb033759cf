// The sizes that `--max-size` and `--pow2` allow.
#pragma once

#include "sunbake/pipeline/settings.hpp"

namespace sunbake::pipeline {

/// The size that a source is baked from: its own, unless no multiple of that is allowed. It is then
/// shrunk to fit, or each side is stretched to a power of two.
Size fitting_size(Size source, const Settings& settings);

/// The largest scale up to `wanted` that is allowed for a fitting_size(). Where that is less than
/// `wanted`, it gives whole blocks of `block_side` if any does.
int fitting_scale(Size source, int wanted, int block_side, const Settings& settings);

/// The smallest power of two from `least` to `most` past which no more would be seen.
int sufficient_scale(const ScaleGains& gains, int least, int most);

/// With every mip, since an engine makes those that a file lacks.
std::uint64_t video_bytes(Size size, PixelFormat pixel);

bool has_whole_blocks(Size source, int scale, int block_side);

}  // namespace sunbake::pipeline
