// Making a source ready to be baked, or to have its bake checked.
#pragma once

#include <optional>
#include <vector>

#include "pipeline/sources/source_file.hpp"
#include "sunbake/pipeline/results.hpp"

namespace sunbake::pipeline {

/// What the settings leave open, and an output decides.
struct Reading {
  Size size;  ///< To bake from.
  ColourSpace colour_space = ColourSpace::stored;
  bool keep_hdr = false;
  std::optional<std::vector<Rect>> cells;  ///< Unset: as Settings::grid says.
  int scale = default_scale;               ///< At which a ring file is drawn and averaged back.
};

struct LoadedSource {
  Source source;               ///< For a ring file, its model drawn and averaged back.
  std::optional<Model> model;  ///< A ring file's; a picture has none until it is analysed.
  Size stored_size;            ///< The file's own.
  std::vector<Warning> warnings;
  Image own_texels;  ///< Its light before it was resampled, if it was.
};

/// Throws as read_source() does.
LoadedSource load_source(SourceFile file, const Settings& settings, const Reading& reading);

}  // namespace sunbake::pipeline
