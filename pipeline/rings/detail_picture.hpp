// A model's signed detail layer as an ordinary picture, in which grey 128 adds nothing.
#pragma once

#include <span>

#include "sunbake/files.hpp"
#include "sunbake/image.hpp"

namespace sunbake::pipeline {

/// The most that the layer adds or takes away, in any channel that `alpha` uses.
float detail_peak(const Image& detail, AlphaMode alpha);

/// A layer's place in a picture. Its values are from -1 to 1.
struct PlacedDetail {
  const Image* layer;
  Rect part;
};

/// A 16-bit PNG that is just large enough. Throws Error if that passes the limit for a source.
Bytes encode_detail(std::span<const PlacedDetail> layers, AlphaMode alpha);

/// The layer that part of a picture of any depth holds. Throws Error for NaN or infinity.
Image decode_detail(const Picture& picture, const Rect& part, AlphaMode alpha);

}  // namespace sunbake::pipeline
