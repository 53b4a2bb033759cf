// Reading a result, for the programs that show one.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "sunbake/pipeline/results.hpp"

namespace sunbake::pipeline {

/// As tables and JSON spell it: "rings+detail".
std::string_view name_of(Redraw redraw);

/// The level whose light is furthest off, among those that fail if any do.
std::size_t worst_level(const CheckResult& check);

/// If the level passes only because its pixel format can come no nearer: the figure that it was
/// judged by, which is its light less the source's, of 255.
std::optional<double> rounding_error(const LevelResult& level, const CheckResult& check,
                                     const CheckLimits& limits);

}  // namespace sunbake::pipeline
