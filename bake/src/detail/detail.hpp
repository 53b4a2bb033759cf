// What the rings leave.
#pragma once

#include "source/rounding.hpp"
#include "sunbake/bake.hpp"

namespace sunbake::baking {

/// Gives `analysis.model`, whose rings are fitted if it has any, the detail layer that it needs.
/// Where rings are the wrong model, takes them out.
void fit_detail(const Source& source, const Rounding& rounding, const AnalysisOptions& options,
                Analysis& analysis);

}  // namespace sunbake::baking
