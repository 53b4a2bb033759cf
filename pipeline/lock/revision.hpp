// The number that makes old bakes stale when sunbake comes to draw or encode them differently.
#pragma once

namespace sunbake::pipeline {

/// Raise it with any change to baked texels, then run `cmake --build build --target renew-hashes`.
/// The table in tests/pipeline/texel_hashes.txt cannot be renewed under the same number.
inline constexpr int bake_revision = 13;

}  // namespace sunbake::pipeline
