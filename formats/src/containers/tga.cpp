// A file is a header, an ID, a palette and texels; version 2 adds an extension area and a footer.
#include "containers/tga.hpp"

#include <algorithm>

#include "containers/trailer.hpp"

namespace sunbake::formats {
namespace {

enum ImageType : std::uint8_t { mapped = 1, true_colour = 2, grey_image = 3 };
constexpr int run_length_flag = 8;
constexpr int longest_packet = 128;

#pragma pack(push, 1)
struct TgaHeader {
  std::uint8_t id_length;
  std::uint8_t has_palette;
  std::uint8_t image_type;
  std::uint16_t palette_first;
  std::uint16_t palette_length;
  std::uint8_t palette_bits;
  std::uint16_t x_origin, y_origin;
  std::uint16_t width, height;
  std::uint8_t texel_bits;
  std::uint8_t descriptor;

  int type() const { return image_type & ~run_length_flag; }
  bool run_length() const { return (image_type & run_length_flag) != 0; }
  int colour_bits() const { return type() == mapped ? palette_bits : texel_bits; }
};

struct Footer {
  std::uint32_t extension_offset;
  std::uint32_t developer_offset;
  std::array<char, 18> footer_signature;
};
#pragma pack(pop)

// Bits of TgaHeader::descriptor. The low four count alpha bits, and are too often wrong to be used.
constexpr int right_to_left = 0x10;
constexpr int top_to_bottom = 0x20;
constexpr int interleaved = 0xC0;

constexpr std::array<char, 18> footer_signature{"TRUEVISION-XFILE."};
constexpr std::uint16_t extension_size = 495;

/// The last byte of the extension area.
enum class AlphaType : std::uint8_t { unstated, ignore, retain, straight, premultiplied };

constexpr std::size_t bytes_for(int bits) {
  return (bits + 7) / 8;
}
constexpr bool is_colour_depth(int bits) {
  return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

AlphaType read_alpha_type(const Input& input) {
  if (input.size() < sizeof(TgaHeader) + sizeof(Footer)) return AlphaType::unstated;
  const auto footer = input.read_value<Footer>(input.size() - sizeof(Footer));
  const std::uint64_t offset = footer.extension_offset;
  const bool extended = footer.footer_signature == footer_signature &&
                        offset >= sizeof(TgaHeader) && input.holds(offset, extension_size) &&
                        input.read_value<std::uint16_t>(offset) >= extension_size;
  return extended ? input.read_value<AlphaType>(offset + extension_size - 1) : AlphaType::unstated;
}

DeclaredAlpha declared_alpha(const TgaHeader& header, AlphaType type) {
  const bool one_bit = header.type() != grey_image && header.colour_bits() == 16;
  if (header.colour_bits() != 16 && header.colour_bits() != 32) return DeclaredAlpha::none;
  if (type == AlphaType::premultiplied) return DeclaredAlpha::premultiplied;
  if (type == AlphaType::straight) return DeclaredAlpha::straight;
  const bool spare = one_bit || type == AlphaType::ignore || type == AlphaType::retain;
  return spare ? DeclaredAlpha::undefined : DeclaredAlpha::straight;
}

/// Blue, green, red and perhaps alpha, from the low bits up.
Rgba8 unpack_colour(const std::byte* stored, int bits) {
  if (bits > 16) {
    const auto byte = [&](int at) { return load<std::uint8_t>(stored + at); };
    return {byte(2), byte(1), byte(0), bits == 32 ? byte(3) : std::uint8_t{255}};
  }
  const unsigned word = load<std::uint16_t>(stored);
  const auto widen = [&](int shift) {
    const unsigned five = word >> shift & 31;
    return static_cast<std::uint8_t>(five << 3 | five >> 2);
  };
  const bool opaque = bits == 15 || word >> 15 != 0;
  return {widen(10), widen(5), widen(0), static_cast<std::uint8_t>(opaque ? 255 : 0)};
}

/// Turns stored texels into colours.
class TexelReader {
 public:
  /// Takes the palette from `cursor`: a file of any type may carry one.
  TexelReader(const TgaHeader& header, Cursor& cursor) : header_(header) {
    if (header.has_palette != 0) {
      palette_ = cursor.take(header.palette_length * bytes_for(header.palette_bits));
    }
  }

  Rgba8 read(Cursor& cursor) const {
    const std::byte* stored = cursor.take(bytes_for(header_.texel_bits)).data();
    if (header_.type() == true_colour) return unpack_colour(stored, header_.texel_bits);
    const auto low = load<std::uint8_t>(stored);
    const bool wide = header_.texel_bits == 16;
    if (header_.type() == mapped) return look_up(wide ? load<std::uint16_t>(stored) : low);
    return {low, low, low, wide ? load<std::uint8_t>(stored + 1) : std::uint8_t{255}};
  }

 private:
  Rgba8 look_up(int index) const {
    const int entry = index - header_.palette_first;
    if (entry < 0 || entry >= header_.palette_length) {
      throw Error("damaged TGA: colour " + std::to_string(index) + " is not in its palette");
    }
    return unpack_colour(&palette_[entry * bytes_for(header_.palette_bits)], header_.palette_bits);
  }

  TgaHeader header_;
  std::span<const std::byte> palette_;
};

/// The texels in the file's own order. Packets may cross rows.
Bytes read_texels(const TgaHeader& header, Cursor cursor, std::size_t count) {
  cursor.take(sizeof header + header.id_length);
  const TexelReader reader(header, cursor);
  const std::size_t stride = bytes_for(header.texel_bits);
  const std::size_t most = header.run_length() ? cursor.remaining() / (1 + stride) * longest_packet
                                               : cursor.remaining() / stride;
  if (count > most) throw cut_short();

  Bytes texels(count * sizeof(Rgba8));
  for (std::size_t done = 0; done < count;) {
    std::size_t end = count;
    std::optional<Rgba8> repeated;
    if (header.run_length()) {
      const auto packet = cursor.read<std::uint8_t>();
      end = std::min(count, done + packet % longest_packet + 1);
      if (packet >= longest_packet) repeated = reader.read(cursor);
    }
    for (; done < end; ++done) {
      store(&texels[done * sizeof(Rgba8)], repeated ? *repeated : reader.read(cursor));
    }
  }
  return texels;
}

void turn_upright(Bytes& texels, Size size, int descriptor) {
  const auto at = [&](int x, int y) {
    return texels.data() + (static_cast<std::size_t>(y) * size.width + x) * sizeof(Rgba8);
  };
  if ((descriptor & top_to_bottom) == 0) turn_over(texels, size.height);
  if ((descriptor & right_to_left) == 0) return;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width / 2; ++x) {
      std::swap_ranges(at(x, y), at(x + 1, y), at(size.width - 1 - x, y));
    }
  }
}

/// Spare bits that are the same everywhere are no channel at all.
void drop_uniform_alpha(Raster& raster) {
  Bytes& texels = raster.levels[0];
  for (std::size_t at = alpha_channel; at < texels.size(); at += 4) {
    if (texels[at] != texels[alpha_channel]) return;
  }
  for (std::size_t at = alpha_channel; at < texels.size(); at += 4) texels[at] = std::byte{255};
  raster.alpha = DeclaredAlpha::none;
}

WriteOptions options_like(const TgaHeader& header, DeclaredAlpha alpha) {
  const bool wide = header.colour_bits() == 32 || alpha != DeclaredAlpha::none;
  return {.order = header.type() == grey_image ? (wide ? TexelOrder::grey_alpha : TexelOrder::grey)
                                               : (wide ? TexelOrder::bgra : TexelOrder::bgr),
          .bottom_up = (header.descriptor & top_to_bottom) == 0,
          .run_length = header.run_length()};
}

TexelOrder texel_order(AlphaMode alpha, const WriteOptions& options) {
  return choose_order(
      options, alpha,
      {TexelOrder::bgr, TexelOrder::bgra, TexelOrder::grey, TexelOrder::grey_alpha});
}

Bytes make_header(Size size, TexelOrder order, const WriteOptions& options) {
  const int type = texel_bytes(order) < 3 ? grey_image : true_colour;
  const int origin = options.bottom_up.value_or(false) ? 0 : top_to_bottom;
  Bytes header;
  append_value(
      header,
      TgaHeader{.image_type =
                    static_cast<std::uint8_t>(type | (options.run_length ? run_length_flag : 0)),
                .width = static_cast<std::uint16_t>(size.width),
                .height = static_cast<std::uint16_t>(size.height),
                .texel_bits = static_cast<std::uint8_t>(8 * texel_bytes(order)),
                .descriptor = static_cast<std::uint8_t>(origin | (has_alpha(order) ? 8 : 0))});
  return header;
}

/// What follows the texels: an extension area if there is alpha to declare, the record, and
/// the footer.
Bytes make_ending(std::size_t texels_end, const TextureInfo& info) {
  const AlphaMode alpha = info.alpha;
  Bytes ending;
  Footer footer{.footer_signature = footer_signature};
  if (alpha != AlphaMode::opaque) {
    footer.extension_offset = static_cast<std::uint32_t>(texels_end);
    append_value(ending, extension_size);
    ending.resize(extension_size - 1);
    append_value(
        ending, alpha == AlphaMode::premultiplied ? AlphaType::premultiplied : AlphaType::straight);
  }
  append(ending, make_trailer(info.record));
  append_value(ending, footer);
  return ending;
}

/// Packs the run that `texels` start with, or else all before the next run. Gives how many it took.
std::size_t append_packet(Bytes& file, std::span<const Rgba8> texels, TexelOrder order) {
  const bool run = texels.size() > 1 && texels[0] == texels[1];
  const auto end = run ? std::ranges::find_if(texels, [&](Rgba8 next) { return next != texels[0]; })
                       : std::ranges::adjacent_find(texels);
  const auto count = static_cast<std::size_t>(end - texels.begin());
  append_value(file, static_cast<std::uint8_t>(count - 1 + (run ? longest_packet : 0)));
  append_reordered(file, std::as_bytes(texels.first(run ? 1 : count)), order);
  return count;
}

}  // namespace

