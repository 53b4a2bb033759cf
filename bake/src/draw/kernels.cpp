#include "draw/kernels.hpp"

#include "formats/simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/kernels.cpp"
#include <hwy/foreach_target.h>  // includes this file again for each target, so it comes first

#include "draw/kernels/bounds.hpp"
#include "draw/kernels/dither.hpp"
#include "draw/kernels/rings.hpp"
#include "draw/kernels/rows.hpp"
#include "draw/kernels/straight_alpha.hpp"

HWY_BEFORE_NAMESPACE();
namespace sunbake::baking::HWY_NAMESPACE {

constexpr Kernels table{paint_rings,    enlarge_row, blend_rows,         split_row,   join_row,
                        accumulate_row, bound_row,   bound_straight_row, measure_row, halve_rows,
                        unmultiply_row, find_margin, dither_row};

}  // namespace sunbake::baking::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sunbake::baking {

const Kernels& kernels() {
  return simd::build_in_use<Kernels>(SUNBAKE_BUILDS_OF(table));
}

}  // namespace sunbake::baking
#endif
