// Files -> pictures and textures. A file's first bytes decide its format, not its extension.
// Every Error is "NAME: cause", and sizes are checked before memory is claimed for them.
//
// TGA, KTX2, DDS, PNG, JPEG, BMP, GIF, PCX and SPR are read here. The rest goes through the
// OpenImageIO module, which is loaded on first need. A path may lead into an archive: see
// archive.hpp.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sunbake/files.hpp"
#include "sunbake/image.hpp"
#include "sunbake/texture.hpp"
#include "sunbake/write.hpp"

namespace sunbake {

/// A source, of at most `max_source_side` texels a side. Of a mip chain, level 0.
Picture read_picture(const std::filesystem::path& file);

/// As read_picture(), from the bytes of the file `name`.
Picture decode_picture(std::span<const std::byte> bytes, const std::filesystem::path& name);

inline constexpr int max_frames = 1024;

/// How a file stores its picture, as nearly as a TextureWriter can: a palette, or fewer than eight
/// bits a channel, is widened.
struct Storage {
  std::optional<Container> container;  ///< None if it is only read, as GIF is.
  PixelFormat pixel = PixelFormat::rgba8;
  ColourSpace colour_space = ColourSpace::stored;  ///< `srgb` if a GPU is told to remove the curve.
  bool has_mips = false;
  WriteOptions options;
  bool flipped = false;  ///< As TextureInfo::flipped. The picture that is read is upright.
  int frames = 1;        ///< Of an animation, or the pages of a TIFF: up to `max_frames`.
  /// The name of a DDS's pixel format, if nothing that can be written means the same to a game.
  std::string unwritable_pixel;
};

struct StoredPicture {
  Picture picture;
  Storage storage;
};

/// As read_picture(), of any frame from 0 on, and with what the file was.
StoredPicture read_stored_picture(const std::filesystem::path& file, int frame = 0);

/// Storage::frames, with as little decoding as the format allows.
int count_frames(const std::filesystem::path& file);

/// Where a frame stands in a sprite of Quake or Half-Life, which is how engines name it.
struct SpriteFrame {
  int number = 0;      ///< Of the frame, or of its group.
  int member = 0;      ///< Within that group.
  int group_size = 0;  ///< 0 if it is in none.
};

/// In the order that read_stored_picture() counts them.
std::vector<SpriteFrame> sprite_frames(const std::filesystem::path& file);

/// Whether the extension, in either case, is spr or spr32.
bool has_sprite_extension(const std::filesystem::path& file);

/// Every level, of at most `max_output_side` texels a side. KTX2 and DDS keep their pixel format;
/// other files give rgba8, rgba16 or rgba16f, whichever is nearest. Only KTX2 records all
/// of TextureInfo; what a file does not say is `stored`, and `straight` if there is alpha.
Texture read_texture(const std::filesystem::path& file);

/// As read_texture(), from the bytes of the file `name`.
Texture decode_texture(std::span<const std::byte> bytes, const std::filesystem::path& name);

/// Whether the extension, in either case, is a picture's: for choosing among a folder's files.
bool has_picture_extension(const std::filesystem::path& file);

}  // namespace sunbake
