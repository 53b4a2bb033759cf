// Chooses among the builds of a Highway kernel.
//
// Highway's own dispatch lives in its shared library, which takes 4 ms to load: it calibrates a
// timer. Asking the compiler's CPU check instead needs only Highway's headers.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace sunbake::simd {

/// Instruction sets, fastest first. Each can run the builds for those after it.
enum class Target { avx3_vnni, avx3, avx2, sse4, ssse3, baseline };

/// Those that this CPU can run.
std::vector<Target> supported_targets();

/// The fastest, unless a test has chosen another.
Target target_in_use();
void use_target(Target target);

/// `builds` has one for each Target, or null where there is none.
template <typename Build>
const Build& build_in_use(const std::array<const Build*, 6>& builds) {
  auto index = static_cast<std::size_t>(target_in_use());
  while (builds[index] == nullptr) ++index;
  return *builds[index];
}

}  // namespace sunbake::simd

/// The builds of an object that a file defines in each HWY_NAMESPACE, for build_in_use().
#define SUNBAKE_BUILDS_OF(name)                                                   \
  {                                                                               \
    nullptr, HWY_CHOOSE_AVX3(name), HWY_CHOOSE_AVX2(name), HWY_CHOOSE_SSE4(name), \
        HWY_CHOOSE_SSSE3(name), &HWY_STATIC_DISPATCH(name)                        \
  }