std::optional<std::string> tga_header_fault(const Input& input) {
  if (input.size() < sizeof(TgaHeader)) return cut_short().what();
  const auto header = input.read_value<TgaHeader>(0);
  const auto unknown = [](const char* field, int value) {
    return "not a valid TGA: its " + std::string(field) + " is " + std::to_string(value);
  };
  if (header.type() < mapped || header.type() > grey_image) {
    return unknown("image type", header.image_type);
  }
  if (header.has_palette > 1 || (header.type() == mapped && header.has_palette == 0)) {
    return unknown("palette type", header.has_palette);
  }
  if (header.type() == mapped && !is_colour_depth(header.palette_bits)) {
    return unknown("palette's depth", header.palette_bits);
  }
  const bool depth_fits = header.type() == true_colour
                              ? is_colour_depth(header.texel_bits)
                              : header.texel_bits == 8 || header.texel_bits == 16;
  if (!depth_fits) return unknown("depth", header.texel_bits);
  return std::nullopt;
}

std::optional<Raster> read_tga(const Input& input, Purpose purpose) {
  if (tga_header_fault(input)) return std::nullopt;
  const auto header = input.read_value<TgaHeader>(0);
  if ((header.descriptor & interleaved) != 0) {
    throw Error("a TGA with interleaved rows is not supported");
  }
  Raster raster{.size = checked_size(header.width, header.height, purpose),
                .alpha = declared_alpha(header, read_alpha_type(input))};
  const Bytes bytes = input.read_all(max_file_size(purpose));
  raster.levels.push_back(read_texels(header, Cursor(bytes), raster.size.area()));
  turn_upright(raster.levels[0], raster.size, header.descriptor);
  if (raster.alpha == DeclaredAlpha::undefined) drop_uniform_alpha(raster);
  raster.storage.options = options_like(header, raster.alpha);
  return raster;
}

