// A sheet's model: each cell is analysed as if it stood alone.
#pragma once

#include "sunbake/bake.hpp"

namespace sunbake::baking {

/// `sheet` is valid, and has cells.
Analysis find_sheet_model(const Source& sheet, const AnalysisOptions& options);
void restore_sheet_light(const Source& sheet, const AnalysisOptions& options, Model& model);

}  // namespace sunbake::baking
