#include "pipeline/api/watch.hpp"

#include <chrono>
#include <map>
#include <thread>
#include <utility>

#include "formats/platform/file_status.hpp"
#include "pipeline/api/files.hpp"
#include "pipeline/manifest/manifest.hpp"
#include "text/errors.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

// Names are polled, rather than files subscribed to. That follows an editor that saves by renaming,
// and works on the network drives and container mounts that send no events.
constexpr std::chrono::milliseconds poll_interval{100};

// Differs after any change that could matter to the build.
struct Snapshot {
  std::map<fs::path, std::optional<platform::FileStatus>> files;
  std::string error;

  bool operator==(const Snapshot&) const = default;
};

Snapshot snapshot(const fs::path& manifest, const fs::path& output) {
  Snapshot now{.files = {{manifest, platform::file_status(manifest)}}};
  try {
    for (const fs::path& file : files_read_by(read_manifest(manifest, output).jobs)) {
      now.files[file] = platform::file_status(file);
    }
  } catch (const std::exception&) {
    now.error = describe_exception(manifest);
  }
  return now;
}

}  // namespace

void watch(const BuildRequest& request, const std::function<void()>& build) {
  const fs::path manifest = manifest_at(request.manifest);
  if (!is_present(manifest)) return;
  std::optional<Snapshot> built;
  Snapshot latest = snapshot(manifest, request.output);
  for (bool still = true;;) {
    if (still && latest != built) {
      built = latest;
      build();
    }
    std::this_thread::sleep_for(poll_interval);
    const Snapshot previous = std::exchange(latest, snapshot(manifest, request.output));
    still = latest == previous;
  }
}

}  // namespace sunbake::pipeline
