// From a ring file's terms to the baker's.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "formats/image/border.hpp"
#include "pipeline/api/ring_document.hpp"
#include "sunbake/bake.hpp"
#include "sunbake/edit.hpp"

namespace sunbake::pipeline {
namespace {

constexpr float degree = std::numbers::pi_v<float> / 180;

Profile profile_of(const std::vector<TypedStop>& stops, float zoom, const Model& model) {
  Profile profile;
  for (const auto& [radius, colour, outside] : stops) {
    profile.push_back({radius * zoom, light_of(colour, model.alpha, model.colour_space)});
    if (outside)
      profile.push_back({radius * zoom, light_of(*outside, model.alpha, model.colour_space)});
  }
  return profile;
}

std::optional<ColourMatrix> matrix_of(const Adjustment& adjustment, ColourSpace colour_space) {
  if (adjustment.tint == Adjustment().tint && adjustment.saturation == 1 &&
      adjustment.brightness == 1)
    return std::nullopt;
  constexpr Rgba luma{0.2126F, 0.7152F, 0.0722F, 0};  // Rec. 709
  const Rgba gain =
      light_of(adjustment.tint, AlphaMode::opaque, colour_space) * adjustment.brightness;
  ColourMatrix matrix;
  for (int c = 0; c < 3; ++c) {
    Rgba& row = matrix.rows[c] = luma * (1 - adjustment.saturation);
    row[c] += adjustment.saturation;
    row = row * gain[c];
  }
  return matrix;
}

/// The standard fixes this engine's numbers but not a distribution's.
std::vector<Ray> rays_of(const RayPattern& pattern, float usual_length, float zoom) {
  std::mt19937 random(pattern.seed);
  const auto jitter = [&] { return pattern.jitter * static_cast<float>(random() >> 8) * 0x1p-24F; };
  std::vector<Ray> rays(pattern.count);
  for (int i = 0; i < pattern.count; ++i) {
    rays[i].angle = (i + jitter() - pattern.jitter / 2) * 360 * degree / pattern.count;
    rays[i].length = pattern.length.value_or(usual_length) * zoom * (1 - 0.7F * jitter());
    rays[i].width = pattern.width * zoom * (1 - 0.5F * jitter());
    rays[i].strength = 1 - 0.6F * jitter();
  }
  return rays;
}

/// Where a drawing's shapes come to lie: under its zoom and rotation, and fitted to a frame.
class Placement {
 public:
  Placement(const Drawing& drawing, const Adjustment& adjustment, Size frame)
      : pivot_(drawing.rings.shape),
        middle_(middle_of(drawing.size)),
        frame_(frame),
        zoom_(adjustment.zoom),
        angle_(adjustment.rotate * degree),
        fit_(std::min(1.0F * frame.width / drawing.size.width,
                      1.0F * frame.height / drawing.size.height)) {}

  float zoom() const { return zoom_ * fit_; }

  Shape operator()(Shape shape) const {
    shape = transformed(shape, pivot_.centre_x, pivot_.centre_y, zoom_, angle_);
    shape = transformed(shape, middle_.centre_x, middle_.centre_y, fit_, 0);
    const float margin = 4.0F * std::max(frame_.width, frame_.height);
    const auto shifted = [&](float centre, float middle, int side) {
      return std::clamp(centre + (side / 2.0F - middle), -margin, side + margin);
    };
    shape.centre_x = shifted(shape.centre_x, middle_.centre_x, frame_.width);
    shape.centre_y = shifted(shape.centre_y, middle_.centre_y, frame_.height);
    return shape;
  }

