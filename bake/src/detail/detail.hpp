// What the rings leave.
#pragma once

#include <optional>

#include "detail/aim.hpp"
#include "source/rounding.hpp"
#include "sunbake/bake.hpp"

namespace sunbake::baking {

/// A detail layer's pixels to a texel, each way. Small sources have rays thinner than a texel, and
/// large ones cannot afford the memory.
int upsampling_for(const Source& source, int scale);

/// Gives `analysis.model`, whose rings are fitted, the detail layer that it needs, if any. Where
/// rings are the wrong model, takes them out.
///
/// Returns its aim, if it has a detail layer: the source, less its rounding and noise.
std::optional<Aim> fit_detail(const Source& source, const Rounding& rounding,
                              const AnalysisOptions& options, Analysis& analysis);

/// Makes the model a soft enlargement that never leaves the range of the source texels nearby.
Aim enlarge_safely(const Source& source, int scale, Analysis& analysis);

/// Moves the rings into the detail layer, which the model must have. The picture stays the same, as
/// finely as that layer holds it.
void dissolve_rings(const Aim& aim, Analysis& analysis);

}  // namespace sunbake::baking
