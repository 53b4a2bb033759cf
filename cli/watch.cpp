#include "cli/watch.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <chrono>
#include <thread>
#include <utility>

#include "cli/clashes.hpp"
#include "cli/console.hpp"
#include "cli/manifest.hpp"

namespace sunbake::cli {
namespace {

namespace fs = std::filesystem;

// Names are polled, rather than files subscribed to. That follows an editor that saves by renaming,
// and works on the network drives and container mounts that send no events.
constexpr std::chrono::milliseconds poll_interval{100};

// The time of the last change of status, unlike that of the last write, cannot be set back.
std::string stamp_of(const fs::path& file) {
  struct stat status {};
  stat(file.c_str(), &status);
  return fmt::format("{} {} {} {}.{}\n", file.string(), status.st_ino, status.st_size,
                     status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

// Differs after any change that could matter to the build.
std::string snapshot(const fs::path& manifest, const fs::path& output) {
  std::string stamps = stamp_of(manifest);
  try {
    for (const fs::path& file : files_read_by(read_manifest(manifest, output).jobs)) {
      stamps += stamp_of(file);
    }
  } catch (const std::exception&) {
    stamps += describe_exception(manifest);
  }
  return stamps;
}

}  // namespace

void watch(const fs::path& manifest, const fs::path& output, const std::function<void()>& build) {
  std::string built;
  std::string latest = snapshot(manifest, output);
  for (bool still = true;;) {
    if (still && latest != built) {
      built = latest;
      build();
    }
    std::this_thread::sleep_for(poll_interval);
    const std::string previous = std::exchange(latest, snapshot(manifest, output));
    still = latest == previous;
  }
}

}  // namespace sunbake::cli