std::optional<Layout> tga_layout(const TextureInfo& info, const WriteOptions& options) {
  if (options.run_length || options.bottom_up.value_or(false)) return std::nullopt;
  Layout layout{.level_offsets = {sizeof(TgaHeader)}, .order = texel_order(info.alpha, options)};
  layout.header = make_header(info.size, layout.order, options);
  const std::size_t texels_end =
      sizeof(TgaHeader) + reordered_size(info.size.area() * 4, layout.order);
  layout.footer = make_ending(texels_end, info);
  layout.file_size = texels_end + layout.footer.size();
  return layout;
}

Bytes encode_tga(const Texture& texture, const WriteOptions& options) {
  const TextureInfo& info = texture.info;
  const TexelOrder order = texel_order(info.alpha, options);
  Bytes file = make_header(info.size, order, options);
  for (int row = 0; row < info.size.height; ++row) {
    const auto stored =
        row_of(texture.levels[0], info.size, row, options.bottom_up.value_or(false));
    if (!options.run_length) {
      append_reordered(file, stored, order);
      continue;
    }
    for (std::span rest(reinterpret_cast<const Rgba8*>(stored.data()), info.size.width);
         !rest.empty();) {
      const auto window = rest.first(std::min<std::size_t>(rest.size(), longest_packet));
      rest = rest.subspan(append_packet(file, window, order));
    }
  }
  append(file, make_ending(file.size(), info));
  return file;
}

}  // namespace sunbake::formats
