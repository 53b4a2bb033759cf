#include "sky/occlusion.hpp"

#include <algorithm>

#include "batch.hpp"
#include "polygon.hpp"

namespace sunbake::runtime {
namespace {

enum class Sides { front, both };

/// The square round the sun in which a triangle can matter, and the clearance so far.
class SunWindow {
 public:
  SunWindow(const Projection& projection, Vec2 sun, double clearance)
      : projection_(projection), sun_(projection.pixel(sun)), clearance_(clearance) {
    const Vec2 reach{clearance / projection.scale.x, clearance / projection.scale.y};
    low_ = sun - reach;
    high_ = sun + reach;
  }

  double clearance() const { return clearance_; }

  /// A bit for each side that a point in camera space lies beyond. A triangle whose corners share
  /// one misses the square, which spares nearly all of them the clipping and the division.
  std::uint8_t outcode(Vec3 p) const {
    return (p.x < low_.x * p.z ? 1 : 0) | (p.x > high_.x * p.z ? 2 : 0) |
           (p.y < low_.y * p.z ? 4 : 0) | (p.y > high_.y * p.z ? 8 : 0);
  }

  void cover(Polygon polygon, Sides sides) {
    polygon.cut({0, 0, 1}, near_plane);
    polygon.for_each_triangle([&](Vec3 a, Vec3 b, Vec3 c) {
      std::array corners{pixel(a), pixel(b), pixel(c)};
      const double winding = cross(corners[1] - corners[0], corners[2] - corners[0]);
      if (winding == 0 || (winding > 0 && sides == Sides::front)) return;
      if (winding > 0) std::swap(corners[1], corners[2]);
      clearance_ = clearance_past(corners, sun_, clearance_);
    });
  }

 private:
  Vec2 pixel(Vec3 point) const { return projection_.pixel(view_units(point)); }

  Projection projection_;
  Vec2 sun_;
  double clearance_;
  Vec2 low_;
  Vec2 high_;
};

void cover_with_host(SunWindow& window, std::span<const Occluder> occluders, const View& view) {
  for (const Occluder& occluder : occluders) {
    if (occluder.blended && view.enhanced()) continue;
    const Vec3 a = view.pose.camera_space(occluder.corners[0]);
    const Vec3 b = view.pose.camera_space(occluder.corners[1]);
    const Vec3 c = view.pose.camera_space(occluder.corners[2]);
    if ((window.outcode(a) & window.outcode(b) & window.outcode(c)) != 0) continue;
    window.cover({a, b, c}, Sides::front);
  }
}

void cover_with_draw(SunWindow& window, const DrawList& list, const Draw& draw,
                     std::span<const std::uint8_t> outcodes) {
  const auto indices = list.indices_of(draw);
  const auto corner = [&](std::size_t i) { return position_of(list.vertices[indices[i]]); };
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    if ((outcodes[indices[i]] & outcodes[indices[i + 1]] & outcodes[indices[i + 2]]) != 0) continue;
    window.cover({corner(i), corner(i + 1), corner(i + 2)}, Sides::both);
  }
}

bool is_solid(const Draw& draw) {
  return draw.layer == Layer::world && draw.blend == Blend::opaque;
}

}  // namespace

double clearance_past(const std::array<Vec2, 3>& corners, Vec2 sun, double clearance) {
  const auto [left, right] = std::minmax({corners[0].x, corners[1].x, corners[2].x});
  const auto [top, bottom] = std::minmax({corners[0].y, corners[1].y, corners[2].y});
  if (std::max({left - sun.x, sun.x - right, top - sun.y, sun.y - bottom}) > clearance) {
    return clearance;
  }

  int edges_inside = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec2 edge = corners[(i + 1) % 3] - corners[i];
    const Vec2 to_sun = sun - corners[i];
    if (cross(edge, to_sun) < 0) {
      ++edges_inside;
    } else if (const double along = dot(edge, to_sun); along > 0) {
      const Vec2 gap = edge * std::min(1.0, along / dot(edge, edge)) - to_sun;
      const double distance = std::abs(gap.x) + std::abs(gap.y);
      if (distance >= clearance) return clearance;
      clearance = distance;
    }
  }
  return edges_inside == 3 ? 0 : clearance;
}

double Occlusion::clearance_past(std::span<const Occluder> occluders, const DrawList& list,
                                 const View& view, Vec2 sun, double clearance) {
  outcodes_.reserve(list.vertices.capacity());
  if (clearance == 0) return 0;
  SunWindow window(view.projection, sun, clearance);
  cover_with_host(window, occluders, view);
  if (std::ranges::none_of(list.draws, is_solid)) return window.clearance();

  outcodes_.resize(list.vertices.size());
  std::ranges::transform(list.vertices, outcodes_.begin(),
                         [&](const Vertex& vertex) { return window.outcode(position_of(vertex)); });
  for (const Draw& draw : list.draws) {
    if (is_solid(draw)) cover_with_draw(window, list, draw, outcodes_);
  }
  return window.clearance();
}

}  // namespace sunbake::runtime
