// A model in the terms of a ring file. Typed colours are 0 to 255, as a colour picker shows them:
// not multiplied by straight alpha, and in sRGB encoded.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "sunbake/model.hpp"

namespace sunbake::pipeline {

/// Full scale, in 8-bit steps.
inline constexpr float full_scale = 255;

/// 3 for an opaque picture, else 4.
int channel_count(AlphaMode alpha);

/// Each is the other's inverse, below 0 and above full scale too.
Rgba light_of(Rgba typed, AlphaMode alpha, ColourSpace colour_space);
Rgba typed_of(Rgba light, AlphaMode alpha, ColourSpace colour_space);

/// Light held to what the model can draw.
Rgba clip(Rgba light, const Model& model);

/// A circle about the middle of a picture.
inline Shape middle_of(Size size) {
  return {.centre_x = size.width / 2.0F, .centre_y = size.height / 2.0F};
}

/// The number with at most this many decimals, and no trailing zeros.
std::string decimal(double number, int decimals);

/// What becomes of the outermost texels: Model::black_border and Model::clear_border as one word.
enum class Border { drawn, black, clear };

inline std::string_view name_of(Border border) {
  constexpr std::array names{"drawn", "black", "clear"};
  return names.at(static_cast<std::size_t>(border));
}

inline Border border_of(const Model& model) {
  if (!model.black_border) return Border::drawn;
  return model.clear_border ? Border::clear : Border::black;
}

}  // namespace sunbake::pipeline
