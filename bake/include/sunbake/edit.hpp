// Changing a model, or a source, by hand. Each call throws Error for a model that cannot be drawn.
#pragma once

#include "sunbake/model.hpp"
#include "sunbake/source.hpp"

namespace sunbake {

/// The same picture from other stops. What they miss moves into the detail layer, which can hold
/// no hard edge.
Model with_profile(Model model, Profile profile);

/// The same picture with rings, if it has none and is mostly round. A fit drops rings that do not
/// help the redraw, but they are what a person edits.
Model with_rings(Model model);

/// The shape, zoomed and turned by `angle` radians about a point. Its radii are the caller's.
Shape transformed(Shape shape, float about_x, float about_y, float zoom, float angle);

/// The model's detail layer, for a picture of `size` whose rings have `shape` and `zoom` times
/// their radii. Each part of it keeps its ring, and its angle to the shape.
Image warped_detail(const Model& model, Size size, const Shape& shape, float zoom);

/// The largest ceiling of the model and its cells.
float highest_ceiling(const Model& model);

/// The model's light at `scale`: unrounded, linear, and multiplied by straight alpha.
Image light_at(const Model& model, int scale);

/// Repaints one of a sheet's cells with a model of its size, alpha and colour space. The model is
/// then baked as it is, and `scale` is the one at which its light is taken.
void replace_cell(Source& sheet, Cell cell, int scale);

/// The same with a picture's light, which is then redrawn as any cell's.
void replace_cell(Source& sheet, const Rect& cell, const Image& light);

/// Gives a source another upscaler's picture of it, to take the fine detail from. `picture` is 1,
/// 2, 4 or 8 times the source's size, in its colour space, and not multiplied by alpha; if it has
/// none, that is 1. Throws Error if it shows something else.
void set_guide(Source& source, Image picture);

}  // namespace sunbake
