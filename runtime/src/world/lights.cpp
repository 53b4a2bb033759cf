#include "sunbake/runtime/lights.hpp"

#include <algorithm>

namespace sunbake::runtime {
namespace {
constexpr unsigned planets_key = 0x40;
}

Vec3 default_sun_direction() {
  return normalised({1, -0.5, 0.2});
}

Lights default_lights() {
  constexpr Rgb sunlight{1, 1, 0.8F};
  constexpr Rgb fill{0, 0.5F, 1};
  const Vec3 to_sun = default_sun_direction();
  const Vec3 to_fill = normalised({-1, 0.5, 0});
  return {{
      {0x01, LightKind::key, 1, sunlight, to_sun},
      {0x08, LightKind::key, 1, sunlight, to_sun},
      {0x02, LightKind::fill, 1, fill, to_fill},
      {0x10, LightKind::fill, 0.7, fill, to_fill},
      {0x04, LightKind::ambient, 1, Rgb::grey(0.04), {}},
      {0x20, LightKind::ambient, 1, Rgb::grey(0.09), {}},
      {planets_key, LightKind::key, 1, sunlight, to_sun},
  }};
}

bool shines_on(const Light& light, unsigned object_mask, Mode mode) {
  const bool bit_set = (light.mask & object_mask) != 0;
  return light.mask == planets_key ? mode == Mode::enhanced && bit_set : !bit_set;
}

Rgb illumination(const Lights& lights, Vec3 normal, unsigned object_mask, Mode mode) {
  Rgb sum;
  for (const Light& light : lights) {
    if (!shines_on(light, object_mask, mode)) continue;
    const double facing =
        light.kind == LightKind::ambient ? 1 : std::max(0.0, dot(normal, light.direction));
    sum = sum + light.colour * (light.intensity * facing);
  }
  return {std::min(sum.red, 1.0F), std::min(sum.green, 1.0F), std::min(sum.blue, 1.0F)};
}

}  // namespace sunbake::runtime
