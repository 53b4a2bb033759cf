#include "sheet/one_flare.hpp"

#include <limits>

#include "numeric/colour.hpp"

namespace sunbake::baking {
namespace {

/// A core that was given the frame is centred to within this share of it.
constexpr double core_offset = 1.0 / 16;

/// Such a core has this many times the area of a sparkle. Any other is this many times as thick
/// as a sparkle is long, and lies within its own length of it.
constexpr std::size_t centred_dominance = 4;
constexpr int nearby_dominance = 3;

/// A ring of beads has this many, and the farthest is at most this many times as far out as the
/// nearest.
constexpr int least_beads = 3;
constexpr double bead_spread = 1.15;

/// An arc is this many times as long as it is deep.
constexpr double least_arc_ratio = 2;

double length_of(double x, double y) {
  return std::sqrt(x * x + y * y);
}

bool is_core_with_sparkles(std::span<const Component> components, const Rect& frame) {
  const Component& core = *std::ranges::max_element(components, {}, &Component::extent);
  const bool centred = core.is_centred_in(frame, core_offset);
  const auto middle = core.offset_in(frame);
  return std::ranges::all_of(components, [&](const Component& component) {
    if (&component == &core) return true;
    if (centred) return centred_dominance * component.box.size.area() <= core.box.size.area();
    const auto [x, y] = component.offset_in(frame);
    return nearby_dominance * component.extent() <= core.thickness() &&
           length_of(x - middle[0], y - middle[1]) <= core.extent();
  });
}

bool are_beads(std::span<const Component> pieces, const Rect& frame) {
  std::vector<double> radii;
  for (const Component& piece : pieces) {
    const auto [x, y] = piece.offset_in(frame);
    radii.push_back(length_of(x, y));
  }
  return std::ssize(radii) >= least_beads &&
         std::ranges::max(radii) <= bead_spread * std::ranges::min(radii);
}

/// Whether it runs along a circle about the middle of `frame`.
bool is_arc(const Ink& ink, const Component& component, const Rect& frame) {
  double inner = std::numeric_limits<double>::max();
  double outer = 0;
  for (int y = component.box.y; y < component.box.bottom(); ++y) {
    for (int x = component.box.x; x < component.box.right(); ++x) {
      if (ink(x, y) <= faint_ink) continue;
      const double radius = length_of(x + 0.5 - frame.x - frame.size.width / 2.0,
                                      y + 0.5 - frame.y - frame.size.height / 2.0);
      inner = std::min(inner, radius);
      outer = std::max(outer, radius);
    }
  }
  // A straight bar is deeper along the radius than it is thick.
  const double depth = outer - inner;
  return least_arc_ratio * depth <= component.extent() && depth <= component.thickness();
}

/// Two arcs or more, which hold most of the ink.
bool are_arcs(const Ink& ink, std::span<const Component> pieces, const Rect& frame) {
  int count = 0;
  std::int64_t lead = 0;
  for (const Component& piece : pieces) {
    const bool arc = is_arc(ink, piece, frame);
    count += arc ? 1 : 0;
    lead += arc ? piece.total : -piece.total;
  }
  return count >= 2 && lead > 0;
}

}  // namespace

bool are_one_flare(const Ink& ink, std::span<const Component> components, const Rect& frame) {
  std::vector<Component> pieces(components.begin(), components.end());
  std::erase_if(pieces, [](const Component& component) { return component.total == 0; });
  if (is_core_with_sparkles(pieces, frame)) return true;
  const std::size_t cores = std::erase_if(pieces, [&](const Component& component) {
    return component.is_centred_in(frame, core_offset);
  });
  return cores <= 1 && ((cores == 1 && are_beads(pieces, frame)) || are_arcs(ink, pieces, frame));
}

}  // namespace sunbake::baking
