// Putting ring files and pictures in the place of a sheet's cells.
#pragma once

#include <vector>

#include "pipeline/sources/source_file.hpp"

namespace sunbake::pipeline {

/// The cell of each of Job::cell_edits. Throws Error for one that the sheet lacks, or two that
/// meet.
std::vector<Rect> places_of_edits(const Job& job, const Picture& sheet);

/// Fits the edit to its cell, whatever its size, alpha and colour space. `is_flipped`: the sheet
/// has been turned over. `scale` is the one that it will be baked at.
void apply_cell_edit(const EditFile& edit, bool is_flipped, int scale, Source& sheet);

}  // namespace sunbake::pipeline
