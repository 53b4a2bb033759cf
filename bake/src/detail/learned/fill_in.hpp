// Draws what the rings leave, and decides at each place how far to trust them.
#pragma once

#include "detail/proposals.hpp"

namespace sunbake::baking {

struct Filling {
  Image detail;          ///< To add to the rings.
  float ring_share = 0;  ///< How much of what the rings add to a plain enlargement is kept, 0 to 1.
};

/// `upsampling` is 1, 2 or 4. The model of `analysis` has its rings, if any, and no detail.
Filling fill_in(const Source& source, const Rounding& rounding, const Residual& residual,
                const Analysis& analysis, Enlarge how, int upsampling);

}  // namespace sunbake::baking
