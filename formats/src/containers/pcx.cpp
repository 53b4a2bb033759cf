// A file is a header, run-length encoded rows of one to four planes, and perhaps 256 colours.
#include "containers/pcx.hpp"

#include "containers/layout.hpp"
#include "containers/trailer.hpp"
#include "pixels/palette.hpp"

namespace sunbake::formats {
namespace {

using Rgb8 = std::array<std::uint8_t, 3>;

struct PcxHeader {
  std::uint8_t signature = pcx_signature[0];
  std::uint8_t version = 5;
  std::uint8_t has_runs = 1;
  std::uint8_t bits = 8;  ///< Of a texel, in each plane.
  std::uint16_t left = 0, top = 0, right = 0, bottom = 0;
  std::array<std::uint16_t, 2> texels_per_inch{72, 72};
  std::array<Rgb8, 16> colours{};
  std::uint8_t reserved = 0;
  std::uint8_t planes = 0;
  std::uint16_t plane_bytes = 0;  ///< In each row.
  std::uint16_t palette_kind = 1;
  std::array<std::uint8_t, 58> unused{};
};
static_assert(sizeof(PcxHeader) == 128);

constexpr int run_mark = 0xC0;
constexpr int longest_run = 63;
constexpr std::uint8_t palette_mark = 12;
constexpr std::size_t long_palette_bytes = 1 + 256 * sizeof(Rgb8);

bool is_pcx(const PcxHeader& header) {
  return header.version <= 5 && header.has_runs <= 1 && header.bits <= 8 &&
         std::has_single_bit(header.bits);
}

bool is_true_colour(const PcxHeader& header) {
  return header.bits == 8 && (header.planes == 3 || header.planes == 4);
}

/// Runs may cross rows.
Bytes expand_runs(Cursor& cursor, std::size_t count) {
  if (count > cursor.remaining() * longest_run / 2) throw cut_short();
  Bytes planes;
  planes.reserve(count + longest_run);
  while (planes.size() < count) {
    const auto first = cursor.read<std::uint8_t>();
    if (first < run_mark) {
      planes.push_back(std::byte{first});
    } else {
      planes.insert(planes.end(), first - run_mark, cursor.read<std::byte>());
    }
  }
  return planes;
}

/// `rest` is what follows the rows.
Palette read_pcx_palette(const PcxHeader& header, std::span<const std::byte> rest) {
  Palette palette;
  const auto set = [&](std::size_t entry, const Rgb8& colour) {
    palette.colours[entry] = {colour[0], colour[1], colour[2], 255};
  };
  if (header.bits < 8) {
    for (std::size_t entry = 0; entry < header.colours.size(); ++entry)
      set(entry, header.colours[entry]);
    // Programs that write black and white often leave the colours empty.
    if (header.bits * header.planes == 1 && header.colours[0] == header.colours[1]) {
      set(0, {0, 0, 0});
      set(1, {255, 255, 255});
    }
    return palette;
  }
  if (rest.size() < long_palette_bytes) throw cut_short();
  Cursor cursor(rest.last(long_palette_bytes));
  if (cursor.read<std::uint8_t>() != palette_mark)
    throw Error("damaged PCX: its palette is not at its end");
  for (std::size_t entry = 0; entry < palette.colours.size(); ++entry)
    set(entry, cursor.read<Rgb8>());
  return palette;
}

void append_runs(Bytes& file, std::span<const std::byte> plane) {
  while (!plane.empty()) {
    std::size_t count = 1;
    while (count < std::min<std::size_t>(plane.size(), longest_run) && plane[count] == plane[0])
      ++count;
    if (count > 1 || std::to_integer<int>(plane[0]) >= run_mark)
      file.push_back(static_cast<std::byte>(run_mark + count));
    file.push_back(plane[0]);
    plane = plane.subspan(count);
  }
}

}  // namespace

std::optional<Raster> read_pcx(const Input& input, Purpose purpose) {
  const auto header = input.read_value<PcxHeader>(0);
  if (!is_pcx(header)) return std::nullopt;
  const bool true_colour = is_true_colour(header);
  if (!true_colour && header.planes != 1 &&
      (header.planes == 0 || header.bits * header.planes > 4)) {
    throw Error("a PCX of " + std::to_string(header.planes) + " planes of " +
                std::to_string(header.bits) + " bits is not supported");
  }
  Raster raster{
      .size = checked_size(header.right - header.left + 1, header.bottom - header.top + 1, purpose),
      .alpha = true_colour && header.planes == 4 ? DeclaredAlpha::straight : DeclaredAlpha::none};
  const Size size = raster.size;
  if (8 * header.plane_bytes < size.width * header.bits)
    throw Error("damaged PCX: its rows are too short");

  const Bytes bytes = input.read_all(max_file_size(purpose));
  Cursor cursor(bytes);
  cursor.take(sizeof header);
  const std::size_t stride = std::size_t{header.plane_bytes} * header.planes;
  const Bytes expanded = header.has_runs != 0 ? expand_runs(cursor, stride * size.height) : Bytes();
  const auto rows = header.has_runs != 0 ? std::span(expanded) : cursor.take(stride * size.height);
  const Palette palette =
      true_colour ? Palette() : read_pcx_palette(header, cursor.take(cursor.remaining()));

  std::byte* out = raster.levels.emplace_back(size.area() * sizeof(Rgba8)).data();
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x, out += sizeof(Rgba8)) {
      Rgba8 fields{0, 0, 0, 255};
      unsigned number = 0;
      for (int plane = 0; plane < header.planes; ++plane) {
        fields[plane] =
            field_of(rows.subspan(y * stride + plane * header.plane_bytes), x, header.bits);
        number |= unsigned{fields[plane]} << plane * header.bits;
      }
      store(out, true_colour ? fields : palette.colours[number]);
    }
  }
  raster.storage.options.order =
      raster.alpha == DeclaredAlpha::none ? TexelOrder::rgb : TexelOrder::rgba;
  return raster;
}

Bytes encode_pcx(const Texture& texture, const WriteOptions& options) {
  const Size size = texture.info.size;
  const TexelOrder order =
      choose_order(options, texture.info.alpha, {TexelOrder::rgb, TexelOrder::rgba});
  const PcxHeader header{.right = static_cast<std::uint16_t>(size.width - 1),
                         .bottom = static_cast<std::uint16_t>(size.height - 1),
                         .planes = static_cast<std::uint8_t>(texel_bytes(order)),
                         .plane_bytes = static_cast<std::uint16_t>(round_up(size.width, 2))};
  Bytes file;
  append_value(file, header);
  Bytes plane(header.plane_bytes);
  for (int y = 0; y < size.height; ++y) {
    const auto row = row_of(texture.levels[0], size, y);
    for (int channel = 0; channel < header.planes; ++channel) {
      for (int x = 0; x < size.width; ++x) plane[x] = row[x * sizeof(Rgba8) + channel];
      append_runs(file, plane);
    }
  }
  append(file, make_trailer(texture.info.record));
  return file;
}

}  // namespace sunbake::formats
