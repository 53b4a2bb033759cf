#include "ground/picture.hpp"

#include <algorithm>

#include "batch.hpp"
#include "ground/lander.hpp"
#include "polygon.hpp"

namespace sunbake::runtime {
namespace {

constexpr int painted_lines = 239;

lander::Position camera_at(const Landscape& landscape, Vec3 eye) {
  const Vec3 tiles = (eye - landscape.origin) * (1 / landscape.tile_size);
  return {lander::to_fixed(tiles.x),
          lander::to_fixed(std::clamp<double>(tiles.y, -lander::highest_camera, 0)),
          lander::to_fixed(tiles.z + lander::eye_distance / double{lander::tile})};
}

class Painter {
 public:
  explicit Painter(DrawList& list)
      : batch_(list, {.part = Part::ground, .space = Space::screen, .blend = Blend::opaque}) {
    const Vec2 screen{1.0 * list.projection.screen.width, 1.0 * list.projection.screen.height};
    const Vec2 picture{lander::picture.width, lander::picture.height};
    scale_ = std::min(screen.x / picture.x, screen.y / picture.y);
    // The screen's corner is half a pixel before its first pixel's centre.
    const Vec2 corner = (screen - picture * scale_) * 0.5 - Vec2{0.5, 0.5};
    corner_ = {corner.x, corner.y, 0};
  }

  void triangle(const lander::Corner& a, const lander::Corner& b, const lander::Corner& c,
                Rgb colour) {
    Polygon polygon(point(a), point(b), point(c));
    polygon.cut({1, 0, 0}, 0);
    polygon.cut({0, 1, 0}, 0);
    polygon.cut({-1, 0, 0}, -lander::picture.width);
    polygon.cut({0, -1, 0}, -painted_lines);
    polygon.for_each_triangle([&](auto... corners) {
      (batch_.unshared(make_vertex(corner_ + corners * scale_, colour)), ...);
    });
  }

 private:
  static Vec3 point(const lander::Corner& corner) {
    return {corner.screen.x + 0.5, corner.screen.y + 0.5, 0};
  }

  Batch batch_;
  double scale_ = 1;
  Vec3 corner_;
};

}  // namespace

void draw_lander_picture(DrawList& list, const Landscape& landscape, Vec3 eye) {
  const lander::Patch patch = lander::patch(camera_at(landscape, eye));
  Painter painter(list);
  // From the back, so that later paint covers earlier.
  for (std::size_t row = 1; row < patch.size(); ++row) {
    const auto& back = patch[row - 1];
    const auto& front = patch[row];
    for (std::size_t column = 1; column < front.size(); ++column) {
      const Rgb colour = lander::palette_colour(front[column].colour);
      painter.triangle(front[column], back[column], front[column - 1], colour);
      painter.triangle(back[column], front[column - 1], back[column - 1], colour);
    }
  }
}

}  // namespace sunbake::runtime
