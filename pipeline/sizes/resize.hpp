// Bringing a source to a size that is no multiple of its own, with its light kept.
#pragma once

#include "sunbake/model.hpp"
#include "sunbake/source.hpp"

namespace sunbake::pipeline {

/// Each new texel is the mean, over its area, of a smooth picture whose means over the old texels
/// are theirs, and which has no peak or dip that they lack. So black stays black.
Image resized(const Image& picture, Size size);

/// The source's light, resized(), as a picture of linear floats that prepare() can take.
Picture resized_picture(const Source& source, Size size);

/// The model's picture at another size. Rings cannot be stretched, so all of it becomes detail.
Model resized_model(const Model& model, Size size);

}  // namespace sunbake::pipeline
