#include "cli/view/shipped.hpp"

#include <set>

#include "cli/view/pictures/picture_pair.hpp"
#include "formats/platform/module.hpp"
#include "formats/platform/paths.hpp"
#include "sunbake/runtime/flare.hpp"
#include "text/errors.hpp"

namespace sunbake::view {
namespace {

namespace fs = std::filesystem;

runtime::Textures demo_textures() {
  const fs::path folder = demo_scene().parent_path();
  runtime::Textures textures(folder);
  std::set<std::string> sprites;
  for (const runtime::FlareElement& element : runtime::starlancer_flare().elements) {
    sprites.insert(element.texture);
  }
  for (const std::string& name : sprites) {
    textures.set(name, baked(folder / (name + ".tga")));
    textures.set("original/" + name, with_mips(folder / (name + ".tga")));
  }
  std::error_code error;
  for (const platform::FolderEntry& entry : platform::entries_of(folder / "sky", error)) {
    textures.set(entry.name.stem().string(), with_mips(folder / "sky" / entry.name));
  }
  if (error) throw file_error(folder / "sky", error.message());
  return textures;
}

}  // namespace

fs::path shipped_folder() {
  return platform::whole_path(platform::program_folder().value_or(".") / SUNBAKE_DATA_FROM_PROGRAM);
}

fs::path demo_scene() {
  fs::path file = shipped_folder() / "demo.toml";
  if (platform::kind_of(file) == platform::Kind::missing) {
    throw file_error(
        file, "the demo sky is not installed; name a picture, or a scene and its --textures");
  }
  return file;
}

runtime::Textures open_textures(const fs::path& folder) {
  if (folder.empty()) return demo_textures();
  if (platform::kind_of(folder) != platform::Kind::folder) {
    throw file_error(folder, "no such folder; --textures takes the output of sunbake build");
  }
  return runtime::Textures(folder);
}

}  // namespace sunbake::view
