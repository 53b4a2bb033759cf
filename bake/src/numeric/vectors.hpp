// What every file of float kernels starts from. Highway reads it once for each instruction set.
#if defined(SUNBAKE_VECTORS_TOGGLE) == defined(HWY_TARGET_TOGGLE)
#ifdef SUNBAKE_VECTORS_TOGGLE
#undef SUNBAKE_VECTORS_TOGGLE
#else
#define SUNBAKE_VECTORS_TOGGLE
#endif

#include <hwy/highway.h>

#include "numeric/planes.hpp"

HWY_BEFORE_NAMESPACE();
namespace sunbake::baking::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using hn::Abs, hn::Add, hn::Div, hn::Max, hn::Min, hn::Mul, hn::Sqrt, hn::Sub;

using FloatTag = hn::CappedTag<float, max_lanes>;
using IntTag = hn::RebindToSigned<FloatTag>;
using WordTag = hn::RebindToUnsigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Words = hn::Vec<WordTag>;
constexpr FloatTag floats;
constexpr IntTag ints;
constexpr WordTag words;

HWY_INLINE int lanes() {
  return static_cast<int>(hn::Lanes(floats));
}
HWY_INLINE Floats all(float value) {
  return hn::Set(floats, value);
}
HWY_INLINE Floats load(const float* values) {
  return hn::LoadU(floats, values);
}
HWY_INLINE void store(Floats values, float* to) {
  hn::StoreU(values, floats, to);
}

}  // namespace sunbake::baking::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
