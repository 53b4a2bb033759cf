#include "sky/dome.hpp"

#include "batch.hpp"

namespace sunbake::runtime {

Dome::Dome(const Grid<Rgba8>& colours) {
  constexpr double radius = 5000;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const double u = column / (columns - 1.0);
      const double v = row / (rows - 1.0);
      const double longitude = 2 * std::numbers::pi * u;
      const Vec3 direction{std::sin(longitude), 5 * (v - 0.5), std::cos(longitude)};
      const Rgba8 texel = colours(static_cast<int>(255 * u), static_cast<int>(255 * v));
      const auto channel = [&](int index) { return static_cast<float>(texel[index]) / 256; };
      points_[row * columns + column] = {normalised(direction) * radius,
                                         {channel(0), channel(1), channel(2)}};
    }
  }
}

void Dome::draw(DrawList& list, const View& view, const Mat3& orientation) const {
  Batch batch(list, {.part = Part::dome, .blend = Blend::opaque});
  const Mat3 to_camera = view.pose.to_camera * orientation;
  for (const Point& point : points_) {
    batch.vertex(make_vertex(to_camera * point.position, point.colour));
  }
  for (int row = 0; row + 1 < rows; ++row) {
    for (int column = 0; column + 1 < columns; ++column) {
      const int i = row * columns + column;
      batch.triangle(i, i + columns, i + 1);
      batch.triangle(i + columns, i + 1, i + columns + 1);
    }
  }
}

}  // namespace sunbake::runtime
