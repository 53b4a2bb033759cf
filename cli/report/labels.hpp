// What the page calls each texture.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "pipeline/api/review.hpp"

namespace sunbake::cli {

struct Label {
  /// The source's path, and its output's name where the path does not imply that. Links go by it,
  /// so it depends on no other texture, unless two would be the same.
  std::string id;
  std::string title;     ///< The id without its folder.
  std::string folder;    ///< The source's, from the last that all textures share.
  std::string manifest;  ///< That the job came from, or empty.
};

std::vector<Label> labels_of(std::span<const pipeline::Subject> subjects);

}  // namespace sunbake::cli
