#include "model/validate.hpp"

#include <string>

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

}  // namespace

void baking::validate(const Model& model) {
  const Size size = model.size;
  validate_shape(model.shape, size);
  float radius = 0;
  for (const Stop& stop : model.profile) {
    require(within(stop.radius, radius, 1e9F), "radii must start at 0 or more, and rise");
    require(std::isfinite(sum(stop.colour)), "colours must be finite");
    radius = stop.radius;
  }
  const auto detail_is = [&](int factor) {
    return model.detail.size() == Size{size.width * factor, size.height * factor};
  };
  require(model.detail.empty() || detail_is(1) || detail_is(2) || detail_is(4),
          "the detail layer must be 1, 2 or 4 times the size");
  require(model.hidden_colour.empty() || model.hidden_colour.size() == size,
          "the hidden colours must have the model's size");
  require(within(model.ceiling, 1, 1e9F), "the ceiling must be 1 or more");
  require(model.offset.fade > 0 && std::isfinite(sum(model.offset.amount)),
          "the offset must be finite, and its fade above 0");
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
