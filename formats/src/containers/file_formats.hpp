// The table of file formats: all that reading and writing know about each.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "containers/layout.hpp"
#include "io/input.hpp"
#include "raster.hpp"
#include "sunbake/write.hpp"

namespace sunbake::formats {

struct FileFormat {
  std::string_view name;  ///< Its extension, without the dot.
  std::string_view other_name;

  std::string_view signature;  ///< What its files start with, if anything.
  /// Null, or a result of nothing, leaves the file to the later rows and then to OpenImageIO.
  std::optional<Decoded> (*read)(const Input& input, Purpose purpose);
  Raster (*read_frame)(const Input& input, Purpose purpose,
                       int frame);  ///< If it can have several.

  std::optional<Container> container;  ///< None if it is only read.
  bool holds_mips;
  bool lacks_alpha;
  bool is_lossy;
  std::span<const PixelFormat> pixels;  ///< Empty for all. The first stands in for those it lacks.
  /// Null, or a result of nothing, has the writer hold the texture and then call `encode`.
  std::optional<Layout> (*layout)(const TextureInfo& info, const WriteOptions& options);
  Bytes (*encode)(const Texture& texture, const WriteOptions& options);
};

/// In the order that readers are tried.
std::span<const FileFormat> file_formats();

const FileFormat& format_of(Container container);

/// By either of its names, in lower case. Null if there is none.
const FileFormat* format_named(std::string_view name);

}  // namespace sunbake::formats
