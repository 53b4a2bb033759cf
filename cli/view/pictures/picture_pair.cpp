#include "cli/view/pictures/picture_pair.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "formats/platform/paths.hpp"
#include "pipeline/api/files.hpp"
#include "pipeline/api/swatch.hpp"
#include "pipeline/api/view.hpp"
#include "sunbake/read.hpp"
#include "text/errors.hpp"
#include "text/figures.hpp"

namespace sunbake::view {
namespace {

namespace fs = std::filesystem;

constexpr int largest_side = 2048;  // of a bake made here: more than a window shows of it

Texture redrawn(const fs::path& file, Method method, int scale) {
  return pipeline::bake_in_memory(file, {.pixel = PixelFormat::rgba8,
                                         .analysis = {.method = method, .scale = scale},
                                         .limits = {.clip = true}});
}

bool could_be_source(const fs::path& candidate, const TextureInfo& bake) try {
  const Size size = pipeline::describe_file(candidate).size;
  if (bake.source_size) return size == *bake.source_size;
  const int scale = bake.size.width / size.width;
  return scale > 1 && bake.size == Size{size.width * scale, size.height * scale};
} catch (const Error&) {
  return false;  // Nobody asked for this file.
}

std::optional<fs::path> find_source(const fs::path& file, const TextureInfo& info,
                                    const fs::path& sources) {
  if (!sources.empty() && !pipeline::is_folder(sources)) return sources;
  const fs::path own = platform::resolved(file);
  const fs::path home = platform::whole_path(file).parent_path();
  for (const fs::path& folder :
       sources.empty() ? std::vector{home, home.parent_path()} : std::vector{sources}) {
    for (const fs::path& candidate : pictures_named(folder, pipeline::texture_name(file))) {
      if (platform::resolved(candidate) != own && could_be_source(candidate, info)) {
        return candidate;
      }
    }
  }
  if (sources.empty()) return std::nullopt;
  throw file_error(
      file, fmt::format("{} holds no source of its name that fits its size", sources.string()));
}

Texture read_bake(const fs::path& file, const TextureInfo& info) {
  if (pipeline::is_ring_file(file)) return baked(file);
  if (info.flipped) return with_mips(file);  // which reads it upright
  // Without mips, a small ghost would sparkle.
  const bool lacks_mips = info.levels == 1 && pipeline::longer_side(info.size) <= max_source_side;
  return lacks_mips && !info.source_size ? with_mips(file) : read_texture(file);
}

/// From the first level that is no larger than the source was.
Texture smaller_levels(const Texture& bake) {
  const int side = pipeline::longer_side(bake.info.source_size.value_or(bake.info.size));
  int first = 0;
  while (first + 1 < bake.info.levels &&
         pipeline::longer_side(level_size(bake.info.size, first)) > side) {
    ++first;
  }
  Texture small{bake.info, {bake.levels.begin() + first, bake.levels.end()}};
  small.info.size = level_size(bake.info.size, first);
  small.info.levels -= first;
  return small;
}

std::string caption(const std::string& what, const Texture& texture) {
  return fmt::format("{}, {}", what, size_text(texture.info.size));
}

}  // namespace

Texture with_mips(const fs::path& file) {
  return redrawn(file, Method::filter, 1);
}

Texture baked(const fs::path& file) {
  const int scale = largest_side / pipeline::longer_side(pipeline::describe_file(file).size);
  return redrawn(file, Method::fit, std::clamp(scale, 1, default_scale));
}

std::vector<fs::path> pictures_named(const fs::path& folder, const fs::path& name) {
  std::vector<fs::path> files;
  std::error_code unreadable;
  for (const platform::FolderEntry& entry : platform::entries_of(folder, unreadable)) {
    const fs::path file = folder / entry.name;
    const bool is_picture = has_picture_extension(file) || pipeline::is_ring_file(file);
    if (is_picture && pipeline::texture_name(file) == name) files.push_back(file);
  }
  std::ranges::sort(files);
  return files;
}

PicturePair read_pair(const fs::path& file, const fs::path& sources) {
  const TextureInfo info = pipeline::describe_file(file);
  const bool is_source = pipeline::is_ring_file(file) && sources.empty();
  const auto source = is_source ? std::nullopt : find_source(file, info, sources);
  const std::string name = file.filename().string();

  PicturePair pair{.files = pipeline::layers_of(file)};
  pair.files.push_back(file);
  if (source) {
    pair.files.push_back(*source);
    pair.source = with_mips(*source);
    pair.bake = read_bake(file, info);
    pair.source_caption = caption(source->filename().string(), pair.source);
    pair.bake_caption = caption(name, pair.bake);
  } else if (info.source_size) {
    pair.bake = read_bake(file, info);
    pair.source = smaller_levels(pair.bake);
    pair.source_caption = caption("no source found: its mip", pair.source);
    pair.bake_caption = caption(name, pair.bake);
  } else {
    pair.source = with_mips(file);
    pair.bake = baked(file);
    pair.source_caption = caption(name, pair.source);
    pair.bake_caption = caption("baked", pair.bake);
  }

  // Whichever side knows them, so that one flare fits both.
  const TextureInfo known = source && !info.source_size ? pair.source.info : pair.bake.info;
  for (Texture* texture : {&pair.source, &pair.bake}) {
    texture->info.source_size = known.source_size;
    texture->info.cells = known.cells;
  }
  return pair;
}

}  // namespace sunbake::view
