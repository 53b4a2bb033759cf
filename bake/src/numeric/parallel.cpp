#include "numeric/parallel.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace sunbake::baking {

void parallel_for(int count, const std::function<void(int)>& task) {
  if (count == 1) {
    task(0);
    return;
  }
  // Isolated, so that a thread which waits here does not start on another texture meanwhile.
  tbb::this_task_arena::isolate(
      [&] { tbb::parallel_for(0, count, task, tbb::simple_partitioner()); });
}

}  // namespace sunbake::baking
