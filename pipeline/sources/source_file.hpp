// A source of either kind, as its file holds it: a picture or a ring file.
#pragma once

#include <optional>
#include <string>

#include "pipeline/api/ring_document.hpp"
#include "pipeline/jobs/job.hpp"
#include "sunbake/read.hpp"

namespace sunbake::pipeline {

/// A CellEdit, read.
struct EditFile {
  std::filesystem::path file;
  Rect cell;
  std::variant<RingDocument, Picture> content;
};

struct SourceFile {
  Picture picture;             ///< Empty for a ring file.
  std::optional<Model> model;  ///< A ring file's.
  Storage storage;             ///< With the colour space that its pixel format stands for.
  Size size;
  /// Of its texels, or of its model: the same however the file was saved. Records hold it, so it
  /// must stay the same from release to release.
  std::string hash;
  float brightest_colour = 0;  ///< 1 is white.
  float highest_alpha = 0;
  std::vector<EditFile> edits;
  Picture replaced;  ///< The one whose place and format this takes, if any.
};

/// Throws Error, which may not name the file: describe_exception() adds that.
SourceFile read_source(const Job& job);

}  // namespace sunbake::pipeline
