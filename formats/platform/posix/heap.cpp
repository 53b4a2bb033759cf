#include "formats/platform/heap.hpp"

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace sunbake::platform {

void keep_freed_memory() {
#ifdef __GLIBC__
  constexpr int mebibyte = 1 << 20;
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_THRESHOLD, 32 * mebibyte);  // the most that glibc allows
  mallopt(M_TRIM_THRESHOLD, 256 * mebibyte);
  mallopt(M_MXFAST, 0);  // small blocks would be merged again before each large one
  mallopt(M_TOP_PAD, 4 * mebibyte);
#endif
}

}  // namespace sunbake::platform
