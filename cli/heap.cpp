#include "cli/heap.hpp"

#include <cstdint>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace sunbake::cli {

void warm_heap() {
#ifdef __GLIBC__
  constexpr int mebibyte = 1 << 20;
  constexpr int reserve = 31 * mebibyte;  // glibc takes nothing of 32 or more from the heap
  constexpr std::uintptr_t huge_page = 2 * mebibyte;
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_THRESHOLD, reserve + mebibyte);
  mallopt(M_TRIM_THRESHOLD, 4 * reserve);

  auto* block = static_cast<char*>(std::malloc(reserve));
  if (block == nullptr) return;
  const std::uintptr_t to_boundary = -reinterpret_cast<std::uintptr_t>(block) % huge_page;
  madvise(block + to_boundary, reserve - huge_page, MADV_HUGEPAGE);
  std::free(block);
#endif
}

}  // namespace sunbake::cli
