// The places in a picture where a bake is most worth a close look.
#pragma once

#include <vector>

#include "pipeline/api/review.hpp"

namespace sunbake::pipeline {

/// The core, the sharpest edge and the faint tail, each at most `side` texels across. One that
/// would show much the same as another, or nothing, is left out.
std::vector<Spot> find_spots(const Image& light, int side);

}  // namespace sunbake::pipeline
