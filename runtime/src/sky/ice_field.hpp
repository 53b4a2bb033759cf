// The ice field: a belt of tumbling, one-triangle rocks that travels with the eye.
#pragma once

#include <span>
#include <vector>

#include "sunbake/runtime/backdrop.hpp"
#include "view.hpp"

namespace sunbake::runtime {

class IceField {
 public:
  struct Rock {
    int picture = 0;  ///< Which of the texture's five triangles it shows.
    double grey = 0;
    Vec3 offset;  ///< From the eye.
    double size = 0;
    double rate = 0;  ///< Of its tumbling, in radians a tick.
    Mat3 facing;      ///< Toward the eye.
  };

  explicit IceField(Detail detail);

  std::span<const Rock> rocks() const { return rocks_; }
  void draw(DrawList& list, const View& view, double now) const;

 private:
  std::vector<Rock> rocks_;
};

}  // namespace sunbake::runtime
