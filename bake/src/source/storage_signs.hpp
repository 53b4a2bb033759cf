// What a picture's texels betray of how it was stored. A PNG may have been DXT or JPEG once, so
// the file is not asked.
#pragma once

#include "sunbake/source.hpp"

namespace sunbake::baking {

inline constexpr int dxt_block = 4;
inline constexpr int jpeg_block = 8;

/// As the file held them: not multiplied by alpha.
inline const Image& stored_texels(const Source& source) {
  return source.alpha == AlphaMode::straight ? source.straight_colour : source.light;
}

/// How many fewer colours DXT's blocks hold than blocks that straddle them, as a share: about a
/// half for DXT, and about 0 for anything else.
float dxt_sign(const Image& stored);

/// Halfway between dxt_sign() of DXT and of anything else.
inline constexpr float least_dxt_sign = 0.25F;

struct StorageSigns {
  float dxt = 0;
  /// How much less fine detail JPEG's blocks hold than blocks that straddle them, as a share: its
  /// quantiser leaves most high frequencies at exactly 0. About 0 for anything else.
  float jpeg = 0;
  int colours = 0;  ///< Counted as far as `past_palette`.

  static constexpr int past_palette = 257;

  bool is_compressed() const { return dxt > least_dxt_sign || jpeg > 0.2F; }
};

StorageSigns read_storage(const Source& source);

/// The share of the eight texels around one that have exactly its value.
float sameness(const Image& stored, int x, int y);

}  // namespace sunbake::baking