 private:
  Shape pivot_;
  Shape middle_;
  Size frame_;
  float zoom_;
  float angle_;
  float fit_;
};

RingLayer layer_of(const DrawingLayer& typed, const Placement& place, const Model& model) {
  const auto& [rings, rays, adjustment] = typed;
  const float zoom = adjustment.zoom * place.zoom();
  RingLayer layer{place(rings.shape), profile_of(rings.stops, zoom, model)};
  layer.shape.angle += adjustment.rotate * degree;
  if (const auto matrix = matrix_of(adjustment, model.colour_space)) {
    for (Stop& stop : layer.profile) stop.colour = (*matrix)(stop.colour);
  }
  if (rays && !rings.stops.empty()) layer.rays = rays_of(*rays, rings.stops.back().radius, zoom);
  return layer;
}

Image detail_of(const Drawing& drawing, const DetailPicture& picture, const Model& model,
                float zoom) {
  Model made_for{.size = drawing.size,
                 .shape = picture.shape.value_or(drawing.rings.shape),
                 .detail = *picture.values,
                 .wrap = drawing.wrap};
  for (Rgba& value : made_for.detail.values()) value = value * (picture.strength / full_scale);
  if (made_for.shape == model.shape && made_for.size == model.size && zoom == 1)
    return std::move(made_for.detail);
  return warped_detail(made_for, model.size, model.shape, zoom);
}

/// Whether the outermost texels differ from the ground by more than a little of what any texel
/// does.
bool runs_off_its_frame(const Model& model) {
  constexpr double most_share = 0.04;  // root mean square
  const Source drawn = as_source(model, 2);
  Rgba ground = model.ground.value_or(Rgba());
  if (model.grade) ground = clip((*model.grade)(ground), model);
  const int channels = model.clear_border || model.ground ? 4 : alpha_channel;
  const auto height_of = [&](const Rgba& texel) {
    double height = 0;
    for (int c = 0; c < channels; ++c)
      height = std::max<double>(height, std::abs(texel[c] - ground[c]));
    return height;
  };
  double peak = 0;
  for (const Rgba& texel : drawn.light.values()) peak = std::max(peak, height_of(texel));
  double excess = 0;
  for_each_border_texel(drawn.light, [&](const Rgba& texel) {
    excess += height_of(texel) * height_of(texel) - most_share * most_share * peak * peak;
  });
  return excess > 0;
}

Model model_of(const Drawing& drawing, const Adjustment& adjustment, const RingDocument& document,
               Size frame) {
  const Placement place(drawing, adjustment, frame);
  Model model{.size = frame,
              .alpha = document.alpha,
              .colour_space = document.colour_space,
              .shape = place(drawing.rings.shape),
              .ceiling = drawing.ceiling / full_scale,
              .black_border = drawing.border != Border::drawn,
              .clear_border = drawing.border == Border::clear,
              .offset = {drawing.offset / Rgba::all(full_scale), drawing.offset_fade / full_scale},
              .thin_border = drawing.thin_border,
              .wrap = drawing.wrap,
              .grade = matrix_of(adjustment, document.colour_space)};
  model.profile = profile_of(drawing.rings.stops, place.zoom(), model);
  if (drawing.ground)
    model.ground = clip(light_of(*drawing.ground, model.alpha, model.colour_space), model);
  if (drawing.detail) model.detail = detail_of(drawing, *drawing.detail, model, place.zoom());
  for (const DrawingLayer& layer : drawing.layers)
    model.layers.push_back(layer_of(layer, place, model));
  // A thin border hands its light to the texels inside it, which would draw a line around a
  // picture that the frame cuts.
  if ((model.ground || (model.black_border && model.thin_border)) && runs_off_its_frame(model)) {
    model.thin_border = false;
    model.ground.reset();
  }
  return model;
}

/// A sheet's adjustment takes in each cell, about the cell's own centre.
Adjustment combined(const Adjustment& sheet, const Adjustment& cell) {
  return {cell.tint * (sheet.tint / Rgba::all(full_scale)), cell.saturation * sheet.saturation,
          cell.brightness * sheet.brightness, cell.zoom * sheet.zoom, cell.rotate + sheet.rotate};
}

}  // namespace

Model model_of(const RingDocument& document, std::optional<Size> size) {
  const Drawing& whole = document.whole;
  if (document.cells.empty())
    return model_of(whole, whole.adjustment, document, size.value_or(whole.size));
  if (size.value_or(whole.size) != whole.size) throw Error("a ring file with cells is not resized");

  Adjustment between_cells = whole.adjustment;
  between_cells.zoom = 1;
  between_cells.rotate = 0;
  Model sheet = model_of(whole, between_cells, document, whole.size);
  for (const Drawing& cell : document.cells) {
    sheet.cells.push_back(
        {cell.x, cell.y,
         model_of(cell, combined(whole.adjustment, cell.adjustment), document, cell.size)});
  }
  return sheet;
}

RingDocument cell_of(const RingDocument& sheet, std::size_t cell) {
  RingDocument one{sheet.alpha, sheet.colour_space, sheet.cells.at(cell), {}, sheet.original};
  if (one.original) one.original->part = one.whole.rect();
  one.whole.adjustment = combined(sheet.whole.adjustment, one.whole.adjustment);
  one.whole.x = one.whole.y = 0;
  return one;
}

}  // namespace sunbake::pipeline
