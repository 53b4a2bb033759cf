// The light that the block encoders keep. Codes and light are in 8-bit steps, 0 to 255.
#pragma once

#include <array>

#include "sunbake/texture.hpp"

namespace sunbake::formats {

/// The sum runs in a fixed order, for the same bits everywhere.
inline float dot(const Rgba& a, const Rgba& b) {
  const Rgba product = a * b;
  return (product[0] + product[2]) + (product[1] + product[3]);
}

inline Rgba inverse(const Rgba& a) {
  return {1 / a[0], 1 / a[1], 1 / a[2], 1 / a[3]};
}

/// NaN gives `low`.
inline Rgba clamped(const Rgba& value, const Rgba& low, const Rgba& high) {
  return min(max(value, low), high);
}

/// A game may blend a sprite by its alpha, or add it and ignore alpha, so both are counted.
struct Light {
  Rgba plain;    ///< Each channel as it is.
  Rgba blended;  ///< Colour times alpha, if that is straight. Otherwise 0.

  bool operator==(const Light&) const = default;
  Light operator+(const Light& other) const {
    return {plain + other.plain, blended + other.blended};
  }
  Light operator-(const Light& other) const {
    return {plain - other.plain, blended - other.blended};
  }
  Light operator*(const Light& other) const {
    return {plain * other.plain, blended * other.blended};
  }
  Light operator*(float factor) const { return {plain * factor, blended * factor}; }
  Light& operator+=(const Light& other) { return *this = *this + other; }
};

inline float dot(const Light& a, const Light& b) {
  return dot(a.plain, b.plain) + dot(a.blended, b.blended);
}

/// Turns a texture's light into codes and back. Between two codes the sRGB curve is taken as
/// straight, so that dithering between them keeps linear light.
class LightRule {
 public:
  explicit LightRule(const TextureInfo& info);

  bool blends() const { return blends_; }

  /// The light of each of the 256 codes of a colour. Null if they are equal.
  const float* curve() const { return curve_; }

  /// A texel of Strip::unrounded, as far as a block can show it. The sum rounds away the faintest
  /// traces of light, whose squares would be subnormal and slow.
  Rgba shown(const Rgba& texel) const {
    return (clamped(texel * 255, least_, most_) + most_) - most_;
  }

  /// The unrounded codes of what shown() gives, if there is a curve.
  static Rgba with_curve(Rgba linear);

  /// In each channel, the light between two codes near this much light, if that is less than 1.
  Rgba steps_near(const Rgba& light) const;

 private:
  bool blends_;
  const float* curve_;
  Rgba least_;  ///< Opaque alpha is 255, whatever the strip holds.
  Rgba most_ = Rgba::all(255);
};

}  // namespace sunbake::formats
