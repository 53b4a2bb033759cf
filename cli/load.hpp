// Reading a source of either kind: a picture or a ring file.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/settings.hpp"

namespace sunbake::cli {

struct LoadedSource {
  Source source;               ///< For a ring file, its model drawn and averaged back.
  std::optional<Model> model;  ///< A ring file's; a picture has none until it is analysed.
};

/// Reads and prepares a source. `keep_hdr` is for float output. A picture's errors from prepare()
/// do not name the file: describe_exception() adds it.
LoadedSource load_source(const std::filesystem::path& file, const Settings& settings,
                         bool keep_hdr = false);

/// The pictures that a ring file refers to. None for a picture, or a ring file that is unreadable.
std::vector<std::filesystem::path> layers_of(const std::filesystem::path& source);

/// Something that the user should know of a source, though it can be baked.
struct Warning {
  std::string code;     ///< For scripts: "lit-border".
  std::string message;  ///< For people; it does not name the file.
};

/// Dropped alpha, clipped values, and a border that is lit or was faded.
std::vector<Warning> warnings_about(const std::filesystem::path& file, const Source& source,
                                    const Settings& settings);

}  // namespace sunbake::cli
