#include "sunbake/runtime/geometry.hpp"

namespace sunbake::runtime {

Mat3 rotation_x(double angle) {
  const double c = std::cos(angle);
  const double s = std::sin(angle);
  return {{1, 0, 0}, {0, c, s}, {0, -s, c}};
}

Mat3 rotation_y(double angle) {
  const double c = std::cos(angle);
  const double s = std::sin(angle);
  return {{c, 0, -s}, {0, 1, 0}, {s, 0, c}};
}

Mat3 rotation_z(double angle) {
  const double c = std::cos(angle);
  const double s = std::sin(angle);
  return {{c, s, 0}, {-s, c, 0}, {0, 0, 1}};
}

Mat3 look(Vec3 direction) {
  const auto [x, y, z] = direction;
  return rotation_y(std::atan2(x, z)) * rotation_x(-std::atan2(y, std::hypot(x, z)));
}

}  // namespace sunbake::runtime
