// The baked textures, read from a folder by name. Nothing here needs OpenGL.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sunbake/texture.hpp"

namespace sunbake::runtime {

struct LoadedTexture {
  Texture texture;
  std::uint64_t revision = 0;  ///< Differs after each reload; never 0.

  /// The size of the picture that was baked, which sets a sprite's size on screen.
  Size source_size() const { return texture.info.source_size.value_or(texture.info.size); }
};

struct Reload {
  std::string name;
  std::optional<std::string> error;  ///< Why the old texture was kept.
};

class Textures {
 public:
  /// The name "neb01" means `folder`/neb01.ktx2. Original mode asks for the sun's and the flares'
  /// small sources as "original/sunlayer1" and so on.
  explicit Textures(std::filesystem::path folder = {});

  /// Reads the file on first use. Throws an Error that names it if it is missing or damaged.
  const LoadedTexture& get(std::string_view name);

  /// Supplies a texture from elsewhere, such as an archive. Throws Error if its levels are not the
  /// sizes that it declares.
  void set(std::string_view name, Texture texture);

  /// Reads again each file in use that has changed, and says which they were.
  std::vector<Reload> reload_changed();

  std::filesystem::path file(std::string_view name) const;

 private:
  struct FileStamp {
    std::filesystem::file_time_type modified;
    std::uintmax_t size = 0;

    bool operator==(const FileStamp&) const = default;
  };
  struct Entry {
    LoadedTexture loaded;
    std::optional<FileStamp> stamp;  ///< Unset for a texture that came from `set`.
  };

  FileStamp stamp(std::string_view name) const;

  std::filesystem::path folder_;
  std::map<std::string, Entry, std::less<>> entries_;
  std::uint64_t revisions_ = 0;
};

}  // namespace sunbake::runtime
