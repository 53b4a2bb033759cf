// What a model's rings leave of its source.
#pragma once

#include "source/rounding.hpp"
#include "sunbake/bake.hpp"

namespace sunbake::baking {

inline bool is_outermost(int x, int y, Size size) {
  return x == 0 || y == 0 || x == size.width - 1 || y == size.height - 1;
}

struct Residual {
  Image picture;
  Image rings;            ///< The rings, averaged over each texel. Empty if there are none,
  Rgba black;             ///< and then this stands in their place.
  bool dithered = false;  ///< The source's grain was found to be dither, and is not in `picture`.

  /// The source without its rounding, as far as the rings see through that.
  Rgba unrounded(int x, int y) const {
    return picture(x, y) + (rings.empty() ? black : rings(x, y));
  }
};

/// The source less the rings, and less its rounding errors: where all texels nearby lie within
/// rounding of the rings, the residual is exactly 0, and so no terrace comes back.
Residual find_residual(const Source& source, const Rounding& rounding, const Analysis& analysis);

}  // namespace sunbake::baking
