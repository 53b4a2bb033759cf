// The boundary of the OpenImageIO module. Linking OpenImageIO would cost every run a quarter of a
// second, so it lives in a shared object that is loaded only for the files that need it.
#pragma once

#include <optional>
#include <span>

#include "raster.hpp"
#include "sunbake/texture.hpp"
#include "sunbake/write.hpp"

namespace sunbake::formats {

/// The functions throw Error, and are safe from several threads.
struct OiioModule {
  /// Gives nothing if the bytes are of no format that it knows.
  std::optional<Raster> (*decode)(std::span<const std::byte> bytes, Purpose purpose, int frame);

  /// The frames of a WebP, or the pages of a TIFF. 1 for anything else.
  int (*count_frames)(std::span<const std::byte> bytes);

  /// The whole file, as Container::tx or Container::exr.
  Bytes (*encode)(const Texture& texture, Container container);
};

/// Loads the module on the first call. Throws Error if it cannot.
const OiioModule& oiio_module();

/// Whether it loads.
bool has_oiio_module();

}  // namespace sunbake::formats

/// The module's one symbol. Its number goes up when anything that crosses the boundary changes.
#ifndef _WIN32
extern "C" [[gnu::visibility("default")]] const sunbake::formats::OiioModule sunbake_oiio_module_3;
#endif
