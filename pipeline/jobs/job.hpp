// One source, and how to bake it.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <variant>

#include "pipeline/api/mark.hpp"
#include "sunbake/archive.hpp"
#include "sunbake/pipeline/settings.hpp"

namespace sunbake::pipeline {

/// What was decided for a job together with others, before any is baked.
struct Choice {
  int scale = 1;
  bool has_rings = true;      ///< False if another frame has none.
  bool is_uncut = false;      ///< The frames do not agree on their cells.
  bool is_unchanged = false;  ///< As Plan::is_unchanged, of all the frames.
  std::optional<Analysis>
      found;  ///< The model that it was decided by, if there was room to keep it.
};

/// A ring file or a picture that takes the place of one cell of a sheet.
struct CellEdit {
  std::filesystem::path file;
  std::variant<int, Rect> cell;  ///< Its number, or its place.
};

struct Job {
  std::filesystem::path source;
  /// Of its outputs: below the output folder, with no suffix or extension.
  std::filesystem::path name;
  Settings settings;
  std::optional<int> frame;        ///< Of an animation that is baked frame by frame.
  std::optional<Archive> archive;  ///< That the source lies in, held open to be listed only once.
  std::string
      clash;  ///< Why it cannot be baked, such as another source that would share its output.
  /// `name`, as other settings would have it. Of a sprite's frame, one for each
  /// Preset::SpriteNames.
  std::vector<std::filesystem::path> other_names;
  std::filesystem::path stem;  ///< Of a frame: `name`, before the frame was added to it.
  std::string kin;             ///< For `build`: the hash of all else that its scale depends on.
  std::shared_ptr<Choice> choice;

  std::filesystem::path original;  ///< If `source` is an edit: the picture whose place it takes.
  std::vector<CellEdit> cell_edits;
  std::filesystem::path guide;  ///< Its picture in Settings::guide.
  Mark mark = Mark::none;
  bool by_pattern = false;  ///< A search found the source, and nobody named it.

  bool is_edited() const { return !original.empty() || !cell_edits.empty(); }
  /// The file whose format `--format same` keeps.
  const std::filesystem::path& stands_for() const { return original.empty() ? source : original; }
};

}  // namespace sunbake::pipeline
