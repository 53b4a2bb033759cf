// Rounding a row to 8 bits.
#if defined(SUNBAKE_DITHER_KERNELS_TOGGLE) == defined(HWY_TARGET_TOGGLE)
#ifdef SUNBAKE_DITHER_KERNELS_TOGGLE
#undef SUNBAKE_DITHER_KERNELS_TOGGLE
#else
#define SUNBAKE_DITHER_KERNELS_TOGGLE
#endif

#include <bit>

#include "draw/kernels.hpp"
#include "numeric/vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace sunbake::baking::HWY_NAMESPACE {

/// Interleaved gradient noise (Jimenez, "Next Generation Post Processing in Call of Duty: Advanced
/// Warfare", 2014): frac(52.9829189 frac(0.06711056 x + 0.00583715 y)), less a half. In fixed
/// point, overflow takes the fractions. It stops just short of a half either way, so that a whole
/// code stays itself whatever its last float bit.
class GradientNoise {
 public:
  explicit GradientNoise(int y)
      : ramp_(Add(Mul(hn::Iota(words, 0), hn::Set(words, per_column)),
                  hn::Set(words, per_row * y))) {}

  /// For the next vector of columns.
  HWY_INLINE Floats next() {
    const Words noise = Mul(hn::ShiftRight<12>(ramp_), hn::Set(words, spread));
    ramp_ = Add(ramp_, hn::Set(words, per_column * lanes()));
    const Ints centred = hn::BitCast(ints, hn::Xor(noise, hn::Set(words, 0x80000000U)));
    return Mul(hn::ConvertTo(floats, centred), all(0.998F / 0x1p32F));
  }

 private:
  static constexpr auto per_column = static_cast<std::uint32_t>(0.06711056 * 0x1p32);
  static constexpr auto per_row = static_cast<std::uint32_t>(0.00583715 * 0x1p32);
  static constexpr auto spread = static_cast<std::uint32_t>(52.9829189 * 0x1p12);

  Words ramp_;
};

/// Adding this to a small float rounds it, and leaves the result in the sum's lowest bits.
constexpr float rounder = 0x1.8p23F;

/// `values` are never negative.
HWY_INLINE Words rounded(const float* values, float scale, Floats noise) {
  return hn::BitCast(words,
                     Add(Min(Add(Mul(load(values), all(scale)), noise), all(255)), all(rounder)));
}

inline void dither_row(const Planes& row, float colour_scale, int y, Rgba8* out) {
  static_assert(std::endian::native == std::endian::little);
  const std::array<const float*, 3> colour{row[0], row[1], row[2]};
  const float* alpha = row.count() == 4 ? row[alpha_channel] : nullptr;
  const Words rounders = hn::Set(words, std::bit_cast<std::uint32_t>(rounder) * 0x01010101U);
  GradientNoise noises(y);
  for (int x = 0, width = row.width(); x < width; x += lanes()) {
    const Floats noise = noises.next();
    Words texels = alpha != nullptr ? rounded(alpha + x, 255, noise) : hn::Set(words, 255);
    for (int c = 2; c >= 0; --c) {
      texels = Add(hn::ShiftLeft<8>(texels), rounded(colour[c] + x, colour_scale, noise));
    }
    hn::StoreU(Sub(texels, rounders), words, reinterpret_cast<std::uint32_t*>(out + x));
  }
}

}  // namespace sunbake::baking::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
