#include "pipeline/lock/turn.hpp"

#include <chrono>
#include <thread>

#include "formats/platform/paths.hpp"
#include "pipeline/jobs/parallel.hpp"
#include "text/errors.hpp"

namespace sunbake::pipeline {

using platform::FolderLock;

FolderLock wait_for_turn(const std::filesystem::path& place, FolderLock::Access access,
                         const RunOptions& options) {
  const std::filesystem::path folder = place.empty() ? "." : place;
  if (access == FolderLock::Access::write) {
    const std::error_code error = platform::make_folders(folder);
    if (error) throw file_error(folder, "cannot make the output folder: " + error.message());
  }
  // Polled, as a wait inside the system could not be cancelled.
  constexpr std::chrono::milliseconds poll_interval{20};
  auto lock = FolderLock::try_to_take(folder, access);
  if (!lock && options.on_wait) options.on_wait(folder);
  while (!lock) {
    stop_if_asked(options.stop);
    std::this_thread::sleep_for(poll_interval);
    lock = FolderLock::try_to_take(folder, access);
  }
  return std::move(*lock);
}

}  // namespace sunbake::pipeline
