#include "flares/element_sprite.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace sunbake::runtime {
namespace {

constexpr int shaded_steps = 24;  // along each side of an element whose colour varies over it

/// In the source's texels, which a grid need not divide evenly.
struct Area {
  Vec2 corner;
  Vec2 size;
};

Vec2 times(Vec2 a, Vec2 b) {
  return {a.x * b.x, a.y * b.y};
}

Vec2 over(Vec2 a, Vec2 b) {
  return {a.x / b.x, a.y / b.y};
}

Vec2 sides_of(Size size) {
  return {1.0 * size.width, 1.0 * size.height};
}

Vec2 turn_of(double angle) {
  return angle == 0 ? Vec2{1, 0} : Vec2{std::cos(angle), std::sin(angle)};
}

Vec2 turned(Vec2 v, Vec2 turn) {
  return {v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

Vec2 quarter_turned(Vec2 v) {
  return {-v.y, v.x};
}

Vec2 direction_of(Vec2 v) {
  const double distance = length(v);
  return distance > 1e-9 ? v * (1 / distance) : Vec2{1, 0};
}

[[noreturn]] void refuse(const FlareElement& element, const std::string& cause) {
  throw Error(element.origin.empty() ? cause : element.origin + ": " + cause);
}

Area area_of(const Rect& rect) {
  return {{1.0 * rect.x, 1.0 * rect.y}, sides_of(rect.size)};
}

Area area_of(const FlareElement& element, const LoadedTexture& loaded) {
  const Size source = loaded.source_size();
  if (const auto& rect = element.rect) {
    if (std::min(rect->x, rect->y) < 0 || std::min(rect->size.width, rect->size.height) < 1 ||
        rect->size.width > source.width - rect->x || rect->size.height > source.height - rect->y) {
      refuse(element, fmt::format("rect does not lie within \"{}\", whose source is {} x {}",
                                  element.texture, source.width, source.height));
    }
    return area_of(*rect);
  }
  if (!element.cell) return {{}, sides_of(source)};

  const int cell = *element.cell;
  const std::vector<Rect>& cells = loaded.texture.info.cells;
  if (!element.grid && cells.empty()) {
    refuse(element,
           fmt::format("\"{}\" was not baked as a sheet, so a cell needs a grid", element.texture));
  }
  const std::size_t count = element.grid ? element.grid->area() : cells.size();
  if (cell < 0 || static_cast<std::size_t>(cell) >= count) {
    refuse(element, fmt::format("\"{}\" has {} cells, counted from 0, so there is no cell {}",
                                element.texture, count, cell));
  }
  if (!element.grid) return area_of(cells[cell]);
  const Vec2 size = over(sides_of(source), sides_of(*element.grid));
  const int row = cell / element.grid->width;
  const int column = cell % element.grid->width;
  return {{column * size.x, row * size.y}, size};
}

Vec2 half_size(const FlareElement& element, Vec2 texels, const Lens& lens) {
  const Vec2 size{element.size.x * (element.keep_aspect ? texels.x / texels.y : 1), element.size.y};
  if (element.size_unit == SizeUnit::screen) return size * (lens.screen.height / 2.0);
  if (element.size_unit == SizeUnit::pixels) return size * 0.5;
  return times(size * (texels.y / texels_a_view_unit), lens.scale);
}

// In linear output the light's intensity must not pass through the sRGB curve, so alpha carries it.
Blend blend_of(FlareBlend blend, Encoding encoding) {
  if (blend == FlareBlend::over) return Blend::over;
  if (blend == FlareBlend::screen) return Blend::screen;
  return encoding == Encoding::linear ? Blend::add_alpha : Blend::add;
}

}  // namespace

ElementSprite::ElementSprite(const FlareElement& element, Textures& textures, const Lens& lens,
                             Encoding encoding)
    : element_(&element),
      lens_(lens),
      blend_(blend_of(element.blend, encoding)),
      turn_(turn_of(element.rotation)),
      axis_turn_(turn_of(element.axis_angle)) {
  const LoadedTexture& loaded = textures.get(element.texture);
  const Area area = area_of(element, loaded);
  half_ = half_size(element, area.size, lens);
  if (element.rect || element.cell) {
    // To the centres of its outermost texels, so that magnifying does not mix in its neighbours.
    const Vec2 source = sides_of(loaded.source_size());
    uv_middle_ = over(area.corner + area.size * 0.5, source);
    uv_half_ = (over(area.size, source) - over({1, 1}, sides_of(loaded.texture.info.size))) * 0.5;
  }
}

void ElementSprite::add(Batch& batch, const SeenLight& light) const {
  const FlareElement& element = *element_;
  const double share = share_for(light);
  Vec2 half = half_ * light.scale;
  // The game drops a sprite that is under two pixels wide.
  if (share <= 0 || (element.size_unit == SizeUnit::source && half.x < 1)) return;

  const Vec2 centre = centre_for(light.pixel);
  if (const auto& distortion = element.distortion) {
    const Vec2 way = centre - (distortion->from_light ? light.pixel : lens_.middle);
    const double amount = distortion->by_radius.at(length(in_half_screens(way)));
    half = half + times(half, distortion->stretch - Vec2{1, 1}) * amount;
  }
  const Vec2 turn =
      element.follow_axis ? turned(turn_, direction_of(centre - lens_.middle)) : turn_;

  const bool intensity_in_alpha = blend_ == Blend::add_alpha;
  const Rgb tint = element.takes_light_colour ? element.tint * light.colour : element.tint;
  const double opacity = blend_ == Blend::over ? std::min(share, 1.0) : 1;
  const Quad quad{centre,
                  turn * half.x,
                  quarter_turned(turn) * half.y,
                  static_cast<float>(light.depth),
                  tint * (intensity_in_alpha ? share : share * light.intensity),
                  static_cast<float>(intensity_in_alpha ? light.intensity : opacity)};
  if (element.cutoff || !element.radial_tint.colours.empty() ||
      !element.angular_tint.colours.empty()) {
    add_shaded(batch, quad);
  } else {
    batch.quad([&](Vec2 corner) { return vertex(quad, corner); });
  }
}

inline Vec2 ElementSprite::centre_for(const Vec2& light) const {
  const FlareElement& element = *element_;
  const Vec2 axis = turned(light - lens_.middle, axis_turn_);
  Vec2 shift = element.offset;
  if (element.across != 0) shift = shift + quarter_turned(direction_of(axis)) * element.across;
  return light + times(axis * (element.place - 1), element.travel) + shift * lens_.screen.height;
}

Vec2 ElementSprite::in_half_screens(Vec2 pixels) const {
  return over(pixels * 2, sides_of(lens_.screen));
}

// Each of the corner's coordinates runs from -1 to 1.
inline Vertex ElementSprite::vertex(const Quad& quad, Vec2 corner) const {
  const Vec2 pixel = quad.centre + quad.right * corner.x + quad.down * corner.y;
  return make_vertex({pixel.x, pixel.y, quad.depth}, quad.colour,
                     uv_middle_ + times(uv_half_, corner), quad.alpha);
}

// A mesh with colours at its vertices needs no shader of its own, so any back end can draw it.
void ElementSprite::add_shaded(Batch& batch, const Quad& quad) const {
  constexpr double step = 2.0 / shaded_steps;
  const FlareElement& element = *element_;
  const Vec2 outward = direction_of(quad.centre - lens_.middle) *
                       length(in_half_screens(quad.centre - lens_.middle));
  const Vec2 own_outward{dot(outward, direction_of(quad.right)),
                         dot(outward, direction_of(quad.down))};

  const std::uint32_t first = batch.vertex_count();
  for (int row = 0; row <= shaded_steps; ++row) {
    for (int column = 0; column <= shaded_steps; ++column) {
      const Vec2 corner{column * step - 1, row * step - 1};
      Vertex point = vertex(quad, corner);
      point.colour = point.colour * element.radial_tint.at(length(corner));
      if (!element.angular_tint.colours.empty()) {
        const double turns = std::atan2(corner.y, corner.x) / radians(360);
        point.colour = point.colour * element.angular_tint.at(turns - std::floor(turns));
      }
      if (const auto& cutoff = element.cutoff) {
        // Two steps wide, so that the mesh does not show in the edge.
        const double inside = cutoff->radius - length(corner + own_outward * cutoff->speed);
        const double kept = std::clamp(0.5 + inside / (2 * step), 0.0, 1.0);
        point.colour = point.colour * kept;
        if (blend_ == Blend::over) point.alpha *= static_cast<float>(kept);
      }
      batch.vertex(point);
      if (row == 0 || column == 0) continue;
      const std::uint32_t here = first + row * (shaded_steps + 1) + column;
      const std::uint32_t above = here - (shaded_steps + 1);
      batch.triangle(above - 1, here - 1, above);
      batch.triangle(above, here - 1, here);
    }
  }
}

}  // namespace sunbake::runtime
