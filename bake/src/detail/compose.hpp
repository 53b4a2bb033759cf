// The one pass that makes the finer picture: proposals, network, limits.
#pragma once

#include "detail/proposals.hpp"
#include "source/storage_signs.hpp"

namespace sunbake::baking {

/// How far a pixel can move either way. Light that is restored in proportion to this goes to edges
/// and slopes, where the network's errors are, and leaves flat ground and faint glows alone.
struct Room {
  float most = largest_half_float;

  Rgba operator()(const Limits& limits, const Rgba& pixel) const {
    return min(min(pixel - limits.floor, limits.ceiling - pixel), Rgba::all(most));
  }
};

/// Light that a codec added or lost belongs nowhere, and harms least when it is spread thinly.
inline Room room_for(const StorageSigns& storage) {
  return storage.is_compressed() ? Room{3 * byte_step} : Room{};
}

struct Composition {
  Image picture;  ///< The whole light, rings included.
  Rgba light;     ///< Its mean.
  Room room;
  Rgba mean_room;
  /// How much of what the rings add to a plain enlargement is kept, from 0 to 1.
  float ring_share = 0;
};

struct PictureTraits;

Composition compose(const Proposals& proposals, const PictureTraits& traits, Enlarge how);

}  // namespace sunbake::baking
