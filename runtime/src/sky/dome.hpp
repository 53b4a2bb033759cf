// The sky dome: an opaque band round the eye, open at the poles, coloured at its vertices.
#pragma once

#include <array>

#include "sunbake/runtime/draw_list.hpp"
#include "view.hpp"

namespace sunbake::runtime {

class Dome {
 public:
  static constexpr std::string_view texture = "starref12";
  static constexpr Size texture_size{256, 256};

  explicit Dome(const Grid<Rgba8>& colours);

  void draw(DrawList& list, const View& view, const Mat3& orientation) const;

 private:
  static constexpr int columns = 15;
  static constexpr int rows = 8;

  struct Point {
    Vec3 position;
    Rgb colour;
  };
  std::array<Point, static_cast<std::size_t>(columns) * rows> points_;
};

}  // namespace sunbake::runtime
