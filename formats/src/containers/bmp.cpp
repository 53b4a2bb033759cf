// A file is two headers, perhaps masks and a palette, then rows that are padded to four bytes.
#include "containers/bmp.hpp"

#include "containers/layout.hpp"
#include "containers/trailer.hpp"
#include "pixels/packing.hpp"
#include "pixels/palette.hpp"

namespace sunbake::formats {
namespace {

enum class BmpCompression : std::uint32_t {
  none,
  runs_of_8,
  runs_of_4,
  masks,
  masks_with_alpha = 6
};

#pragma pack(push, 1)
struct FileHeader {
  std::array<char, 2> signature{'B', 'M'};
  std::uint32_t file_size = 0;
  std::uint32_t reserved = 0;
  std::uint32_t rows_offset = 0;
};
#pragma pack(pop)

struct BmpHeader {
  std::uint32_t size = sizeof(BmpHeader);
  std::int32_t width = 0;
  std::int32_t height = 0;  ///< Below 0 if the top row is first.
  std::uint16_t planes = 1;
  std::uint16_t bits = 0;
  BmpCompression compression = BmpCompression::none;
  std::uint32_t rows_size = 0;
  std::array<std::int32_t, 2> texels_per_metre{2835, 2835};
  std::uint32_t colours = 0;
  std::uint32_t important_colours = 0;
};

/// OS/2's first header, after its size.
struct CoreHeader {
  std::uint16_t width, height, planes, bits;
};

/// What version 4 adds to BmpHeader.
struct ColourHeader {
  std::array<std::uint32_t, 4> masks{0xFF0000, 0xFF00, 0xFF, 0xFF000000};
  std::array<char, 4> colour_space{' ', 'n', 'i', 'W'};  // the system's own
  std::array<std::uint32_t, 12> calibration{};
};

constexpr std::uint32_t core_size = 12;
constexpr std::uint32_t least_os2_size = 16;  ///< Its second header may leave out the rest, as 0.
constexpr std::uint32_t size_with_alpha_mask = 56;
constexpr std::uint64_t masks_offset = sizeof(FileHeader) + sizeof(BmpHeader);

enum Escape : std::uint8_t { end_of_row, end_of_picture, skip };

BmpHeader read_header(const Input& input) {
  const auto size = input.read_value<std::uint32_t>(sizeof(FileHeader));
  if (size >= least_os2_size) {
    Bytes fields = input.read(sizeof(FileHeader), std::min<std::size_t>(size, sizeof(BmpHeader)));
    fields.resize(sizeof(BmpHeader));
    return load<BmpHeader>(fields.data());
  }
  if (size != core_size) throw Error("damaged BMP: its header has the wrong size");
  const auto core = input.read_value<CoreHeader>(sizeof(FileHeader) + sizeof size);
  return {.size = size, .width = core.width, .height = core.height, .bits = core.bits};
}

bool has_runs(const BmpHeader& header) {
  return header.compression == BmpCompression::runs_of_8 ||
         header.compression == BmpCompression::runs_of_4;
}

bool declares_masks(const BmpHeader& header) {
  return header.compression == BmpCompression::masks ||
         header.compression == BmpCompression::masks_with_alpha;
}

void require_known_kind(const BmpHeader& header) {
  const int bits = header.bits;
  const bool fields = bits == 16 || bits == 24 || bits == 32;
  const bool known = header.compression == BmpCompression::none
                         ? fields || (bits <= 8 && std::has_single_bit(header.bits))
                     : has_runs(header)
                         ? bits == (header.compression == BmpCompression::runs_of_8 ? 8 : 4)
                         : declares_masks(header) && fields;
  if (known) return;
  throw Error("a BMP of " + std::to_string(bits) + " bits and compression " +
              std::to_string(static_cast<std::uint32_t>(header.compression)) + " is not supported");
}

Packing read_packing(const Input& input, const BmpHeader& header) {
  Packing packing{.bytes = header.bits / 8};
  if (declares_masks(header)) {
    const bool alpha = header.size >= size_with_alpha_mask ||
                       header.compression == BmpCompression::masks_with_alpha;
    for (int channel = 0; channel < (alpha ? 4 : 3); ++channel) {
      packing.masks[channel] = input.read_value<std::uint32_t>(masks_offset + 4 * channel);
    }
  } else if (header.bits == 16) {
    packing.masks = {0x7C00, 0x3E0, 0x1F};
  } else {  // the fourth byte is spare on paper, and alpha in many games
    packing.masks = {0xFF0000, 0xFF00, 0xFF, header.bits == 32 ? 0xFF000000 : 0};
  }
  return packing;
}

Palette read_bmp_palette(const Input& input, const BmpHeader& header, std::uint64_t rows_offset) {
  const std::uint64_t start = sizeof(FileHeader) + header.size;
  const std::uint64_t stride = header.size == core_size ? 3 : 4;
  if (rows_offset < start + stride) throw Error("damaged BMP: it has no palette");
  const std::uint64_t count =
      std::min<std::uint64_t>((rows_offset - start) / stride, 1 << header.bits);
  const Bytes stored = input.read(start, count * stride);
  Palette palette;
  for (std::size_t entry = 0; entry < count; ++entry) {
    const auto [blue, green, red] = load<std::array<std::uint8_t, 3>>(&stored[entry * stride]);
    palette.colours[entry] = {red, green, blue, 255};
  }
  return palette;
}

/// A byte for each texel, in the file's order. Those that the runs pass over are colour 0.
Bytes expand_bmp_runs(Cursor cursor, Size size, int bits) {
  Bytes numbers(size.area());
  std::int64_t x = 0;
  std::int64_t y = 0;
  // A run repeats its one byte; a literal has a field for each texel.
  const auto draw = [&](std::span<const std::byte> fields, int count) {
    const int period = static_cast<int>(fields.size()) * 8 / bits;
    for (int at = 0; at < count && x < size.width; ++at, ++x) {
      numbers[y * size.width + x] = static_cast<std::byte>(field_of(fields, at % period, bits));
    }
  };
  while (y < size.height) {
    if (const auto count = cursor.read<std::uint8_t>(); count > 0) {
      draw(cursor.take(1), count);
    } else if (const auto escape = cursor.read<std::uint8_t>(); escape == end_of_picture) {
      break;
    } else if (escape == end_of_row) {
      x = 0;
      ++y;
    } else if (escape == skip) {
      x += cursor.read<std::uint8_t>();
      y += cursor.read<std::uint8_t>();
    } else {
      draw(cursor.take(round_up(escape * bits, 16) / 8), escape);
    }
  }
  return numbers;
}

Bytes look_up(std::span<const std::byte> rows, std::size_t stride, Size size, int bits,
              const Palette& palette) {
  Bytes rgba(size.area() * sizeof(Rgba8));
  std::byte* out = rgba.data();
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x, out += sizeof(Rgba8)) {
      store(out, palette.colours[field_of(rows.subspan(y * stride), x, bits)]);
    }
  }
  return rgba;
}

