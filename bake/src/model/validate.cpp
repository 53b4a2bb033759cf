#include "model/validate.hpp"

#include <string>

#include "model/cells.hpp"
#include "numeric/colour.hpp"
#include "sunbake/bake.hpp"

namespace sunbake {
namespace {

void require(bool condition, const char* rule) {
  if (!condition) throw Error(std::string("cannot draw the model: ") + rule);
}

/// False for NaN.
bool within(float value, float low, float high) {
  return value >= low && value <= high;
}

void validate_shape(const Shape& shape, Size size) {
  const float margin = baking::max_centre_distance * std::max(size.width, size.height);
  require(within(shape.centre_x, -margin, size.width + margin) &&
              within(shape.centre_y, -margin, size.height + margin),
          "the centre must lie within four picture sides of the picture");
  require(within(shape.angle, -1e4F, 1e4F), "the angle is out of range");
  require(within(shape.stretch, 1, baking::max_stretch), "the stretch must be 1 to 64");
  require(shape.sides == 0 || (shape.sides >= 3 && shape.sides <= max_polygon_sides),
          "a polygon has 3 to 32 sides");
  require(within(shape.rounding, 0, 1), "the rounding of corners must be 0 to 1");
}

void validate_profile(const Profile& profile) {
  float radius = 0;
  for (const Stop& stop : profile) {
    require(within(stop.radius, radius, 1e9F), "radii must start at 0 or more, and rise");
    require(std::isfinite(baking::sum(stop.colour)), "colours must be finite");
    radius = stop.radius;
  }
}

void validate_layer(const RingLayer& layer, Size size) {
  validate_shape(layer.shape, size);
  validate_profile(layer.profile);
  for (const Ray& ray : layer.rays) {
    require(within(ray.angle, -1e4F, 1e4F) && within(ray.length, 0, 1e9F) &&
                within(ray.width, 0, 1e9F) && within(ray.strength, 0, 1),
            "a ray needs a finite angle, length and width, and a strength of 0 to 1");
  }
}

void validate_cells(const Model& sheet) {
  require(baking::cells_fit(baking::rects_of(sheet.cells), sheet.size),
          "cells must lie within the sheet, and not overlap");
  for (const Cell& cell : sheet.cells) {
    require(cell.model.alpha == sheet.alpha && cell.model.colour_space == sheet.colour_space,
            "a cell must have its sheet's alpha and colour space");
    require(cell.model.cells.empty(), "a cell cannot have cells");
    baking::validate(cell.model);
  }
}

bool all_within(const Image& picture, float ceiling) {
  const Rgba high = Rgba::all(ceiling);
  Rgba outside;  // NaN stays in a sum
  for (const Rgba& texel : picture.values())
    outside += baking::abs(texel - baking::clamp(texel, {}, high));
  return outside == Rgba{};
}

}  // namespace

void baking::validate(const Source& source) {
  const auto expect = [](bool condition, const char* rule) {
    if (!condition) throw Error(std::string("cannot use the source: ") + rule);
  };
  const Size size = source.light.size();
  expect(!source.light.empty(), "it is empty");
  expect(std::max(size.width, size.height) <= max_source_side, "a side is over 4096 texels");
  expect(within(source.peak, 1, 1e9F), "its peak must be 1 or more");
  // Arithmetic that a caller did on the light may leave it a last bit over.
  expect(all_within(source.light, source.peak * 1.001F),
         "its light must lie between 0 and its peak");
  expect(source.alpha != AlphaMode::straight ||
             (source.straight_colour.size() == size &&
              all_within(source.straight_colour, largest_half_float)),
         "straight alpha needs a straight colour for every texel");
  expect(std::ranges::all_of(source.depth.bits, [](int bits) { return bits >= 1 && bits <= 32; }),
         "a depth is 1 to 32 bits");
  expect(cells_fit(source.cells, size), "cells must lie within it, and not overlap");
}

void baking::validate(const Model& model) {
  const Size size = model.size;
  output_size(size, 1);
  validate_shape(model.shape, size);
  validate_profile(model.profile);
  for (const RingLayer& layer : model.layers) validate_layer(layer, size);
  require(!model.grade || std::isfinite(sum((*model.grade)(Rgba::all(1)))),
          "the grade must be finite");
  const auto detail_is = [&](int factor) {
    return model.detail.size() == Size{size.width * factor, size.height * factor};
  };
  require(model.detail.empty() || detail_is(1) || detail_is(2) || detail_is(4) || detail_is(8),
          "the detail layer must be 1, 2, 4 or 8 times the size");
  require(model.hidden_colour.empty() || model.hidden_colour.size() == size,
          "the hidden colours must have the model's size");
  require(model.colour_ranges.empty() || model.colour_ranges.size() == model.hidden_colour.size(),
          "the colours' ranges need hidden colours of their size");
  require(std::isfinite(sum(model.ground.value_or(Rgba{}))), "the ground must be finite");
  require(within(model.ceiling, 1, 1e9F), "the ceiling must be 1 or more");
  require(within(model.alpha_ceiling, 0, 1), "the ceiling of alpha must be 0 to 1");
  require(model.offset.fade > 0 && std::isfinite(sum(model.offset.amount)),
          "the offset must be finite, and its fade above 0");
  validate_cells(model);
}

Size output_size(Size source, int scale) {
  using std::to_string;
  if (source.width < 1 || source.height < 1) throw Error("the picture is empty");
  if (scale < 1 || scale > max_scale) {
    throw Error("the scale must be 1 to " + to_string(max_scale) + ", not " + to_string(scale));
  }
  const int largest_scale = max_output_side / std::max(source.width, source.height);
  if (scale > largest_scale) {
    throw Error(to_string(source.width) + " x " + to_string(source.height) + " texels at scale " +
                to_string(scale) + " pass the limit of " + to_string(max_output_side) +
                " a side for an output; use --scale " + to_string(largest_scale) + " or less");
  }
  return {source.width * scale, source.height * scale};
}

}  // namespace sunbake
