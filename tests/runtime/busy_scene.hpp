// A frame with everything in it, for the budget's tests and for the benchmarks.
#pragma once

#include "sunbake/runtime/backdrop.hpp"

namespace sunbake::test {

/// Replaces `space` with exactly this many stars, evenly scattered.
void scatter_stars(runtime::Textures& textures, int count);

/// The sun and nebula ahead, three planets (ring, shell and bombarded), and the ice field.
runtime::World busy_world();

/// A camera that sways and flies, and repeats itself every `sway_frames`.
runtime::Frame swaying_frame(int frame);
inline constexpr int sway_frames = 120;

}  // namespace sunbake::test
