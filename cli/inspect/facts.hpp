// Findings in plain words.
#pragma once

#include <string>
#include <vector>

#include "pipeline/api/inspect.hpp"

namespace sunbake::cli {

struct Fact {
  std::string label;
  std::vector<std::string> lines;
};

/// Size, depth, alpha, border, wrap, centre, shape, rings, edges and roundness; not the warnings.
/// A sheet has its cells in place of the last five.
std::vector<Fact> facts_of(const pipeline::Findings& findings);

/// "circle", "ellipse", "polygon", or "none" if the model has no rings or is a sheet.
std::string_view shape_kind(const Model& model);

/// "circle", "rounded hexagon", "no rings", "6 cells".
std::string shape_name(const Model& model);

/// Shape::angle in degrees, brought into the range over which the shape does not repeat.
double shape_degrees(const Shape& shape);

/// The colour as a picker shows it: "#rrggbb", or "#rrggbbaa" if the model has alpha.
std::string hex_colour(Rgba light, const Model& model);

}  // namespace sunbake::cli
