// Measuring texels as a file stores them, so that what is checked is what a GPU would read.
#pragma once

#include <optional>

#include "sunbake/check.hpp"
#include "sunbake/pixels.hpp"
#include "sunbake/write.hpp"

namespace sunbake::pipeline {

/// Hands `take` the rows as a Checker wants them.
void decode_strip(int level, int first_row, const EncodedRows& rows, ColourSpace colour_space,
                  const StripSink& take);

/// Throws Error unless the texture's size is a whole multiple of the source's. A lossy
/// container's border counts as black if it is as near to that as the container comes.
CheckResult measure_texture(const Source& source, const Texture& texture,
                            std::optional<Container> container, const CheckLimits& limits);

/// For a file that lacks the mips, or whose mips are not meant to keep the light.
CheckResult level_zero_alone(CheckResult check);

}  // namespace sunbake::pipeline
