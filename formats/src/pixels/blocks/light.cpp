#include "pixels/blocks/light.hpp"

#include <cstdint>

#include "sunbake/pixels.hpp"

namespace sunbake::formats {
namespace {

class SrgbCurve {
 public:
  SrgbCurve() {
    for (int code = 0; code < 256; ++code) light_[code] = 255 * srgb_to_linear(code / 255.0F);
    for (int bucket = 0, code = 0; bucket < std::ssize(first_codes_); ++bucket) {
      if (code < 253 && light_[code + 1] * buckets_per_step <= bucket) ++code;
      first_codes_[bucket] = static_cast<std::uint8_t>(code);
    }
  }

  const float* light() const { return light_.data(); }
  float step_above(int code) const { return light_[code + 1] - light_[code]; }

  /// At most 254.
  int code_below(float light) const {
    const int first = first_codes_[static_cast<int>(light * buckets_per_step)];
    return first + (light_[first + 1] <= light ? 1 : 0);
  }

 private:
  /// Codes lie at least 1 / 12.92 apart, so no bucket holds two.
  static constexpr int buckets_per_step = 16;

  std::array<float, 256> light_{};
  std::array<std::uint8_t, 256 * buckets_per_step> first_codes_{};
};

const SrgbCurve& srgb_curve() {
  static const SrgbCurve curve;
  return curve;
}

AlphaMode alpha_held(const TextureInfo& info) {
  return traits_of(info.pixel).holds_alpha ? info.alpha : AlphaMode::opaque;
}

}  // namespace

LightRule::LightRule(const TextureInfo& info)
    : blends_(alpha_held(info) == AlphaMode::straight),
      curve_(info.colour_space == ColourSpace::srgb ? srgb_curve().light() : nullptr),
      least_(0, 0, 0, alpha_held(info) == AlphaMode::opaque ? 255 : 0) {}

Rgba LightRule::steps_near(const Rgba& light) const {
  Rgba steps = Rgba::all(1);
  for (int channel = 0; curve_ && channel < alpha_channel; ++channel) {
    steps[channel] = srgb_curve().step_above(srgb_curve().code_below(light[channel]));
  }
  return min(steps, Rgba::all(1));
}

Rgba LightRule::with_curve(Rgba linear) {
  const SrgbCurve& curve = srgb_curve();
  const auto code = [&](float light) {
    const int below = curve.code_below(light);
    return below + (light - curve.light()[below]) / curve.step_above(below);
  };
  return {code(linear[0]), code(linear[1]), code(linear[2]), linear[alpha_channel]};
}

}  // namespace sunbake::formats
