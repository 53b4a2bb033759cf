// The stars: a hundred fields over half the sky, seen again through the eye for the other half.
#pragma once

#include <vector>

#include "sky/glare.hpp"
#include "sky/streaks.hpp"
#include "view.hpp"

namespace sunbake::runtime {

class Stars {
 public:
  static constexpr std::string_view texture = "space";
  static constexpr Size texture_size{360, 360};

  /// Each texel that is not black is a star.
  explicit Stars(const Grid<Rgba8>& map);

  void draw(DrawList& list, const View& view, const Glare& glare);

 private:
  struct Star {
    Vec3 position;  ///< In its field's frame, at z = 1.
    Rgb colour;
  };
  struct Field {
    Mat3 frame;
    std::vector<Star> stars;
  };

  static Field read_field(const Grid<Rgba8>& map, int row, int column);
  void add_field(const Field& field, const View& view, const Glare& glare);

  std::vector<Field> fields_;
  StreakBuffer streaks_{0};
};

}  // namespace sunbake::runtime
