// Whether a source's texels are averages or point samples, told from smooth rings.
#pragma once

#include "fit/ring_fit.hpp"

namespace sunbake::baking {

/// A square sees a thin ring differently on an axis and on a diagonal; a point does not. True if
/// the samples clearly lack the difference that `fit`, which takes them for averages, predicts.
bool lacks_square_footprints(const RingFit& fit);

}  // namespace sunbake::baking
