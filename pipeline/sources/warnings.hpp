// What to tell the user of a source, with advice that works for this source and these settings.
#pragma once

#include <optional>
#include <vector>

#include "pipeline/sources/source_file.hpp"
#include "sunbake/pipeline/results.hpp"
#include "sunbake/pipeline/settings.hpp"

namespace sunbake::pipeline {

/// Dropped alpha, values that no output holds, and a sprite that stands on a faint floor or had its
/// border faded. The file's texels are not read.
std::vector<Warning> warnings_about(const SourceFile& file, const Source& source,
                                    const Settings& settings);

Warning colour_key_warning(const ColourKey& key);

/// For a sprite that stands on a faint floor.
std::optional<Warning> lit_border_warning(const Source& source, bool is_ring_file);

Warning resized_warning(Size from, Size to);

/// That no rings fit, unless none were tried, or the source is one colour and has nothing to fit.
std::vector<Warning> warnings_about(const Analysis& analysis, const Source& source,
                                    const AnalysisOptions& options);

}  // namespace sunbake::pipeline
