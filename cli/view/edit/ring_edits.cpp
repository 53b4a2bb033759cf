#include "cli/view/edit/ring_edits.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "sunbake/bake.hpp"

namespace sunbake::view {
namespace {

using namespace pipeline;

constexpr float least_gap = 0.01F;  // texels between stops

float hundredths(float value) {
  return std::round(value * 100) / 100;
}

Rgba outer_colour(const TypedStop& stop) {
  return stop.outside.value_or(stop.colour);
}

/// White light of this strength, as it is typed under each kind of alpha.
Rgba white(float strength, AlphaMode alpha) {
  if (alpha == AlphaMode::straight) return {full_scale, full_scale, full_scale, strength};
  return {strength, strength, strength, alpha == AlphaMode::opaque ? full_scale : strength};
}

float half_side(const Drawing& drawing) {
  return std::min(drawing.size.width, drawing.size.height) / 2.0F;
}

void add_layer(Drawing& drawing, Stops stops, std::optional<RayPattern> rays) {
  if (drawing.layers.size() == max_layers) return;
  for (TypedStop& stop : stops)
    stop.radius = hundredths(stop.radius * half_side(drawing) / drawing.adjustment.zoom);
  const Shape& own = drawing.rings.shape;
  drawing.layers.push_back({{{own.centre_x, own.centre_y}, std::move(stops)}, rays});
}

constexpr Rgba rgb(unsigned hex, float gain = 1) {
  return {gain * (hex >> 16), gain * (hex >> 8 & 255), gain * (hex & 255), full_scale};
}

RingDocument flare_of(Size size, Stops stops) {
  return {.whole = {.size = size,
                    .border = Border::black,
                    .thin_border = true,
                    .rings = {middle_of(size), std::move(stops)}}};
}

std::vector<Template> make_templates() {
  constexpr Size square{128, 128};
  const RingDocument glow = flare_of(square, {{0, rgb(0xfff0d8, 1.5)},
                                              {4, rgb(0xffe8c0, 1.1)},
                                              {7, rgb(0xd8b080)},
                                              {11, rgb(0xa07448)},
                                              {16, rgb(0x6c4824)},
                                              {22, rgb(0x442810)},
                                              {30, rgb(0x241208)},
                                              {40, rgb(0x0f0603)},
                                              {51, rgb(0x040101)},
                                              {62, rgb(0)}});
  RingDocument starburst = glow;
  for (TypedStop& stop : starburst.whole.rings.stops) stop.radius /= 2;
  add_rays(starburst.whole, AlphaMode::opaque);
  add_layer(starburst.whole, {{0, rgb(0x907860)}, {0.7F, rgb(0)}},
            RayPattern{.count = 40, .width = 0.6F, .jitter = 1});

  RingDocument ghost =
      flare_of(square, {{0, rgb(0x183840)}, {40, rgb(0x205058)}, {52, rgb(0x48a0a0), rgb(0)}});
  ghost.whole.rings.shape.sides = 6;
  ghost.whole.rings.shape.rounding = 0.2F;
  const RingDocument halo = flare_of(
      square,
      {{42, rgb(0)}, {47, rgb(0x202880)}, {51, rgb(0x208038)}, {55, rgb(0x884018)}, {60, rgb(0)}});

  RingDocument streak = flare_of(
      {256, 32}, {{0, rgb(0x5080e0)}, {4, rgb(0x284890)}, {8, rgb(0x0c1838)}, {15, rgb(0)}});
  streak.whole.rings.shape.stretch = 8;
  streak.whole.layers = {{{middle_of({256, 32}), {{0, rgb(0xe0f0ff)}, {124, rgb(0)}}},
                          RayPattern{.count = 2, .width = 2.5F}}};
  return {{"Glow", glow},
          {"Starburst", starburst},
          {"Ghost", ghost},
          {"Halo", halo},
          {"Streak", streak}};
}

}  // namespace

std::size_t add_stop(Stops& stops, float radius) {
  TypedStop added{hundredths(std::max(radius, 0.0F)), rgb(0)};
  const auto next =
      std::ranges::lower_bound(stops, added.radius - least_gap / 2, {}, &TypedStop::radius);
  const std::size_t index = next - stops.begin();
  if (next != stops.end() && next->radius < added.radius + least_gap / 2) return index;
  if (next != stops.end()) added.colour = next->colour;
  if (next != stops.begin()) {
    const TypedStop& before = next[-1];
    const float share =
        next == stops.end() ? 0 : (added.radius - before.radius) / (next->radius - before.radius);
    added.colour = outer_colour(before) + (added.colour - outer_colour(before)) * share;
    for (float& channel : added.colour.channels) channel = std::round(channel);
  }
  stops.insert(next, added);
  return index;
}

void move_stop(Stops& stops, std::size_t stop, float radius) {
  const float least = stop > 0 ? stops[stop - 1].radius + least_gap : 0;
  const float most = stop + 1 < stops.size() ? stops[stop + 1].radius - least_gap : radius;
  const float moved = hundredths(std::max(std::min(radius, most), least));
  if (stop + 1 == stops.size() || moved < stops[stop + 1].radius) stops[stop].radius = moved;
}

void recolour_stop(Stops& stops, std::size_t stop, const TypedStop& changed) {
  const TypedStop old = std::exchange(stops[stop], changed);
  const auto follow = [](Rgba& facing, const Rgba& before, const Rgba& after) {
    if (facing == before) facing = after;
  };
  if (stop > 0 && old.outside) {
    TypedStop& inner = stops[stop - 1];
    follow(inner.outside ? *inner.outside : inner.colour, old.colour, changed.colour);
  }
  if (stop + 1 < stops.size() && (old.outside || (stop == 0 && stops[1].outside))) {
    follow(stops[stop + 1].colour, old.outside.value_or(old.colour),
           changed.outside.value_or(changed.colour));
  }
}

void set_hard_edge(Stops& stops, std::size_t stop, bool is_hard) {
  const Rgba black = stops[stop].colour[alpha_channel] == full_scale ? rgb(0) : Rgba{};
  const Rgba outside = stop + 1 < stops.size() ? stops[stop + 1].colour : black;
  stops[stop].outside = is_hard ? std::optional(outside) : std::nullopt;
}

void set_sides(Rings& rings, int sides, float& zoom) {
  const auto apothem = [](int count) {
    return count == 0 ? 1 : std::cos(std::numbers::pi / count);
  };
  const double kept = zoom * apothem(sides) / apothem(rings.shape.sides);
  zoom = std::clamp(static_cast<float>(std::round(kept * 1e4) / 1e4), 1 / max_zoom, max_zoom);
  rings.shape.sides = sides;
}

void move_centre(Drawing& drawing, float x, float y) {
  const Shape old = drawing.rings.shape;
  const auto move = [&](Shape& shape) {
    if (shape.centre_x != old.centre_x || shape.centre_y != old.centre_y) return;
    shape.centre_x = x;
    shape.centre_y = y;
  };
  move(drawing.rings.shape);
  for (DrawingLayer& layer : drawing.layers) move(layer.rings.shape);
}

void add_halo(Drawing& drawing, AlphaMode alpha) {
  add_layer(drawing, {{0.55F, white(0, alpha)}, {0.7F, white(64, alpha)}, {0.85F, white(0, alpha)}},
            {});
}

void add_rays(Drawing& drawing, AlphaMode alpha) {
  add_layer(
      drawing, {{0, white(255, alpha)}, {0.35F, white(112, alpha)}, {0.97F, white(0, alpha)}},
      RayPattern{.count = 8,
                 .width = std::clamp(hundredths(half_side(drawing) / 32), 0.1F, max_ray_width),
                 .jitter = 0.2F});
}

float fitting_zoom(RingDocument document) {
  // Drawn so small that what the frame now cuts off comes into sight.
  Drawing& drawing = document.whole;
  const float trial = drawing.adjustment.zoom /= 2.5F;
  const Model model = model_of(
      document, Size{512, std::clamp(512 * drawing.size.height / drawing.size.width, 1, 2048)});
  const Image light = as_source(model, 1).light;
  const Rgba ground = light(light.width() / 16, light.height() / 16);
  const float texel = 1.0F * light.width() / drawing.size.width;
  float most = max_zoom / trial;
  const auto keep_within = [&](float place, float centre, int side) {
    const float room = (place < centre ? centre : side - centre) - texel;
    most = std::min(most, room / (std::abs(place - centre) + 0.5F));
  };
  bool is_lit = false;
  for (int y = 0; y < light.height(); ++y) {
    for (int x = 0; x < light.width(); ++x) {
      if (std::ranges::max((light(x, y) - ground).channels) < 2 / full_scale) continue;
      is_lit = true;
      keep_within(x + 0.5F, model.shape.centre_x, light.width());
      keep_within(y + 0.5F, model.shape.centre_y, light.height());
    }
  }
  return is_lit ? std::clamp(std::floor(trial * most * 100) / 100, 1 / max_zoom, max_zoom)
                : trial * 2.5F;
}

std::span<const Template> templates() {
  static const std::vector<Template> all = make_templates();
  return all;
}

}  // namespace sunbake::view
