#include "containers/file_formats.hpp"

#include <stdexcept>

#include "containers/bmp.hpp"
#include "containers/dds.hpp"
#include "containers/gif.hpp"
#include "containers/jpeg.hpp"
#include "containers/ktx2.hpp"
#include "containers/pcx.hpp"
#include "containers/png.hpp"
#include "containers/tga.hpp"
#include "containers/trailer.hpp"
#include "oiio_module.hpp"

namespace sunbake::formats {
namespace {

template <PixelFormat... Pixels>
constexpr std::array only{Pixels...};

/// Widens what a reader gives, a raster or a texture, to the table's type.
template <auto Read>
std::optional<Decoded> decoded_by(const Input& input, Purpose purpose) {
  return Read(input, purpose);
}

template <Container Kind>
Bytes encode_by_module(const Texture& texture, const WriteOptions& /*options*/) {
  Bytes file = oiio_module().encode(texture, Kind);
  append(file, make_trailer(texture.info.record));
  return file;
}

constexpr std::array table{
    FileFormat{.name = "ktx2",
               .signature = ktx2_signature,
               .read = decoded_by<read_ktx2>,
               .container = Container::ktx2,
               .holds_mips = true,
               .layout = ktx2_layout,
               .encode = encode_zstd_ktx2},
    FileFormat{.name = "dds",
               .signature = dds_signature,
               .read = decoded_by<read_dds>,
               .container = Container::dds,
               .holds_mips = true,
               .layout = dds_layout},
    FileFormat{.name = "png",
               .signature = png_signature,
               .read = decoded_by<read_png>,
               .read_frame = read_png_frame,
               .container = Container::png,
               .pixels = only<PixelFormat::rgba8, PixelFormat::rgba16>,
               .encode = encode_png_texture},
    FileFormat{.name = "tga",
               .read = decoded_by<read_tga>,
               .container = Container::tga,
               .pixels = only<PixelFormat::rgba8>,
               .layout = tga_layout,
               .encode = encode_tga},
    FileFormat{.name = "tx",
               .container = Container::tx,
               .holds_mips = true,
               .pixels = only<PixelFormat::rgba8, PixelFormat::rgba16, PixelFormat::rgba16f>,
               .encode = encode_by_module<Container::tx>},
    FileFormat{.name = "exr",
               .container = Container::exr,
               .holds_mips = true,
               .pixels = only<PixelFormat::rgba16f>,
               .encode = encode_by_module<Container::exr>},
    FileFormat{.name = "jpg",
               .other_name = "jpeg",
               .signature = jpeg_signature,
               .read = decoded_by<read_jpeg>,
               .container = Container::jpg,
               .lacks_alpha = true,
               .is_lossy = true,
               .pixels = only<PixelFormat::rgba8>,
               .encode = encode_jpeg},
    FileFormat{.name = "bmp",
               .signature = bmp_signature,
               .read = decoded_by<read_bmp>,
               .container = Container::bmp,
               .pixels = only<PixelFormat::rgba8>,
               .encode = encode_bmp},
    FileFormat{.name = "pcx",
               .signature = pcx_signature,
               .read = decoded_by<read_pcx>,
               .container = Container::pcx,
               .pixels = only<PixelFormat::rgba8>,
               .encode = encode_pcx},
    FileFormat{.name = "gif",
               .signature = gif_signature,
               .read = decoded_by<read_gif>,
               .read_frame = read_gif_frame},
};

}  // namespace

std::span<const FileFormat> file_formats() {
  return table;
}

const FileFormat& format_of(Container container) {
  for (const FileFormat& format : table) {
    if (format.container == container) return format;
  }
  throw std::invalid_argument("not a Container");
}

const FileFormat* format_named(std::string_view name) {
  for (const FileFormat& format : table) {
    if (!name.empty() && (format.name == name || format.other_name == name)) return &format;
  }
  return nullptr;
}

}  // namespace sunbake::formats
