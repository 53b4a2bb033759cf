#include "cli/drop.hpp"

#include <algorithm>
#include <map>

#include "cli/commands.hpp"
#include "cli/print/console.hpp"
#include "formats/platform/launch.hpp"
#include "formats/platform/paths.hpp"
#include "pipeline/api/files.hpp"
#include "sunbake/archive.hpp"

namespace sunbake::cli {
namespace {

namespace fs = std::filesystem;
using namespace pipeline;

fs::path output_for(fs::path dropped) {
  if (!dropped.has_filename()) dropped = dropped.parent_path();
  if (is_folder(dropped)) return dropped += "-baked";
  if (has_archive_extension(dropped)) return dropped.replace_extension() += "-baked";
  return dropped.replace_filename("baked");
}

}  // namespace

bool is_drop(std::span<const std::string> arguments) {
  const auto is_whole_path = [](const std::string& text) {
    return fs::path(text).has_root_directory() &&
           platform::kind_of(text) != platform::Kind::missing;
  };
  return platform::desktop_drops_files() && !arguments.empty() &&
         std::ranges::all_of(arguments, is_whole_path);
}

Status bake_dropped(std::span<const std::string> paths) {
  Status worst = Status::fine;
  std::map<fs::path, std::vector<fs::path>> inputs_by_output;
  for (const std::string& path : paths) {
    if (is_manifest(path)) {
      worst = std::max(worst, run(BuildCommand{.request = {.manifest = path}}));
    } else {
      inputs_by_output[output_for(path)].emplace_back(path);
    }
  }
  for (const auto& [output, inputs] : inputs_by_output) {
    print_note("baking into " + output.string());
    worst = std::max(worst, run(BakeCommand{.request = {inputs, output, {.formats = {}}}}));
  }
  return worst;
}

}  // namespace sunbake::cli
