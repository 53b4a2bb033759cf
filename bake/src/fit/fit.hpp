// The fitted rings, from end to end.
#pragma once

#include "fit/edges/sampling.hpp"
#include "sunbake/bake.hpp"

namespace sunbake::baking {

/// Fills in the shape and profile of `analysis.model`, and the findings beside it. A picture that
/// is plainly not round gets no profile, unless `detail` asks for rings alone.
Sampling fit_rings(const Source& source, const Rounding& rounding, Detail detail,
                   Analysis& analysis);

}  // namespace sunbake::baking
