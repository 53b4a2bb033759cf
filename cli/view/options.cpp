#include "cli/view/options.hpp"

#include <algorithm>

#include "cli/view/shipped.hpp"
#include "formats/toml/toml_file.hpp"
#include "pipeline/api/files.hpp"
#include "sunbake/read.hpp"
#include "text/case_fold.hpp"
#include "text/errors.hpp"

namespace sunbake::view {
namespace {

namespace fs = std::filesystem;

// A scene may have any name, so long as it is given its textures.
bool is_toml(const fs::path& file, const Options& options) {
  if (pipeline::is_ring_file(file) || has_picture_extension(file)) return false;
  return lower_case(file.extension().string()) == ".toml" || !options.textures.empty();
}

bool is_flare_file(const fs::path& file, const Options& options) {
  const bool named = lower_case(file.filename().string()).ends_with(".flare.toml");
  return (named && options.textures.empty()) ||
         read_toml(file, std::numeric_limits<int>::max()).contains("element");
}

std::vector<fs::path> pictures_in(const std::vector<fs::path>& files) {
  std::vector<fs::path> pictures;
  for (const fs::path& file : files) {
    if (!pipeline::is_folder(file)) {
      pictures.push_back(file);
      continue;
    }
    const auto found = pipeline::pictures_below(file);
    if (found.empty()) throw file_error(file, "this folder holds no pictures");
    pictures.insert(pictures.end(), found.begin(), found.end());
  }
  return pictures;
}

void refuse_stray_flags(const Options& options) {
  if (options.shows_scene()) {
    if (!options.sources.empty() || options.sun || options.bake_alone) {
      throw Error("--source, --sun and --baked are for pictures and flare files, not for a scene");
    }
  } else if (options.frames || options.tick) {
    throw Error("--frames and --tick need a scene; for pictures, use --screenshot");
  } else if (!options.flare && !options.textures.empty()) {
    throw Error("--textures is for a scene or a flare file; pictures need none");
  } else if (!options.sources.empty() && !pipeline::is_folder(options.sources) &&
             options.pictures.size() != 1) {
    throw file_error(options.sources, "for several bakes, --source must be a folder");
  }
}

}  // namespace

void assign_files(const std::vector<fs::path>& files, Options& options) {
  const auto toml =
      std::ranges::find_if(files, [&](const fs::path& file) { return is_toml(file, options); });
  if (files.empty()) {
    options.scene = demo_scene();
  } else if (toml == files.end()) {
    options.pictures = pictures_in(files);
  } else if (files.size() > 1) {
    throw file_error(*toml, "a scene or a flare file is shown by itself; name no other");
  } else if (is_flare_file(*toml, options)) {
    options.flare = *toml;
  } else {
    options.scene = *toml;
  }
  refuse_stray_flags(options);
}

}  // namespace sunbake::view
