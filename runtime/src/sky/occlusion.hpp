// How far the sun is from being hidden: the distance in pixels from its centre to the nearest
// triangle, up to a limit.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sunbake/runtime/backdrop.hpp"
#include "view.hpp"

namespace sunbake::runtime {

/// The clearance that one triangle leaves. All is in pixels, with the corners counter-clockwise.
double clearance_past(const std::array<Vec2, 3>& corners, Vec2 sun, double clearance);

class Occlusion {
 public:
  /// Lowers `clearance` by the host's triangles and by the list's opaque world layer. `sun` is in
  /// view units.
  double clearance_past(std::span<const Occluder> occluders, const DrawList& list, const View& view,
                        Vec2 sun, double clearance);

 private:
  std::vector<std::uint8_t> outcodes_;  ///< For each vertex; kept only to save allocating.
};

}  // namespace sunbake::runtime
