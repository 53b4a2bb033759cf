// Chooses a reader by a file's first bytes, and shapes what it gives into a picture or a texture.
#include "sunbake/read.hpp"

#include "containers/dds_header.hpp"
#include "containers/file_formats.hpp"
#include "containers/gif.hpp"
#include "containers/png.hpp"
#include "containers/sprite.hpp"
#include "containers/tga.hpp"
#include "containers/trailer.hpp"
#include "extension.hpp"
#include "io/with_input.hpp"
#include "oiio_module.hpp"
#include "pixels/half.hpp"
#include "sunbake/pixels.hpp"

namespace sunbake {
namespace {

using namespace formats;
namespace fs = std::filesystem;

constexpr std::string_view lfs_signature = "version https://git-lfs.";

/// TGA's. Only PNM fits a whole picture in fewer bytes.
constexpr std::size_t shortest_header = 18;
constexpr char pnm_signature = 'P';

/// Beside those of file_formats(), what OpenImageIO reads.
constexpr auto module_extensions = std::to_array<std::string_view>(
    {"avif", "dpx", "hdr", "heic", "ico", "iff", "jp2", "pbm", "pfm", "pgm", "pnm", "ppm", "psd",
     "sgi", "tif", "tiff", "webp"});

Storage& storage_of(Decoded& decoded) {
  return std::visit([](auto& kind) -> Storage& { return kind.storage; }, decoded);
}

bool has_own_extension(const fs::path& file) {
  const FileFormat* const format = format_named(extension_of(file));
  return format != nullptr && format->read != nullptr;
}

std::string start_of(const Input& input) {
  return std::string(
      text_of(input.read(0, std::min<std::uint64_t>(input.size(), lfs_signature.size()))));
}

/// A DDS of a kind that has no reader here.
Raster decode_other_dds(const Input& input, Purpose purpose) {
  const std::string pixel = dds_pixel_name(input);
  std::optional<Raster> raster;
  // OpenImageIO takes a header with no FourCC for one of plain colours.
  if (input.read_value<dds::Header>(dds_signature.size()).pixel.four_cc != dds::FourCc{})
    raster = oiio_module().decode(input.read_all(max_file_size(purpose)), purpose, 0);
  if (!raster) throw Error("a DDS of " + pixel + " is not supported");
  raster->storage.unwritable_pixel = pixel;
  return std::move(*raster);
}

Decoded decode(const Input& input, const fs::path& name, Purpose purpose, int frame = 0) {
  if (input.size() == 0) throw Error("the file is empty");
  const std::string start = start_of(input);
  if (start == lfs_signature) {
    throw Error("this is a Git LFS pointer, not the picture; run 'git lfs pull'");
  }
  if (start.starts_with(sprite_signature))
    return read_sprite_frame(input, frame, [&] { return find_quake_palette(name); });
  for (const FileFormat& format : file_formats()) {
    if (format.read == nullptr || !start.starts_with(format.signature)) continue;
    if (auto decoded = format.read_frame != nullptr ? format.read_frame(input, purpose, frame)
                                                    : format.read(input, purpose)) {
      storage_of(*decoded).container = format.container;
      return std::move(*decoded);
    }
  }
  if (start.starts_with(dds_signature)) return decode_other_dds(input, purpose);
  if (input.size() < shortest_header && !start.starts_with(pnm_signature)) throw cut_short();
  // A missing module is not blamed for a damaged file of one of our own formats.
  if (!has_own_extension(name) || has_oiio_module()) {
    const Bytes bytes = input.read_all(max_file_size(purpose));
    if (auto raster = oiio_module().decode(bytes, purpose, frame)) return std::move(*raster);
  }
  // TGA has no signature, so only the name tells a damaged one from any other file.
  const auto fault = extension_of(name) == "tga" ? tga_header_fault(input) : std::nullopt;
  throw Error(fault.value_or(
      "not a picture, or one that is damaged, cut short or of a kind that is not supported"));
}

template <typename Channel>
Rgba normalised(const std::byte* texel) {
  constexpr float full_scale = std::numeric_limits<Channel>::max();
  const auto [red, green, blue, alpha] = load<std::array<Channel, 4>>(texel);
  return {red / full_scale, green / full_scale, blue / full_scale, alpha / full_scale};
}

Rgba texel_value(const std::byte* texel, Sample sample) {
  if (sample == Sample::uint8) return normalised<std::uint8_t>(texel);
  if (sample == Sample::uint16) return normalised<std::uint16_t>(texel);
  return sample == Sample::half ? from_half(load<Half4>(texel)) : load<Rgba>(texel);
}

SampleType type_of(Sample sample) {
  if (sample == Sample::uint8) return SampleType::uint8;
  return sample == Sample::uint16 ? SampleType::uint16 : SampleType::floating;
}

Picture to_picture(const Raster& raster) {
  Picture picture{.image = Image::unfilled(raster.size),
                  .alpha = raster.alpha,
                  .samples = type_of(raster.sample)};
  const std::byte* stored = raster.levels[0].data();
  for (Rgba& texel : picture.image.values()) {
    texel = texel_value(stored, raster.sample);
    stored += texel_bytes(raster.sample);
  }
  return picture;
}

Picture to_picture(const StoredTexture& stored) {
  const Texture& texture = stored.texture;
  const TextureInfo& info = texture.info;
  Picture picture{.image = decode_level<Rgba>(texture, 0),
                  .alpha = declared_alpha(info.alpha),
                  .samples = type_of(sample_of(info.pixel))};
  if (info.flipped) {
    for (int y = 0; y < info.size.height / 2; ++y) {
      std::ranges::swap_ranges(picture.image.row(y), picture.image.row(info.size.height - 1 - y));
    }
  }
  if (picture.alpha == DeclaredAlpha::none) {
    for (Rgba& texel : picture.image.values()) texel[alpha_channel] = 1;  // 1.0 left 254 in BC7
  }
  return picture;
}

Texture to_texture(Raster raster) {
  if (raster.sample == Sample::single) {
    for (Bytes& level : raster.levels) {
      const std::size_t count = level.size() / texel_bytes(raster.sample);
      for (std::size_t texel = 0; texel < count; ++texel) {
        const Rgba value = texel_value(&level[texel * texel_bytes(raster.sample)], raster.sample);
        store(&level[texel * sizeof(Half4)], to_half(value));
      }
      level.resize(count * sizeof(Half4));
    }
  }
  const TextureInfo info{.size = raster.size,
                         .levels = static_cast<int>(raster.levels.size()),
                         .pixel = pixel_of(raster.sample),
                         .colour_space = raster.colour_space,
                         .alpha = raster.alpha == DeclaredAlpha::straight ? AlphaMode::straight
                                  : raster.alpha == DeclaredAlpha::premultiplied
                                      ? AlphaMode::premultiplied
                                      : AlphaMode::opaque};
  return {info, std::move(raster.levels)};
}

StoredPicture picture_from(const Input& input, const fs::path& name, int frame) {
  Decoded decoded = decode(input, name, Purpose::source, frame);
  if (frame < 0 || frame >= storage_of(decoded).frames)
    throw Error("there is no frame " + std::to_string(frame));
  if (auto* raster = std::get_if<Raster>(&decoded))
    raster->storage.colour_space = raster->colour_space;
  return {std::visit([](const auto& kind) { return to_picture(kind); }, decoded),
          storage_of(decoded)};
}

Texture texture_from(const Input& input, const fs::path& name) {
  Decoded decoded = decode(input, name, Purpose::texture);
  auto* const raster = std::get_if<Raster>(&decoded);
  Texture texture = raster != nullptr ? to_texture(std::move(*raster))
                                      : std::get<StoredTexture>(std::move(decoded)).texture;
  if (texture.info.record.empty()) texture.info.record = read_trailer(input);
  return texture;
}

}  // namespace

Bytes read_file(const fs::path& file, std::uint64_t max_size) {
  return with_input(file, max_size, [&](const Input& input) { return input.read_all(max_size); });
}

Picture read_picture(const fs::path& file) {
  return read_stored_picture(file).picture;
}

StoredPicture read_stored_picture(const fs::path& file, int frame) {
  return with_input(file, max_picture_file_size,
                    [&](const Input& input) { return picture_from(input, file, frame); });
}

int count_frames(const fs::path& file) {
  return with_input(file, max_picture_file_size, [&](const Input& input) {
    const std::string start = start_of(input);
    if (start.starts_with(png_signature)) return count_png_frames(input);
    if (start.starts_with(gif_signature)) return read_gif(input, Purpose::source).storage.frames;
    if (start.starts_with(sprite_signature))
      return static_cast<int>(list_sprite_frames(input).size());
    const bool may_have_pages =
        start.starts_with("II") || start.starts_with("MM") || start.starts_with("RIFF");
    return may_have_pages ? oiio_module().count_frames(input.read_all(max_picture_file_size)) : 1;
  });
}

std::vector<SpriteFrame> sprite_frames(const fs::path& file) {
  return with_input(file, max_picture_file_size, [](const Input& input) {
    if (!start_of(input).starts_with(sprite_signature))
      throw Error("not a sprite of Quake or Half-Life");
    return list_sprite_frames(input);
  });
}

bool has_sprite_extension(const fs::path& file) {
  return extension_of(file) == "spr" || extension_of(file) == "spr32";
}

Picture decode_picture(std::span<const std::byte> bytes, const fs::path& name) {
  return naming(name, [&] { return picture_from(Input(bytes), name, 0).picture; });
}

Texture read_texture(const fs::path& file) {
  return with_input(file, max_texture_file_size,
                    [&](const Input& input) { return texture_from(input, file); });
}

Texture decode_texture(std::span<const std::byte> bytes, const fs::path& name) {
  return naming(name, [&] { return texture_from(Input(bytes), name); });
}

bool has_picture_extension(const fs::path& file) {
  const std::string extension = extension_of(file);
  return format_named(extension) != nullptr ||
         std::ranges::count(module_extensions, extension) > 0 || has_sprite_extension(file);
}

}  // namespace sunbake
