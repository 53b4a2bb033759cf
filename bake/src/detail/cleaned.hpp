// How far the word of the rings and the network is taken on what a source's texels should be.
#pragma once

#include "detail/residual.hpp"

namespace sunbake::baking {

/// The source without its rounding: the rings and the residual together, kept within `half_step` of
/// the source's texels around each.
Image unrounded(const Source& source, const Residual& residual, const Rgba& half_step);

/// What `detail` leaves out of each texel of the residual.
Image noise_found(const Residual& residual, const Image& detail);

/// The most that the source's storage can have changed each texel.
Image possible_noise(const Source& source, const Rgba& half_step);

/// What to give back to `seen` less `noise`, so that no texel's value has vanished from the nine
/// around it by more than is `possible`. An edge may move, but a lone texel stays. Empty if
/// nothing.
Image wrongly_removed(const Image& seen, const Image& noise, const Image& possible, Wrapping wrap);

/// The source without its noise either: `seen`, which unrounded() made, less `noise`, and with the
/// same light. It stays within `half_step` of the texels around it, and empty ground stays empty,
/// unless the rings have found a tail there that rounding took.
Image cleaned(const Source& source, const Image& seen, const Image& noise, const Image& possible,
              bool hidden_tail, const Rgba& half_step);

}  // namespace sunbake::baking
