// A file is a header, an index of levels, a descriptor, keys, then the levels, smallest first.
#include "containers/ktx2.hpp"

#include <zstd.h>

#include <memory>

#include "containers/ktx2_metadata.hpp"
#include "containers/ktx2_swizzle.hpp"
#include "containers/levels.hpp"
#include "pixels/codecs.hpp"
#include "pixels/packing.hpp"

namespace sunbake::formats {
namespace {

enum class Supercompression : std::uint32_t { none = 0, zstd = 2 };

struct Ktx2Header {
  std::array<char, ktx2_signature.size()> signature{};
  std::uint32_t format = 0;
  std::uint32_t type_size = 1;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::uint32_t depth = 0;
  std::uint32_t layers = 0;
  std::uint32_t faces = 1;
  std::uint32_t levels = 0;
  Supercompression compression = Supercompression::none;
  std::uint32_t descriptor_offset = 0;
  std::uint32_t descriptor_length = 0;
  std::uint32_t keys_offset = 0;
  std::uint32_t keys_length = 0;
  std::array<std::uint64_t, 2> global_data{};
};
static_assert(sizeof(Ktx2Header) == 80);

struct LevelEntry {
  std::uint64_t offset = 0;
  std::uint64_t stored_length = 0;
  std::uint64_t raw_length = 0;
};

/// And its sRGB twin; those with holes follow.
constexpr std::uint32_t vulkan_opaque_bc1 = 131;

/// The level that a file's own does not record.
constexpr int usual_zstd_level = 3;

/// zstd's best: a block of 128 KiB in four bytes.
constexpr std::uint64_t max_zstd_ratio = 32768;

/// The bytes that a reader of the other endianness would swap as one.
std::uint32_t type_size(const Codec& codec) {
  return codec.traits.block_side > 1 ? 1 : codec.khronos_samples[0].bits / 8;
}

std::string supported_formats() {
  std::string names;
  for (const PixelFormat pixel : all_pixel_formats()) {
    names.append(names.empty() ? "" : ", ").append(traits_of(pixel).name);
  }
  return names;
}

/// `stored_lengths` holds each level's size in the file, level 0 first.
Layout lay_out(const TextureInfo& info, Supercompression compression,
               std::span<const std::size_t> stored_lengths) {
  const Bytes descriptor = make_ktx2_descriptor(info);
  const Bytes keys = make_ktx2_keys(info);
  const std::size_t index_end = sizeof(Ktx2Header) + info.levels * sizeof(LevelEntry);
  Ktx2Header header{.format = gpu_format(info).vulkan,
                    .type_size = type_size(codec_of(info.pixel)),
                    .width = static_cast<std::uint32_t>(info.size.width),
                    .height = static_cast<std::uint32_t>(info.size.height),
                    .levels = static_cast<std::uint32_t>(info.levels),
                    .compression = compression,
                    .descriptor_offset = static_cast<std::uint32_t>(index_end),
                    .descriptor_length = static_cast<std::uint32_t>(descriptor.size()),
                    .keys_offset = static_cast<std::uint32_t>(index_end + descriptor.size()),
                    .keys_length = static_cast<std::uint32_t>(keys.size())};
  ktx2_signature.copy(header.signature.data(), header.signature.size());

  Layout layout{.level_offsets = std::vector<std::uint64_t>(info.levels),
                .file_size = header.keys_offset + keys.size()};
  const std::size_t alignment =
      compression == Supercompression::none ? byte_count({1, 1}, info.pixel) : 1;
  for (int level = info.levels - 1; level >= 0; --level) {
    layout.level_offsets[level] = round_up(layout.file_size, alignment);
    layout.file_size = layout.level_offsets[level] + stored_lengths[level];
  }

  append_value(layout.header, header);
  for (int level = 0; level < info.levels; ++level) {
    append_value(layout.header, LevelEntry{layout.level_offsets[level], stored_lengths[level],
                                           level_bytes(info, level)});
  }
  append(layout.header, descriptor);
  append(layout.header, keys);
  return layout;
}

Bytes compress(std::span<const std::byte> raw, int zstd_level) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, zstd_level);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  // Left uninitialised, so that pages which the frame does not reach are never touched.
  const std::size_t room = ZSTD_compressBound(raw.size());
  const auto frame = std::make_unique_for_overwrite<std::byte[]>(room);
  const std::size_t length =
      ZSTD_compress2(context.get(), frame.get(), room, raw.data(), raw.size());
  if (ZSTD_isError(length) != 0) {
    throw Error(std::string("cannot compress: ") + ZSTD_getErrorName(length));
  }
  return {frame.get(), frame.get() + length};
}

Bytes decompress(std::span<const std::byte> frame, std::size_t raw_length) {
  Bytes raw(raw_length);
  if (ZSTD_decompress(raw.data(), raw.size(), frame.data(), frame.size()) != raw_length) {
    throw Error("damaged KTX2: a level does not decompress");
  }
  return raw;
}

/// What the header and the keys say.
struct Description {
  TextureInfo info;
  const NumberedPacking* packed = nullptr;  ///< If the texels are not in `info.pixel`.
  std::string swizzle;

  std::size_t stored_bytes(int level) const {
    return packed != nullptr ? level_size(info.size, level).area() * packed->packing.bytes
                             : level_bytes(info, level);
  }
};

