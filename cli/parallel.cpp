#include "cli/parallel.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <numeric>

#include "cli/heap.hpp"

namespace sunbake::cli {
namespace {

// Each file spreads its own rows over every thread, so more would add memory and no speed.
constexpr int max_files_in_flight = 8;

// The file's size stands in for its texels, which are not known until it is read.
double cost_of(const Job& job) {
  std::error_code error;
  const std::uintmax_t bytes = std::filesystem::file_size(job.source, error);
  const int scale = job.settings.analysis.scale;
  return error ? 0 : static_cast<double>(bytes) * scale * scale;
}

// Starting with the largest leaves the small ones to fill the gaps at the end.
std::vector<std::size_t> costliest_first(std::span<const Job> jobs) {
  std::vector<double> costs(jobs.size());
  std::ranges::transform(jobs, costs.begin(), cost_of);
  std::vector<std::size_t> order(jobs.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](std::size_t job) { return costs[job]; });
  return order;
}

}  // namespace

void for_each_job(std::span<const Job> jobs, const RunOptions& run, std::string_view verb,
                  const std::function<void(std::size_t)>& work) {
  keep_freed_memory();
  const std::vector<std::size_t> order = costliest_first(jobs);
  Progress progress(verb, jobs.size(), run.quiet);
  std::atomic<std::size_t> next = 0;
  const auto take_jobs = [&] {
    for (std::size_t turn = next++; turn < order.size(); turn = next++) {
      progress.start(jobs[order[turn]].source);
      // Isolated, so that a thread which waits for this file's rows cannot start on another file.
      tbb::this_task_arena::isolate([&] { work(order[turn]); });
      progress.finish();
    }
  };

  const int threads = run.threads > 0 ? run.threads : tbb::info::default_concurrency();
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute([&] {
    tbb::task_group takers;
    for (int taker = 1; taker < std::min(threads, max_files_in_flight); ++taker) {
      takers.run(take_jobs);
    }
    takers.run_and_wait(take_jobs);
  });
}

}  // namespace sunbake::cli
