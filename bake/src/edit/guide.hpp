// A redraw that takes its fine detail from a guide, or only part of its own.
#pragma once

#include "sunbake/bake.hpp"

namespace sunbake::baking {

/// Applies Source::guide and AnalysisOptions::strength to a model that has just been found. If
/// either does anything, the model becomes its detail layer alone.
void blend_redraw(const Source& source, const AnalysisOptions& options, Analysis& analysis);

}  // namespace sunbake::baking
