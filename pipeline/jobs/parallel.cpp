#include "pipeline/jobs/parallel.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <new>
#include <numeric>
#include <optional>
#include <utility>

#include "pipeline/api/workers.hpp"
#include "pipeline/sources/places.hpp"

namespace sunbake::pipeline {
namespace {

// Each file spreads its own rows over every thread, so more would add memory and no speed.
constexpr int max_files_in_flight = 8;

// Each job's share of the work. A file's size stands in for its texels, which are not known until
// it is read. Half is shared out evenly, since much of a fit costs the same at any size.
std::vector<double> shares_of(std::span<const Job> jobs) {
  std::vector<double> shares(jobs.size());
  std::ranges::transform(jobs, shares.begin(), [](const Job& job) {
    const int scale = job.settings.analysis.scale.factor;
    return static_cast<double>(1 + size_on_disk(job.source)) * scale * scale;
  });
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share = (share / total + 1.0 / jobs.size()) / 2;
  return shares;
}

// Starting with the largest leaves the small ones to fill the gaps at the end.
std::vector<std::size_t> costliest_first(std::span<const double> shares) {
  std::vector<std::size_t> order(shares.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](std::size_t job) { return shares[job]; });
  return order;
}

// Counts for several threads, and tells the caller from one at a time.
class ProgressCounter {
 public:
  ProgressCounter(std::size_t total, const std::function<void(const Progress&)>& tell)
      : tell_(tell), progress_{.total = total} {}

  void start(const Job& job) {
    const std::scoped_lock lock(mutex_);
    progress_.source = job.source;
    if (tell_) tell_(progress_);
  }

  void finish(double share) {
    const std::scoped_lock lock(mutex_);
    const bool is_last = ++progress_.finished == progress_.total;
    progress_.share_done = is_last ? 1 : progress_.share_done + share;
    if (tell_) tell_(progress_);
  }

 private:
  const std::function<void(const Progress&)>& tell_;
  std::mutex mutex_;
  Progress progress_;
};

void with_threads(int threads, const std::function<void()>& work) {
  if (threads <= 0) return work();
  // The limit is the whole process's, so it is only ever raised: for more threads than cores.
  constexpr auto parallelism = tbb::global_control::max_allowed_parallelism;
  std::optional<tbb::global_control> limit;
  if (std::cmp_greater(threads, tbb::global_control::active_value(parallelism))) {
    limit.emplace(parallelism, threads);
  }
  tbb::task_arena(threads).execute(work);
}

}  // namespace

void for_each_job(std::span<const Job> jobs, const RunOptions& options,
                  const std::function<void(std::size_t)>& work) {
  const std::vector<double> shares = shares_of(jobs);
  const std::vector<std::size_t> order = costliest_first(shares);
  ProgressCounter progress(jobs.size(), options.on_progress);
  std::atomic<std::size_t> next = 0;
  const auto take_jobs = [&] {
    for (std::size_t turn = next++; turn < order.size(); turn = next++) {
      progress.start(jobs[order[turn]]);
      // Isolated, so that a thread which waits for this file's rows cannot start on another file.
      tbb::this_task_arena::isolate([&] { work(order[turn]); });
      progress.finish(shares[order[turn]]);
    }
  };

  with_threads(options.threads, [&] {
    const int in_flight = std::min(tbb::this_task_arena::max_concurrency(), max_files_in_flight);
    tbb::task_group takers;
    for (int taker = 1; taker < in_flight; ++taker) takers.run(take_jobs);
    takers.run_and_wait(take_jobs);
  });
}

JoinedWorkers::~JoinedWorkers() {
  tbb::task_scheduler_handle scheduler{tbb::attach{}};
  tbb::finalize(scheduler, std::nothrow);
}

void stop_if_asked(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Error("cancelled");
}

}  // namespace sunbake::pipeline
