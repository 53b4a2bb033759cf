#include "sky/sun.hpp"

#include <algorithm>

#include "batch.hpp"

namespace sunbake::runtime {
namespace {

constexpr double texels_a_view_unit = 768;  // of a sprite's half-extent, at size 1
constexpr double core_size = 0.5;
constexpr double glow_size = 2;

std::string_view texture_name(int sprite, Mode mode) {
  constexpr std::string_view folder = "original/";
  static constexpr std::array<std::string_view, 7> names{
      "original/sunlayer1", "original/sunlayer2", "original/sunlayer3", "original/sunflare1",
      "original/sunflare2", "original/sunflare3", "original/sunflare4"};
  return names[sprite].substr(mode == Mode::original ? 0 : folder.size());
}

double distance_to_edge(Vec2 pixel, Size screen) {
  return std::min({pixel.x, pixel.y, screen.width - pixel.x, screen.height - pixel.y});
}

}  // namespace

void Sun::begin_frame(const View& view, const Sky& sky, Textures& textures) {
  for (int sprite = 0; sprite < sprite_count; ++sprite) {
    sizes_[sprite] = textures.get(texture_name(sprite, view.mode)).source_size();
  }
  direction_ = view.pose.to_camera * sky.sun;
  sprites_ = view.pose.to_camera * sky.sun_sprites;
  // The limit shrinks with the window, and may pass below the last frame's clearance.
  state_.visibility = std::min(1.0, clearance_ / full_clearance(view));
  if (direction_.z == 0) return;

  // A sun behind the eye counts too: nothing of it shows, but the rings of air take this value.
  const double centred = 1 - std::min(1.0, length(view_units(direction_)));
  const double flare = (0.5 + 0.5 * state_.visibility) * centred;
  state_.flare = flare;
  if (flare > 0) glow_grey_ = flare >= 0.8 ? 0.3 * flare : 0.15 * flare + 0.1;
}

Glare Sun::glare(const View& view) const {
  if (!view.enhanced()) return {};
  const auto angle = [&](Sprite sprite, double size) {
    return std::atan(size * sizes_[sprite].width / texels_a_view_unit);
  };
  return {direction_, state_.visibility, angle(core, core_size), angle(glow, glow_size)};
}

void Sun::draw_layers(DrawList& list, const View& view) const {
  draw_sprite(list, view, core, sprites_, core_size, 1);
  if (direction_.z == 0) return;
  if (state_.flare > 0) {
    draw_sprite(list, view, halo, sprites_, glow_size, std::min(1.0, 2 * state_.flare));
  }
  const double original_share = state_.visibility > 0.05 ? 1 : 0;
  const double share = view.enhanced() ? state_.visibility : original_share;
  if (share > 0) draw_sprite(list, view, glow, sprites_, glow_size, glow_grey_ * share);
}

void Sun::draw_flares(DrawList& list, const View& view, Viewpoint viewpoint) const {
  struct Flare {
    Sprite sprite;
    double place;  // 0 is the middle of the screen, and 1 the sun
  };
  // By texture, so that those which share one share a draw.
  static constexpr std::array<Flare, 6> flares{{{flare_1, 0.33},
                                                {flare_2, 0.5},
                                                {flare_2, -0.2},
                                                {flare_3, 0.2},
                                                {flare_3, -0.6},
                                                {flare_4, -0.5}}};
  if (state_.flare <= 0 || viewpoint == Viewpoint::cockpit) return;
  if (viewpoint == Viewpoint::chase && state_.visibility == 0) return;
  for (const auto [sprite, place] : flares) {
    const Vec3 centre{place * direction_.x, place * direction_.y, direction_.z};
    draw_sprite(list, view, sprite, centre, 1, state_.flare);
  }
}

void Sun::end_frame(const DrawList& list, const View& view, std::span<const Occluder> occluders) {
  if (direction_.z == 0) {
    clearance_ = 0;
    return;
  }
  const Vec2 sun = view_units(direction_);
  const double to_edge = distance_to_edge(view.projection.pixel(sun), view.projection.screen);
  clearance_ = occlusion_.clearance_past(occluders, list, view, sun,
                                         std::clamp(to_edge, 0.0, full_clearance(view)));
}

void Sun::draw_sprite(DrawList& list, const View& view, Sprite sprite, Vec3 centre, double size,
                      double grey) const {
  const Vec2 texel = view.projection.scale * (size / texels_a_view_unit);
  const Vec2 half{sizes_[sprite].width * texel.x, sizes_[sprite].height * texel.y};
  if (centre.z < near_plane || half.x < 1) return;

  const bool is_flare = sprite >= flare_1;
  Batch batch(list, {.part = is_flare ? Part::flares : Part::sun,
                     .layer = is_flare ? Layer::overlay : Layer::background,
                     .space = Space::screen,
                     .texture = texture_name(sprite, view.mode),
                     .magnify = usual_magnify(view.mode)});
  const Vec2 pixel = view.projection.pixel(view_units(centre));
  batch.quad({pixel.x, pixel.y, 0}, {half.x, 0, 0}, {0, half.y, 0}, Rgb::grey(grey));
}

// Enhanced mode fades the sun over its core's whole radius.
double Sun::full_clearance(const View& view) const {
  if (!view.enhanced()) return 10;
  return core_size * sizes_[core].width * view.projection.scale.x / texels_a_view_unit;
}

}  // namespace sunbake::runtime
