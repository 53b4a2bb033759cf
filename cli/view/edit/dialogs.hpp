// The editor's questions. Each is shown once a frame, and gives whether it has been answered.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "sunbake/pipeline.hpp"

namespace sunbake::view {

struct Dialog {
  std::string title;
  std::function<bool()> show;
};

struct Answer {
  std::string label;
  std::function<void()> act;
};

/// Enter gives the first answer if `has_default`. There is always Cancel too.
Dialog question(std::string title, std::vector<std::string> lines, std::vector<Answer> answers,
                bool has_default);

/// A typed name, or one picked from the folders and archives below `start`, which may name a file.
Dialog file_dialog(std::string title, const std::filesystem::path& start,
                   std::function<void(const std::filesystem::path&)> take);

/// What Bake was last told, as it would be typed.
struct BakeChoices {
  std::string output;
  std::string engine;
  std::string format;
  std::string scale;
  std::string subdir;

  /// Throws Error.
  pipeline::Settings settings() const;
};

/// `choices` must outlive it. `has_source`: the format can be the source's. `is_loose`: that lies
/// in no archive, so only the user knows its folder in the game.
Dialog bake_dialog(BakeChoices& choices, bool has_source, bool is_loose,
                   std::function<void()> bake);

}  // namespace sunbake::view
