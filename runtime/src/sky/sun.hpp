// The sun's three layers and its six flares.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "sky/glare.hpp"
#include "sky/occlusion.hpp"
#include "sunbake/runtime/backdrop.hpp"
#include "view.hpp"

namespace sunbake::runtime {

/// A frame calls `begin_frame`, then what it draws, then `end_frame`.
class Sun {
 public:
  /// Works out the brightnesses, from the clearance that the previous frame left.
  void begin_frame(const View& view, const Sky& sky, Textures& textures);

  Glare glare(const View& view) const;
  void draw_layers(DrawList& list, const View& view) const;
  void draw_flares(DrawList& list, const View& view, Viewpoint viewpoint) const;

  /// Measures the sun's clearance from the screen's edges and from all that hides it.
  void end_frame(const DrawList& list, const View& view, std::span<const Occluder> occluders);

  SunState state() const { return state_; }

 private:
  enum Sprite { core, halo, glow, flare_1, flare_2, flare_3, flare_4, sprite_count };

  /// `size` is in the game's units: at 1, a texel spans 2/768 of a view unit.
  void draw_sprite(DrawList& list, const View& view, Sprite sprite, Vec3 centre, double size,
                   double grey) const;
  double full_clearance(const View& view) const;

  std::array<Size, sprite_count> sizes_;
  Vec3 direction_;  ///< In camera space, as is `sprites_`.
  Vec3 sprites_;
  double clearance_ = 0;  ///< In pixels.
  double glow_grey_ = 0.1;
  SunState state_;
  Occlusion occlusion_;
};

}  // namespace sunbake::runtime
