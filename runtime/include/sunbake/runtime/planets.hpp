// What each type of planet does: its spin, its lean and its atmosphere.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sunbake/runtime/geometry.hpp"

namespace sunbake::runtime {

/// The game's numbers for the object types that matter to the sky.
namespace object_type {
inline constexpr int neptune = 0x5F;
inline constexpr int uranus = 0x61;
inline constexpr int saturn = 0x62;
inline constexpr int titan = 0x63;
inline constexpr int jupiter = 0x64;
inline constexpr int venus = 0x69;
inline constexpr int low_detail = 0x6A;  ///< Add this to a planet's type for its coarse twin.
inline constexpr int sun_marker = 0x3DC;
inline constexpr int nebula_marker = 0x3DD;
}  // namespace object_type

/// True from Neptune to Venus, and for their twins. The game's Earth, 0x6A, counts as a ship.
bool is_planet_type(int type);

/// GLSL 3.30 that defines `vec3 surface(Surface s)`: the linear light to add to a pixel.
/// docs/runtime/planets.md lists the fields of `Surface`.
struct SurfaceFunction {
  std::string name;
  std::string glsl;
};

/// The function that every World starts with: sunlight scattered once by air. Its parameters are
/// the air's optical depth straight up in red, green and blue, then its scale height in radii.
inline constexpr std::string_view scattering_function = "scattering";

/// A row of the planet table.
struct PlanetKind {
  int type = 0;
  double spin = 0;                 ///< Radians a second, eastward about the north pole (model -Y).
  double tilt = 0;                 ///< How far the north pole leans.
  double tilt_heading = 0;         ///< Where it leans to: 0 is +Z, a quarter turn is +X.
  std::optional<Rgb> ring_colour;  ///< Gives the planet a ring of air.
  double inner_edge = 0.85;        ///< Of the ring or shell, in radii. The disc hides up to 1.
  double outer_edge = 1;
  std::string shell;  ///< A surface function that replaces the ring, if it is registered.
  std::string haze;   ///< A surface function whose light is added over the disc.
  std::array<float, 4> parameters{0.05F, 0.12F, 0.29F, 0.012F};  ///< For both functions.
};

class PlanetTable {
 public:
  static constexpr std::size_t max_rows = 64;

  /// The game's table: Neptune, Uranus, Jupiter and Venus spin and have rings of air.
  PlanetTable();

  /// Replaces the row of this type, or adds one. Throws Error past `max_rows`.
  void set(const PlanetKind& row);

  /// Null if the type has no row.
  const PlanetKind* find(int type) const;

  /// The row of an object's type, or failing that of the game's type that it stands in for.
  const PlanetKind* find(int type, std::optional<int> base_type) const;

  /// By either type's number, or because the table has a row for one of them.
  bool is_planet(int type, std::optional<int> base_type) const;

  std::span<const PlanetKind> rows() const { return rows_; }

 private:
  std::vector<PlanetKind> rows_;
};

}  // namespace sunbake::runtime
