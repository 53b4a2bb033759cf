// The radial profile as a chart.
#pragma once

#include <string>
#include <string_view>

#include "pipeline/api/inspect.hpp"

namespace sunbake::cli {

/// An <svg> element, fit for a file or a page: texels as dots, a curve for each channel, and edges.
/// Of a sheet it shows the first cell that has rings.
std::string plot_profile(const pipeline::Findings& findings, std::string_view title);

}  // namespace sunbake::cli
