// The scene's seven lights, for the planets and for the host's own models.
#pragma once

#include <array>

#include "sunbake/runtime/camera.hpp"

namespace sunbake::runtime {

enum class LightKind { key, fill, ambient };

struct Light {
  unsigned mask = 0;
  LightKind kind = LightKind::ambient;
  double intensity = 1;
  Rgb colour;
  Vec3 direction;  ///< A unit vector toward the light, in the world. Ambient lights have none.
};

/// Two keys, two fills, two ambients, and last the key that enhanced mode gives to planets.
using Lights = std::array<Light, 7>;

/// Each kind of object's mask. A set bit keeps that light off, except that the planets' key shines
/// only where its bit is set.
namespace light_mask {
inline constexpr unsigned model_with_components = 0x18;
inline constexpr unsigned model = 0x03;
inline constexpr unsigned original_planet = 0x37;
inline constexpr unsigned enhanced_planet = 0x7F;
}  // namespace light_mask

/// Where the sun stands until a marker moves it.
Vec3 default_sun_direction();

Lights default_lights();

bool shines_on(const Light& light, unsigned object_mask, Mode mode);

/// The light on a surface with this unit normal, each channel at most 1. It knows of no shadows:
/// casting the keys' shadows is the host's job.
Rgb illumination(const Lights& lights, Vec3 normal, unsigned object_mask, Mode mode);

}  // namespace sunbake::runtime
