// The flare that the command line asks for, with each of its textures as a source and as a bake.
// Nothing here needs OpenGL.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/view/options.hpp"
#include "formats/platform/file_status.hpp"
#include "sunbake/runtime/flare.hpp"

namespace sunbake::view {

class Gallery {
 public:
  struct Captions {
    std::string source;
    std::string bake;
  };

  /// `options` must outlive it. Throws Error if any picture, or the flare file, cannot be read.
  explicit Gallery(const Options& options);

  /// A flare file's own, or else a picture as the sun, and those that follow it as its ghosts.
  const runtime::Flare& flare() const { return flare_; }
  runtime::Textures& sources() { return sources_; }
  runtime::Textures& bakes() { return bakes_; }
  const Captions& captions() const { return captions_; }
  /// The flare file's, or the sun's.
  std::string name() const;

  /// Makes the next picture, or the next cell of a sheet, the sun.
  void next();

  /// Takes up each file that was saved. One with a fault in it leaves what was there.
  std::vector<runtime::Reload> reload_changed();

  /// In place of the flare file's own. Throws Error for a texture or a cell that is not to be had.
  void show(runtime::Flare flare);

  /// Those that the flare is drawn from.
  std::vector<std::filesystem::path> pictures() const;

  /// All that it has read, or may.
  std::vector<std::filesystem::path> files() const;

 private:
  using Statuses = std::map<std::filesystem::path, std::optional<platform::FileStatus>>;

  /// A picture whose textures are loaded.
  struct Exhibit {
    std::filesystem::path file;
    Statuses statuses;
    Captions captions;
  };
  /// A picture of the command line's, and a cell of it.
  struct Place {
    std::size_t picture = 0;
    int cell = 0;
  };

  void load(const std::string& texture, const std::filesystem::path& file);
  void open_flare_file();
  std::filesystem::path picture_for(const runtime::FlareElement& element) const;
  void arrange_pictures(Place sun);
  std::string texture_for(const std::filesystem::path& file, const runtime::Flare& so_far);
  Place after(Place place, const std::string& texture);

  const Options& options_;
  runtime::Flare flare_;
  runtime::Textures sources_;
  runtime::Textures bakes_;
  std::map<std::string, Exhibit> exhibits_;  ///< By texture name.
  std::optional<platform::FileStatus> flare_status_;
  Captions captions_;
  Place sun_;
};

}  // namespace sunbake::view
