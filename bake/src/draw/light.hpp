// The last step of every method: make the drawn picture's light that of its source.
#pragma once

#include "sunbake/model.hpp"

namespace sunbake::baking {

/// Sets `model.offset` so that, drawn at `scale`, each channel's mean is `source`'s. A channel that
/// is within 0.03% already is left alone, and so flat bands keep their exact colours.
///
/// An offset, not a gain: the usual error is a faint tail that rounding took from the source, and
/// scaling would take that out of the bright core.
/// Returns false if no offset is enough, as when a channel is only ever black or white.
bool restore_light(Model& model, const Image& source, int scale);

}  // namespace sunbake::baking
