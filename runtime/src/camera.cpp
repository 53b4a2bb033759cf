#include "sunbake/runtime/camera.hpp"

#include <algorithm>

namespace sunbake::runtime {
namespace {

// The share of the screen that one view unit spans.
constexpr Vec2 usual_factors{0.6, 0.8};
constexpr Vec2 launch_bay_factors{0.35, 0.467};

double enhanced_factor(const Camera& camera) {
  if (!camera.field_of_view) return usual_factors.y;
  const double angle = std::clamp(*camera.field_of_view, min_field_of_view, max_field_of_view);
  return 0.5 / std::tan(angle / 2);
}

}  // namespace

Projection make_projection(const Camera& camera, Size screen, Mode mode) {
  const Vec2 span{screen.width - 0.1, screen.height - 0.1};
  if (mode == Mode::enhanced) {
    const double scale = span.y * enhanced_factor(camera);
    return {screen, {scale, scale}};
  }
  const Vec2 factors =
      camera.viewpoint == Viewpoint::launch_bay ? launch_bay_factors : usual_factors;
  return {screen, {span.x * factors.x, span.y * factors.y}};
}

std::array<float, 16> Projection::clip_matrix() const {
  const auto width = static_cast<float>(screen.width);
  const auto height = static_cast<float>(screen.height);
  std::array<float, 16> matrix{};
  matrix[0] = static_cast<float>(2 * scale.x) / width;
  matrix[5] = static_cast<float>(-2 * scale.y) / height;
  // OpenGL's pixel centres lie half a pixel past ours.
  matrix[8] = 1 / width;
  matrix[9] = -1 / height;
  // Depth runs from -1 at the near plane to 1 at infinity.
  matrix[10] = 1;
  matrix[11] = 1;
  matrix[14] = -2 * near_plane;
  return matrix;
}

}  // namespace sunbake::runtime