std::size_t row_stride(int width, std::size_t bits) {
  return round_up(width * bits, 32) / 8;
}

}  // namespace

Raster read_bmp(const Input& input, Purpose purpose) {
  const std::uint64_t rows_offset = input.read_value<FileHeader>(0).rows_offset;
  const BmpHeader header = read_header(input);
  require_known_kind(header);
  Raster raster{.size = checked_size(header.width, std::abs(std::int64_t{header.height}), purpose)};
  const Size size = raster.size;
  const std::size_t stride = row_stride(size.width, header.bits);
  require_at_most(input.size(), max_file_size(purpose));
  if (rows_offset > input.size()) throw cut_short();
  const Bytes rows =
      input.read(rows_offset, has_runs(header) ? input.size() - rows_offset : stride * size.height);

  Bytes& rgba = raster.levels.emplace_back();
  if (header.bits > 8) {
    const Packing packing = read_packing(input, header);
    raster.sample = packing.sample();
    raster.alpha = packing.has_alpha() ? DeclaredAlpha::straight : DeclaredAlpha::none;
    for (int y = 0; y < size.height; ++y) {
      unpack(std::span(rows).subspan(y * stride, size.width * packing.bytes), packing, rgba);
    }
  } else if (const Palette palette = read_bmp_palette(input, header, rows_offset);
             has_runs(header)) {
    rgba = look_up(expand_bmp_runs(Cursor(rows), size, header.bits), size.width, size, 8, palette);
  } else {
    rgba = look_up(rows, stride, size, header.bits, palette);
  }
  if (header.height > 0) turn_over(rgba, size.height);
  raster.storage.options = {.order = header.bits == 32 ? TexelOrder::bgra : TexelOrder::bgr,
                            .bottom_up = header.height > 0,
                            .short_header = header.bits == 32 && !declares_masks(header)};
  return raster;
}

Bytes encode_bmp(const Texture& texture, const WriteOptions& options) {
  const Size size = texture.info.size;
  const TexelOrder order =
      choose_order(options, texture.info.alpha, {TexelOrder::bgr, TexelOrder::bgra});
  const bool declares_alpha = has_alpha(order) && !options.short_header;
  const bool bottom_up = options.bottom_up.value_or(true);
  const auto bits = static_cast<std::uint16_t>(8 * texel_bytes(order));
  const std::size_t stride = row_stride(size.width, bits);
  const BmpHeader header{
      .size = static_cast<std::uint32_t>(sizeof(BmpHeader) +
                                         (declares_alpha ? sizeof(ColourHeader) : 0)),
      .width = size.width,
      .height = bottom_up ? size.height : -size.height,
      .bits = bits,
      .compression = declares_alpha ? BmpCompression::masks : BmpCompression::none,
      .rows_size = static_cast<std::uint32_t>(stride * size.height)};
  const auto rows_offset = static_cast<std::uint32_t>(sizeof(FileHeader) + header.size);

  // Quake 3 refuses a file whose size is not the header's, so that counts the trailer.
  const Bytes trailer = make_trailer(texture.info.record);
  const auto file_size =
      static_cast<std::uint32_t>(rows_offset + header.rows_size + trailer.size());
  Bytes file;
  file.reserve(file_size);
  append_value(file, FileHeader{.file_size = file_size, .rows_offset = rows_offset});
  append_value(file, header);
  if (declares_alpha) append_value(file, ColourHeader());
  file.resize(rows_offset + header.rows_size);
  for (int row = 0; row < size.height; ++row) {
    reorder(row_of(texture.levels[0], size, row, bottom_up), order,
            &file[rows_offset + row * stride]);
  }
  append(file, trailer);
  return file;
}

}  // namespace sunbake::formats
