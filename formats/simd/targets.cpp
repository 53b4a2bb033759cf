#include "formats/simd/targets.hpp"

#include <atomic>

#include <hwy/targets.h>

namespace sunbake::simd {
namespace {

std::atomic<Target>& chosen_target() {
  static std::atomic<Target> chosen = supported_targets().front();
  return chosen;
}

}  // namespace

std::vector<Target> supported_targets() {
  std::vector<Target> supported;
#if HWY_ARCH_X86
#ifdef _MSC_VER  // which has no such check of its own
  const auto has = [](std::int64_t target) { return (hwy::SupportedTargets() & target) != 0; };
  const bool ssse3 = has(HWY_SSSE3);
  const bool sse4 = has(HWY_SSE4);
  const bool avx2 = has(HWY_AVX2);
  const bool avx3 = has(HWY_AVX3);
#else
  const bool ssse3 = __builtin_cpu_supports("ssse3");
  const bool sse4 = ssse3 && __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") &&
                    __builtin_cpu_supports("aes");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                    __builtin_cpu_supports("fma");
  const bool avx3 = avx2 && __builtin_cpu_supports("avx512vl") &&
                    __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  if (avx3 && __builtin_cpu_supports("avx512vnni")) supported.push_back(Target::avx3_vnni);
#endif
  if (avx3) supported.push_back(Target::avx3);
  if (avx2) supported.push_back(Target::avx2);
  if (sse4) supported.push_back(Target::sse4);
  if (ssse3) supported.push_back(Target::ssse3);
#endif
  supported.push_back(Target::baseline);
  return supported;
}

Target target_in_use() {
  return chosen_target();
}

void use_target(Target target) {
  chosen_target() = target;
}

}  // namespace sunbake::simd