Description describe(const Input& input, const Ktx2Header& header, Purpose purpose) {
  if (header.depth != 0 || header.layers > 1 || header.faces != 1) {
    throw Error("this KTX2 holds a cube map, a volume or an array, not one picture");
  }
  Description described{.packed = find_packing(&NumberedPacking::vulkan, header.format)};
  TextureInfo& info = described.info;
  const bool opaque_bc1 =
      header.format == vulkan_opaque_bc1 || header.format == vulkan_opaque_bc1 + 1;
  if (described.packed != nullptr) {
    info.pixel = described.packed->packing.pixel();
    info.colour_space = described.packed->colour_space;
  } else if (!describe_gpu_format(&GpuFormat::vulkan, header.format + (opaque_bc1 ? 2 : 0), info)) {
    throw Error("a KTX2 of vkFormat " + std::to_string(header.format) + " is not supported, only " +
                supported_formats() + " and plain channels");
  }
  if (header.compression != Supercompression::none &&
      header.compression != Supercompression::zstd) {
    throw Error("a KTX2 compressed with anything but zstd is not supported");
  }
  info.size = checked_size(header.width, header.height, purpose);
  info.levels = checked_level_count(header.levels, info.size);
  described.swizzle =
      read_ktx2_metadata(input.read(header.descriptor_offset, header.descriptor_length),
                         input.read(header.keys_offset, header.keys_length), info);
  if (opaque_bc1) info.alpha = AlphaMode::opaque;
  return described;
}

std::vector<LevelEntry> read_index(const Input& input, const Description& described,
                                   Supercompression compression) {
  std::vector<LevelEntry> index;
  for (int level = 0; level < described.info.levels; ++level) {
    const auto entry =
        input.read_value<LevelEntry>(sizeof(Ktx2Header) + level * sizeof(LevelEntry));
    if (!input.holds(entry.offset, entry.stored_length)) throw cut_short();
    const bool can_hold = compression == Supercompression::none
                              ? entry.stored_length == entry.raw_length
                              : entry.stored_length >= entry.raw_length / max_zstd_ratio;
    if (entry.raw_length != described.stored_bytes(level) || !can_hold) {
      throw Error("damaged KTX2: level " + std::to_string(level) + " has the wrong length");
    }
    index.push_back(entry);
  }
  return index;
}

/// For levels that are packed or swizzled.
Raster to_raster(const Description& described, StoredTexture stored) {
  const TextureInfo& info = stored.texture.info;
  const Packing* const packing = described.packed != nullptr ? &described.packed->packing : nullptr;
  Raster raster{.size = info.size,
                .sample = packing != nullptr ? packing->sample() : sample_of(info.pixel),
                .alpha = packing != nullptr && !packing->has_alpha() ? DeclaredAlpha::none
                                                                     : declared_alpha(info.alpha),
                .colour_space = info.colour_space,
                .storage = stored.storage};
  for (int level = 0; level < info.levels; ++level) {
    Bytes& rgba = raster.levels.emplace_back();
    if (packing != nullptr) {
      unpack(stored.texture.levels[level], *packing, rgba);
    } else if (raster.sample != Sample::uint8) {
      rgba = std::move(stored.texture.levels[level]);
    } else {
      append(rgba, std::as_bytes(decode_level<Rgba8>(stored.texture, level).values()));
    }
    if (info.flipped) turn_over(rgba, level_size(info.size, level).height);
  }
  if (!described.swizzle.empty()) apply_swizzle(described.swizzle, raster);
  return raster;
}

}  // namespace

Decoded read_ktx2(const Input& input, Purpose purpose) {
  const auto header = input.read_value<Ktx2Header>(0);
  const Description described = describe(input, header, purpose);
  const std::vector<LevelEntry> index = read_index(input, described, header.compression);
  const bool compressed = header.compression == Supercompression::zstd;
  StoredTexture stored{.texture = {.info = described.info},
                       .storage = {.pixel = described.info.pixel,
                                   .colour_space = described.info.colour_space,
                                   .has_mips = described.info.levels > 1,
                                   .options = {.zstd_level = compressed ? usual_zstd_level : 0},
                                   .flipped = described.info.flipped}};
  Texture& texture = stored.texture;
  if (purpose == Purpose::source) texture.info.levels = 1;
  for (const LevelEntry& entry : std::span(index).first(texture.info.levels)) {
    Bytes bytes = input.read(entry.offset, entry.stored_length);
    texture.levels.push_back(compressed ? decompress(bytes, entry.raw_length) : std::move(bytes));
  }
  if (described.packed == nullptr && described.swizzle.empty()) return stored;
  return to_raster(described, std::move(stored));
}

Origin read_ktx2_origin(const Input& input) {
  const auto header = input.read_value<Ktx2Header>(0);
  return origin_in_keys(input.read(header.keys_offset, header.keys_length));
}

std::optional<Layout> ktx2_layout(const TextureInfo& info, const WriteOptions& options) {
  if (options.zstd_level > 0) return std::nullopt;
  std::vector<std::size_t> lengths(info.levels);
  for (int level = 0; level < info.levels; ++level) lengths[level] = level_bytes(info, level);
  return lay_out(info, Supercompression::none, lengths);
}

Bytes encode_zstd_ktx2(const Texture& texture, const WriteOptions& options) {
  std::vector<Bytes> frames;
  std::vector<std::size_t> lengths;
  for (const Bytes& level : texture.levels) {
    lengths.push_back(frames.emplace_back(compress(level, options.zstd_level)).size());
  }
  Layout layout = lay_out(texture.info, Supercompression::zstd, lengths);
  Bytes file = std::move(layout.header);
  file.reserve(layout.file_size);
  for (; !frames.empty(); frames.pop_back()) append(file, frames.back());
  return file;
}

}  // namespace sunbake::formats
