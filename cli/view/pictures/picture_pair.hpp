// A source and its bake, from a file that is either of them. Every Error names the file.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sunbake/texture.hpp"

namespace sunbake::view {

struct PicturePair {
  Texture source;  ///< Both have the same source size and cells.
  Texture bake;
  std::string source_caption;
  std::string bake_caption;
  std::vector<std::filesystem::path> files;  ///< All that they were made from.
};

/// The picture as it is, with mips.
Texture with_mips(const std::filesystem::path& file);

/// By the default method, at the largest scale up to 8 that keeps it within 2048 texels a side.
Texture baked(const std::filesystem::path& file);

/// The pictures and ring files in a folder whose bakes would be called `name`, in order.
std::vector<std::filesystem::path> pictures_named(const std::filesystem::path& folder,
                                                  const std::filesystem::path& name);

/// `sources` is the file's source or a folder that holds it. If it is empty, a source is looked for
/// beside the file and one folder up; a file with no source and no record of one is baked.
PicturePair read_pair(const std::filesystem::path& file, const std::filesystem::path& sources);

}  // namespace sunbake::view
