// Memory for baking, at less cost in page faults.
#pragma once

namespace sunbake::cli {

/// A bake makes and drops many buffers of a few megabytes, and touching a fresh page costs as much
/// as the work done on it. This has the allocator keep freed memory, and back the first of it with
/// huge pages. It only tunes: with any other C library than glibc it does nothing.
void warm_heap();

}  // namespace sunbake::cli
