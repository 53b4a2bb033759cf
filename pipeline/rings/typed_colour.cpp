#include "pipeline/api/ring_terms.hpp"

#include <fmt/core.h>

#include <cmath>

namespace sunbake::pipeline {

int channel_count(AlphaMode alpha) {
  return alpha == AlphaMode::opaque ? 3 : 4;
}

Rgba light_of(Rgba typed, AlphaMode alpha, ColourSpace colour_space) {
  Rgba light = Rgba::all(1);
  if (alpha != AlphaMode::opaque) light[alpha_channel] = typed[alpha_channel] / full_scale;
  for (int c = 0; c < alpha_channel; ++c) {
    float value = typed[c] / full_scale;
    if (colour_space == ColourSpace::srgb)
      value = std::copysign(srgb_to_linear(std::abs(value)), value);
    light[c] = alpha == AlphaMode::straight ? value * light[alpha_channel] : value;
  }
  return light;
}

Rgba typed_of(Rgba light, AlphaMode alpha, ColourSpace colour_space) {
  const float coverage = alpha == AlphaMode::straight ? light[alpha_channel] : 1;
  for (int c = 0; c < alpha_channel; ++c) {
    const float value = coverage == 0 ? 0 : light[c] / coverage;
    light[c] = colour_space == ColourSpace::srgb
                   ? std::copysign(linear_to_srgb(std::abs(value)), value)
                   : value;
  }
  return light * full_scale;
}

Rgba clip(Rgba light, const Model& model) {
  if (model.alpha == AlphaMode::straight && light[alpha_channel] > 1)
    light = light * (1 / light[alpha_channel]);
  light[alpha_channel] =
      model.alpha == AlphaMode::opaque ? 1 : std::clamp(light[alpha_channel], 0.0F, 1.0F);
  const float coverage = model.alpha == AlphaMode::straight ? light[alpha_channel] : 1;
  for (int c = 0; c < alpha_channel; ++c)
    light[c] = std::clamp(light[c], 0.0F, model.ceiling * coverage);
  return light;
}

std::string decimal(double number, int decimals) {
  std::string text = fmt::format("{:.{}f}", number, decimals);
  if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text == "-0" ? "0" : text;
}

}  // namespace sunbake::pipeline
