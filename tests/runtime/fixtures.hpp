// Made-up textures, and ways to look into a draw list.
#pragma once

#include <filesystem>
#include <ostream>
#include <vector>

#include "sunbake/runtime/backdrop.hpp"

namespace sunbake::runtime {
std::ostream& operator<<(std::ostream& stream, Vec2 value);
std::ostream& operator<<(std::ostream& stream, Vec3 value);
std::ostream& operator<<(std::ostream& stream, Rgb value);
}  // namespace sunbake::runtime

namespace sunbake::test {

using namespace runtime;

inline constexpr Rgba8 black{0, 0, 0, 255};
inline constexpr Rgba8 white{255, 255, 255, 255};
inline constexpr Size old_screen{1024, 768};
inline constexpr Size wide_screen{1920, 1080};

/// Equal to any vector or colour that is within `margin` in each of its values.
struct Near {
  Vec3 value;
  double margin = 1e-4;

  bool operator==(Vec3 other) const;
  bool operator==(Vec2 other) const { return *this == Vec3{other.x, other.y, 0}; }
  bool operator==(Rgb other) const { return *this == Vec3{other.red, other.green, other.blue}; }
  bool operator==(double other) const { return *this == Vec3{other, 0, 0}; }

  // Catch2 version 2 hides the reversed forms that C++20 would supply.
  template <typename T>
  friend bool operator==(const T& other, const Near& near) requires(!std::is_same_v<T, Near>) {
    return near.operator==(other);
  }
  friend std::ostream& operator<<(std::ostream& stream, const Near& near);
};

/// Of one level.
Texture texture_of(const Grid<Rgba8>& texels);

/// Every texture by the game's name: white sprites, of which sunlayer1 is 64 texels wide and the
/// others 128; white planets and effects; a black dome, and no stars.
Textures plain_textures();

/// The stand-ins, as the build baked them.
std::filesystem::path baked_dir();

/// Puts the sun at these view units for a camera that looks along +Z.
void place_sun(World& world, Vec2 view);

/// An object with a radius of 1000 and a texture.
Object planet(int type, Vec3 position);

/// Builds twice, so that the sun's visibility has caught up.
const DrawList& settled(Backdrop& backdrop, const World& world, const Frame& frame);

std::vector<Draw> draws_of(const DrawList& list, Part part);

/// The vertices that these draws use, each once, in the list's order.
std::vector<Vertex> vertices_of(const DrawList& list, const std::vector<Draw>& draws);
std::vector<Vertex> vertices_of(const DrawList& list, Part part);

inline Vec3 position(const Vertex& vertex) {
  return {vertex.position[0], vertex.position[1], vertex.position[2]};
}

struct Sprite {
  Vec2 centre;
  Vec2 half;
  double grey = 0;
};

/// The sprites whose texture's name ends in `texture`.
std::vector<Sprite> sprites_of(const DrawList& list, std::string_view texture);

}  // namespace sunbake::test
