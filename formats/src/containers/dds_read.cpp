#include <functional>
#include <utility>

#include "containers/dds_header.hpp"
#include "containers/levels.hpp"
#include "pixels/decoders.hpp"
#include "pixels/packing.hpp"
#include "pixels/palette.hpp"
#include "pixels/s3tc/s3tc.hpp"

namespace sunbake::formats {
namespace {

using namespace dds;

constexpr std::uint32_t dxgi_bc4 = 80;
constexpr std::uint32_t dxgi_bc5 = 83;
constexpr std::uint32_t d3d_rgba16 = 36;
constexpr std::uint32_t d3d_rgba16f = 113;

Error not_flat() {
  return Error{"this DDS holds a cube map, a volume or an array, not one picture"};
}

/// How to make a raster of texels that are none of the PixelFormats.
struct Conversion {
  std::function<std::size_t(Size)> stored_bytes;
  std::function<Bytes(const Bytes& stored, Size)> to_rgba;
  Sample sample = Sample::uint8;
  bool has_alpha = false;
  Storage storage;
};

Conversion conversion_of(const Packing& packing, ColourSpace colour_space = ColourSpace::stored) {
  return {[=](Size size) { return size.area() * packing.bytes; },
          [=](const Bytes& stored, Size) {
            Bytes rgba;
            unpack(stored, packing, rgba);
            return rgba;
          },
          packing.sample(),
          packing.has_alpha(),
          {.pixel = packing.pixel(),
           .colour_space = colour_space,
           .options = {.order = packing.order()}}};
}

template <typename Stored, auto Decode>
Conversion conversion_of_blocks(TexelOrder order) {
  return {.stored_bytes =
              [](Size size) {
                return Size{(size.width + 3) / 4, (size.height + 3) / 4}.area() * sizeof(Stored);
              },
          .to_rgba =
              [](const Bytes& stored, Size size) {
                Bytes rgba(size.area() * sizeof(Rgba8));
                block_decoders<Stored, Decode>().to_bytes(
                    {.size = size, .bytes = stored},
                    {reinterpret_cast<Rgba8*>(rgba.data()), size.area()});
                return rgba;
              },
          .storage = {.options = {.order = order}}};
}

Conversion conversion_of(const Palette& palette) {
  return {.stored_bytes = [](Size size) { return size.area(); },
          .to_rgba =
              [=](const Bytes& stored, Size) {
                Bytes rgba;
                for (const std::byte number : stored)
                  append_value(rgba, palette.colours[std::to_integer<int>(number)]);
                return rgba;
              },
          .has_alpha = true};
}

std::optional<Conversion> conversion_of_dxgi(std::uint32_t format) {
  if (format == dxgi_bc4)
    return conversion_of_blocks<s3tc::Half, s3tc::decode_bc4>(TexelOrder::grey);
  if (format == dxgi_bc5)
    return conversion_of_blocks<s3tc::Pair, s3tc::decode_bc5>(TexelOrder::bgrx);
  const auto* const known = find_packing(&NumberedPacking::dxgi, format);
  if (known == nullptr) return std::nullopt;
  return conversion_of(known->packing, known->colour_space);
}

/// A typeless format is read as its plain twin, as Direct3D's own tools do.
std::uint32_t with_type(std::uint32_t dxgi) {
  constexpr auto twins = std::to_array<std::pair<std::uint32_t, std::uint32_t>>({{1, 2},
                                                                                 {9, 10},
                                                                                 {15, 16},
                                                                                 {23, 24},
                                                                                 {27, 28},
                                                                                 {33, 34},
                                                                                 {39, 41},
                                                                                 {48, 49},
                                                                                 {53, 56},
                                                                                 {60, 61},
                                                                                 {70, 71},
                                                                                 {73, 74},
                                                                                 {76, 77},
                                                                                 {79, 80},
                                                                                 {82, 83},
                                                                                 {90, 87},
                                                                                 {92, 88},
                                                                                 {97, 98}});
  for (const auto& [typeless, typed] : twins) {
    if (typeless == dxgi) return typed;
  }
  return dxgi;
}

/// Writers disagree on the flags of grey, so one colour mask alone is what tells it.
std::optional<Packing> packing_of(const PixelHeader& pixel) {
  if ((pixel.flags & (has_masks | is_grey | is_alpha_alone)) == 0) return std::nullopt;
  if (pixel.bits == 0 || pixel.bits % 8 != 0 || pixel.bits > 32) {
    throw Error("damaged DDS: its texels have " + std::to_string(pixel.bits) + " bits");
  }
  Packing packing{.bytes = static_cast<int>(pixel.bits / 8)};
  auto& masks = packing.masks;
  if ((pixel.flags & (has_masks | is_grey)) != 0)
    std::copy_n(pixel.masks.begin(), 3, masks.begin());
  if ((pixel.flags & (has_alpha_mask | is_alpha_alone)) != 0)
    masks[alpha_channel] = pixel.masks[alpha_channel];
  // Pillow gives grey and alpha the masks of wider texels.
  if ((pixel.flags & is_grey) != 0 && std::ranges::max(masks) >> pixel.bits != 0) {
    masks = {0xFF, 0, 0, pixel.bits == 16 ? 0xFF00U : 0};
  }
  if ((masks[1] | masks[2]) == 0) masks[1] = masks[2] = masks[0];
  if (std::ranges::max(masks) == 0) throw Error("damaged DDS: its masks are empty");
  return packing;
}

Dx10Header read_dx10_header(const Input& input) {
  auto header = input.read_value<Dx10Header>(header_end);
  header.format = with_type(header.format);
  if (header.dimension != two_dimensions || header.array_size > 1 ||
      (header.flags & dx10_cube) != 0)
    throw not_flat();
  return header;
}

AlphaMode alpha_mode(const Header& header, Dx10Alpha declared) {
  if (is_premultiplied(header.pixel.four_cc)) return AlphaMode::premultiplied;
  for (const auto& [mode, stored] : alpha_codes) {
    if (stored == (header.note.mark == note_mark ? header.note.alpha : declared)) return mode;
  }
  return AlphaMode::straight;
}

using LevelBytes = std::function<std::size_t(Size)>;

/// Every level that the header counts must be there. But writers leave anything in a count that
/// they do not flag, so that one is believed only if the file bears it out.
int count_levels(const Input& input, const Header& header, std::uint64_t offset, Size size,
                 const LevelBytes& stored_bytes) {
  const auto holds = [&](int levels) {
    std::uint64_t length = 0;
    for (int level = 0; level < levels; ++level) length += stored_bytes(level_size(size, level));
    return input.holds(offset, length);
  };
  const bool is_believed =
      (header.flags & has_level_count) != 0 ||
      (std::cmp_less_equal(header.levels, full_level_count(size)) && holds(header.levels));
  const int levels = is_believed ? checked_level_count(header.levels, size) : 1;
  if (!holds(levels)) throw cut_short();
  return levels;
}

}  // namespace

std::uint32_t dds::dxgi_of(const FourCc& four_cc) {
  std::string_view name(four_cc.data(), four_cc.size());
  if (name == "DXT2") name = "DXT3";
  if (name == "DXT4") name = "DXT5";
  for (const PixelFormat pixel : all_pixel_formats()) {
    if (codec_of(pixel).four_cc == name) return codec_of(pixel).plain.dxgi;
  }
  if (name == "ATI1" || name == "BC4U") return dxgi_bc4;
  if (name == "ATI2" || name == "BC5U") return dxgi_bc5;
  const auto number = std::bit_cast<std::uint32_t>(four_cc);
  if (number == d3d_rgba16) return codec_of(PixelFormat::rgba16).plain.dxgi;
  if (number == d3d_rgba16f) return codec_of(PixelFormat::rgba16f).plain.dxgi;
  const auto* const known = find_packing(&NumberedPacking::direct3d, number);
  return known != nullptr ? known->dxgi : 0;
}

std::string dds_pixel_name(const Input& input) {
  const PixelHeader pixel = input.read_value<Header>(dds_signature.size()).pixel;
  if ((pixel.flags & has_four_cc) == 0) {
    if ((pixel.flags & is_signed_bump) == 0) return "YUV";
    return pixel.masks == std::array<std::uint32_t, 4>{0xFF, 0xFF00} ? "V8U8"
                                                                     : "signed bump values";
  }
  if (pixel.four_cc == dx10_four_cc)
    return "DXGI format " + std::to_string(input.read_value<Dx10Header>(header_end).format);
  if (pixel.four_cc[1] != 0) return {pixel.four_cc.begin(), pixel.four_cc.end()};
  return "Direct3D format " + std::to_string(std::bit_cast<std::uint32_t>(pixel.four_cc));
}

std::optional<Decoded> read_dds(const Input& input, Purpose purpose) {
  const auto header = input.read_value<Header>(dds_signature.size());
  if (header.size != sizeof header) throw Error("damaged DDS: its header has the wrong size");
  if ((header.caps2 & caps2_cube_or_volume) != 0) throw not_flat();
  TextureInfo info{.size = checked_size(header.width, header.height, purpose)};

  const bool named = (header.pixel.flags & has_four_cc) != 0;
  const bool dx10 = named && header.pixel.four_cc == dx10_four_cc;
  const Dx10Header second =
      dx10 ? read_dx10_header(input) : Dx10Header{.format = dxgi_of(header.pixel.four_cc)};
  std::uint64_t offset = header_end + (dx10 ? sizeof second : 0);
  info.alpha = alpha_mode(header, second.alpha);

  const auto read_levels = [&](const LevelBytes& stored_bytes, Storage& storage) {
    const int count = count_levels(input, header, offset, info.size, stored_bytes);
    storage.has_mips = count > 1;
    if (named) storage.options.four_cc.assign(header.pixel.four_cc.data(), sizeof(FourCc));
    std::vector<Bytes> levels;
    for (int level = 0; level < (purpose == Purpose::source ? 1 : count); ++level) {
      levels.push_back(input.read(offset, stored_bytes(level_size(info.size, level))));
      offset += levels.back().size();
    }
    return levels;
  };

  if (named && describe_gpu_format(&GpuFormat::dxgi, second.format, info)) {
    if (header.note.mark == note_mark && header.note.holds_linear_light != 0)
      info.colour_space = ColourSpace::srgb;
    Storage storage{.pixel = info.pixel, .colour_space = info.colour_space};
    auto levels = read_levels([&](Size size) { return byte_count(size, info.pixel); }, storage);
    info.levels = static_cast<int>(levels.size());
    return StoredTexture{{info, std::move(levels)}, storage};
  }

  std::optional<Conversion> conversion;
  if (named) {
    conversion = conversion_of_dxgi(second.format);
  } else if ((header.pixel.flags & has_palette) != 0 && header.pixel.bits == 8) {
    Palette palette;
    palette.colours = input.read_value<decltype(palette.colours)>(offset);
    offset += sizeof palette.colours;
    conversion = conversion_of(palette);
  } else if (const auto packing = packing_of(header.pixel)) {
    conversion = conversion_of(*packing);
  }
  if (!conversion) return std::nullopt;

  Raster raster{.size = info.size,
                .sample = conversion->sample,
                .alpha = conversion->has_alpha ? declared_alpha(info.alpha) : DeclaredAlpha::none,
                .colour_space = conversion->storage.colour_space,
                .storage = conversion->storage};
  raster.levels = read_levels(conversion->stored_bytes, raster.storage);
  int level = 0;
  for (Bytes& texels : raster.levels)
    texels = conversion->to_rgba(texels, level_size(info.size, level++));
  return raster;
}

}  // namespace sunbake::formats
