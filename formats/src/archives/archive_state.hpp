// What the copies of one open Archive share.
#pragma once

#include <variant>

#include "archives/pak_reader.hpp"
#include "archives/zip_reader.hpp"
#include "formats/platform/file_status.hpp"

namespace sunbake {

struct Archive::State {
  explicit State(const std::filesystem::path& file);

  std::filesystem::path name;  ///< Some file systems give many files one identity.
  std::optional<platform::FileStatus> status;
  std::variant<formats::ZipReader, formats::PakReader> reader;
};

}  // namespace sunbake
