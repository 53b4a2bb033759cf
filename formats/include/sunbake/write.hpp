// Textures and pictures -> files. The bytes depend on nothing but the texels and the options.
//
//   TextureWriter writer("sun.dds", Container::dds, info);
//   draw(model, options, [&](const Strip& strip) { writer.write(strip); });
//   writer.commit();
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sunbake/files.hpp"
#include "sunbake/image.hpp"
#include "sunbake/texture.hpp"

namespace sunbake {

enum class Container {
  ktx2,  ///< Any pixel format.
  dds,   ///< Any pixel format.
  png,   ///< rgba8 or rgba16; level 0 alone.
  tga,   ///< rgba8; level 0 alone.
  tx,    ///< rgba8, rgba16 or rgba16f; a tiled TIFF, through OpenImageIO.
  exr,   ///< rgba16f; through OpenImageIO.
  jpg,   ///< rgba8 without alpha; level 0 alone. The texels that are read back differ a little.
  bmp,   ///< rgba8; level 0 alone.
  pcx,   ///< rgba8; level 0 alone.
};

std::vector<Container> all_containers();

/// The container's name, which is its extension without the dot.
std::string_view container_name(Container container);

/// The container of this name or extension, in either case: "ktx2", ".DDS", "jpeg".
std::optional<Container> container_named(std::string_view name);

/// Whether the container holds more than level 0.
bool holds_mips(Container container);

/// Whether the container holds a fourth channel.
bool holds_alpha(Container container);

/// Whether a reader gets back the very texels that were written.
bool is_lossless(Container container);

/// `wanted` if the container holds it, otherwise the nearest format that it does hold.
PixelFormat pixel_format_for(Container container, PixelFormat wanted);

inline constexpr int max_zstd_level = 22;

/// The bytes that a file gives each texel of rgba8. The `x` is spare, and grey is taken from green.
enum class TexelOrder { rgba, bgra, bgrx, rgb, bgr, grey, grey_alpha, alpha };

/// A chunk of a PNG, or a segment of a JPEG, that says how the picture is to be shown.
struct Chunk {
  std::string name;  ///< "gAMA", "APP1".
  Bytes data;

  bool operator==(const Chunk&) const = default;
};

/// The chunks for the picture at another size, and perhaps upside down: a sprite's offset moves.
std::vector<Chunk> resized_chunks(std::vector<Chunk> chunks, Size from, Size to, bool flipped);

/// A container passes over the options that it has no way to honour.
struct WriteOptions {
  int zstd_level = 0;  ///< KTX2 only: 1 to `max_zstd_level`, or 0 for no compression.
  /// Unset, or without room for the texture's alpha: the container's usual order.
  std::optional<TexelOrder> order;
  /// TGA and BMP: whether the bottom row is stored first. The picture is upright either way.
  /// Unset: a BMP's is, and a TGA's is not.
  std::optional<bool> bottom_up;
  bool run_length = false;    ///< TGA.
  bool short_header = false;  ///< BMP: the header of 40 bytes, though it cannot declare alpha.
  std::string four_cc;        ///< DDS: used in place of the usual one, if it suits the texels.
  std::vector<Chunk> chunks;  ///< PNG and JPEG: as read from a file of the same container.
  /// DDS: no DX10 header, except for BC7. The file then cannot say that it is in sRGB.
  bool legacy_header = false;

  bool operator==(const WriteOptions&) const = default;
};

/// Takes the bytes of a whole file.
using FileSink = std::function<void(Bytes)>;

/// Writes a texture as its rows arrive, through an AtomicFile: without commit() nothing changes.
/// DDS, plain TGA and plain KTX2 go straight to the disk; the others are held until commit().
class TextureWriter {
 public:
  /// Throws Error if the container cannot hold `info.pixel`, if the size is not whole blocks of it,
  /// or if the file cannot be made.
  TextureWriter(const std::filesystem::path& file, Container container, const TextureInfo& info,
                const WriteOptions& options = {});

  /// Makes no file: commit() hands the bytes to `sink`, and `name` serves only in messages.
  TextureWriter(const std::filesystem::path& name, Container container, const TextureInfo& info,
                const WriteOptions& options, FileSink sink);
  ~TextureWriter();
  TextureWriter(TextureWriter&&) noexcept;
  TextureWriter& operator=(TextureWriter&&) noexcept;

  /// Takes whole rows in `info.pixel`, as encode_strip() gives them: each once, in any order, from
  /// any thread. A container without mips ignores all but level 0.
  void write(int level, int first_row, std::span<const std::byte> rows);

  /// Encodes the strip, then writes it.
  void write(const Strip& strip);

  /// Call once, last. Throws Error if rows are missing.
  void commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Writes a texture that is already in memory.
void write_texture(const std::filesystem::path& file, Container container, const Texture& texture,
                   const WriteOptions& options = {});

/// The bytes of a file that holds `picture`. AlphaMode::opaque leaves the fourth channel out.
Bytes encode_png(const Grid<Rgba8>& picture, AlphaMode alpha = AlphaMode::straight,
                 std::string_view record = {});

/// Red, green, blue and alpha; 65535 is full scale.
using Rgba16 = std::array<std::uint16_t, 4>;

/// As encode_png(), with sixteen bits a channel.
Bytes encode_png16(const Grid<Rgba16>& picture, AlphaMode alpha = AlphaMode::straight,
                   std::string_view record = {});

}  // namespace sunbake
