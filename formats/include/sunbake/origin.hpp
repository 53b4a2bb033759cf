// Whether sunbake wrote a picture's file.
//
// A record lies where readers pass over it, and where a paint program does not carry it into the
// file that it saves: a bake that somebody has retouched is theirs.
#pragma once

#include <filesystem>
#include <string>

namespace sunbake {

struct Origin {
  std::string record;  ///< The TextureInfo::record that it was written with, or empty.
  /// It has the marks of a bake by 1.0 or 1.1, which kept no record. They marked KTX2, tx and EXR,
  /// a DDS with a FourCC, and a PNG in sRGB.
  bool has_old_marks = false;
};

/// Decodes nothing. The path may lead into an archive. Throws Error if it cannot be read.
Origin read_origin(const std::filesystem::path& file);

}  // namespace sunbake
