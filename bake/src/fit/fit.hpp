// The fitted redraw, from end to end.
#pragma once

#include "sunbake/bake.hpp"

namespace sunbake::baking {

/// Fills in the shape, profile and detail of `analysis.model`, and the findings beside it.
void fit(const Source& source, const AnalysisOptions& options, Analysis& analysis);

}  // namespace sunbake::baking
