#include "formats/old_samples.hpp"

#include <iterator>

namespace sunbake::test {
namespace {

Bytes operator+(Bytes file, const Bytes& more) {
  for (const std::byte byte : more) file.push_back(byte);
  return file;
}

void write_letters(Bytes& file, std::size_t offset, std::string_view text) {
  for (const char letter : text) poke(file, offset++, letter, 1);
}

constexpr Rgba8 black{0, 0, 0, 255};
constexpr Rgba8 red{255, 0, 0, 255};
constexpr Rgba8 green{0, 255, 0, 255};
constexpr Rgba8 white{255, 255, 255, 255};
constexpr Rgba8 clear{};

std::vector<Sample> dds_samples() {
  std::vector<Sample> samples;
  const auto add = [&](const std::string& name, const Dds& dds, Rgba8 texel) {
    samples.push_back({name + ".dds", dds.file(), {1, 1}, {texel}});
  };
  const auto named = [](const std::string& four_cc, const Bytes& texels) {
    return Dds{.flags = 4, .four_cc = four_cc, .texels = texels};
  };
  const auto dx10 = [](int format, const Bytes& texels) {
    return Dds{.flags = 4, .four_cc = "DX10", .dxgi = format, .texels = texels};
  };
  add("grey under the RGB flag", {.bits = 8, .masks = {0xFF}, .texels = bytes({9})},
      {9, 9, 9, 255});
  add("L8", {.flags = 0x20000, .bits = 8, .masks = {0xFF}, .texels = bytes({9})}, {9, 9, 9, 255});
  add("L16", {.flags = 0x20000, .bits = 16, .masks = {0xFFFF}, .texels = bytes({9, 9})},
      {9, 9, 9, 255});
  add("A8", {.flags = 2, .bits = 8, .masks = {0, 0, 0, 0xFF}, .texels = bytes({9})},
      {255, 255, 255, 9});
  add("A8L8",
      {.flags = 0x20001, .bits = 16, .masks = {0xFF, 0, 0, 0xFF00}, .texels = bytes({9, 7})},
      {9, 9, 9, 7});
  add("A4L4", {.flags = 0x20001, .bits = 8, .masks = {0xF, 0, 0, 0xF0}, .texels = bytes({0x21})},
      {17, 17, 17, 34});
  add("R5G6B5", {.bits = 16, .masks = {0xF800, 0x7E0, 0x1F}, .texels = bytes({0xE0, 0x07})}, green);
  add("A4R4G4B4",
      {.flags = 0x41,
       .bits = 16,
       .masks = {0xF00, 0xF0, 0xF, 0xF000},
       .texels = bytes({0x21, 0x43})},
      {51, 34, 17, 68});
  add("R8G8B8", {.bits = 24, .masks = {0xFF0000, 0xFF00, 0xFF}, .texels = bytes({1, 2, 3})},
      {3, 2, 1, 255});
  add("A2R10G10B10",
      {.flags = 0x41,
       .bits = 32,
       .masks = {0x3FF00000, 0xFFC00, 0x3FF, 0xC0000000},
       .texels = bytes({0, 0, 0xF0, 0x7F})},
      {255, 0, 0, 85});
  add("P8",
      {.flags = 0x20,
       .bits = 8,
       .texels = bytes({0, 0, 0, 0, 1, 2, 3, 4}) + Bytes(1016) + bytes({1})},
      {1, 2, 3, 4});
  add("FourCC 113", named("\x71", bytes({0, 0x3C, 0, 0, 0, 0, 0, 0x3C})), red);
  add("FourCC 114", named("\x72", bytes({0, 0, 0x80, 0x3F})), white);
  add("FourCC 36", named("\x24", bytes({1, 1, 2, 2, 3, 3, 4, 4})), {1, 2, 3, 4});
  const Bytes red_block = bytes({0, 0xF8, 0, 0, 0, 0, 0, 0});
  const Bytes nine_block = bytes({9, 0, 0, 0, 0, 0, 0, 0});
  add("DXT1", named("DXT1", red_block), red);
  add("DXT1 with a hole", named("DXT1", bytes({0, 0, 0, 0xF8, 3, 0, 0, 0})), clear);
  add("DXT3", named("DXT3", nine_block + red_block), {255, 0, 0, 153});
  add("DXT4", named("DXT4", nine_block + red_block), {255, 0, 0, 9});
  add("ATI1", named("ATI1", nine_block), {9, 9, 9, 255});
  add("ATI2", named("ATI2", Bytes(8) + nine_block), {0, 9, 0, 255});
  add("DXGI 87", dx10(87, bytes({1, 2, 3, 4})), {3, 2, 1, 4});
  add("DXGI 88", dx10(88, bytes({1, 2, 3, 4})), {3, 2, 1, 255});
  add("DXGI 91", dx10(91, bytes({1, 2, 3, 4})), {3, 2, 1, 4});
  return samples;
}

std::vector<Sample> bmp_samples() {
  const Bytes palette = bytes({0, 0, 0, 0, 0, 0, 255, 0, 0, 255, 0, 0});
  const std::vector<std::uint32_t> high_masks{0xFF000000, 0xFF0000, 0xFF00};
  return {
      {"masks.bmp",
       Bmp{.bits = 32, .compression = 3, .masks = high_masks, .rows = bytes({9, 1, 2, 3})}.file(),
       {1, 1},
       {{3, 2, 1, 255}}},
      {"masks with alpha.bmp",
       Bmp{.bits = 32,
           .compression = 3,
           .header_size = 124,
           .masks = {0xFF000000, 0xFF0000, 0xFF00, 0xFF},
           .rows = bytes({9, 1, 2, 3})}
           .file(),
       {1, 1},
       {{3, 2, 1, 9}}},
      {"16 bits, top row first.bmp",
       Bmp{.bits = 16, .size = {1, -2}, .rows = bytes({0, 0x7C, 0, 0, 0xE0, 3, 0, 0})}.file(),
       {1, 2},
       {red, green}},
      {"1 bit.bmp",
       Bmp{.bits = 1,
           .size = {2, 2},
           .palette = palette,
           .rows = bytes({0x80, 0, 0, 0, 0x40, 0, 0, 0})}
           .file(),
       {2, 2},
       {black, red, red, black}},
      {"OS2.bmp",
       Bmp{.bits = 4,
           .size = {2, 1},
           .header_size = 12,
           .palette = bytes({0, 255, 0, 0, 0, 255}),
           .rows = bytes({0x10, 0, 0, 0})}
           .file(),
       {2, 1},
       {red, green}},
      {"runs of 8.bmp",
       Bmp{.bits = 8,
           .compression = 1,
           .size = {3, 2},
           .palette = palette,
           .rows = bytes({0, 3, 1, 2, 1, 0, 0, 0, 0, 2, 1, 0, 2, 2, 0, 1})}
           .file(),
       {3, 2},
       {black, green, green, red, green, red}},
      {"runs of 4.bmp",
       Bmp{.bits = 4,
           .compression = 2,
           .size = {3, 1},
           .palette = palette,
           .rows = bytes({3, 0x12, 0, 1})}
           .file(),
       {3, 1},
       {red, green, red}},
  };
}

std::vector<Sample> pcx_samples() {
  const Bytes palette = bytes({0, 0, 0, 255, 0, 0, 0, 255, 0});
  return {
      {"256 colours.pcx",
       Pcx{.size = {1, 3}, .palette = palette, .runs = bytes({0xC3, 1, 0, 2, 0})}.file(),
       {1, 3},
       {red, red, green}},
      {"24 bits.pcx",
       Pcx{.planes = 3, .runs = bytes({1, 0, 2, 0, 0xC1, 0xC8, 0})}.file(),
       {1, 1},
       {{1, 2, 200, 255}}},
      {"16 colours.pcx",
       Pcx{.bits = 1,
           .planes = 4,
           .size = {3, 1},
           .plane_bytes = 1,
           .palette = palette,
           .runs = bytes({0x40, 0x20, 0xC2, 0})}
           .file(),
       {3, 1},
       {black, red, green}},
      {"black and white.pcx",
       Pcx{.bits = 1, .size = {2, 1}, .runs = bytes({0x80, 0})}.file(),
       {2, 1},
       {white, black}},
  };
}

std::vector<Sample> gif_samples() {
  return {
      {"transparent.gif",
       Gif{{3, 1}, {{{0, 0, {2, 1}}, {3, 1}, 3}}}.file(),
       {3, 1},
       {clear, red, clear}},
      {"interlaced.gif",
       Gif{{1, 5}, {{.place = {0, 0, {1, 5}}, .numbers = {1, 2, 0, 1, 2}, .interlaced = true}}}
           .file(),
       {1, 5},
       {red, red, black, green, green}},
      {"two frames.gif",
       Gif{{1, 1}, {{{0, 0, {1, 1}}, {2}, -1, 3}, {{0, 0, {1, 1}}, {1}}}}.file(),
       {1, 1},
       {green}},
  };
}

}  // namespace

Bytes Dds::file() const {
  Bytes made(dxgi != 0 ? 148 : 128);
  write_letters(made, 0, "DDS ");
  poke(made, 4, 124);
  poke(made, 12, 1);
  poke(made, 16, 1);
  poke(made, 76, 32);
  poke(made, 80, flags);
  write_letters(made, 84, four_cc);
  poke(made, 88, bits);
  for (int channel = 0; channel < 4; ++channel) poke(made, 92 + 4 * channel, masks[channel]);
  if (dxgi != 0) {
    poke(made, 128, dxgi);
    poke(made, 132, 3);
  }
  return made + texels;
}

Bytes Bmp::file() const {
  Bytes made(14 + header_size + (header_size == 40 ? 4 * masks.size() : 0));
  write_letters(made, 0, "BM");
  poke(made, 10, made.size() + palette.size());
  poke(made, 14, header_size);
  const int side_bytes = header_size == 12 ? 2 : 4;
  poke(made, 18, size.width, side_bytes);
  poke(made, 18 + side_bytes, size.height, side_bytes);
  poke(made, 20 + 2 * side_bytes, bits, 2);
  if (header_size > 12) poke(made, 30, compression);
  for (std::size_t channel = 0; channel < masks.size(); ++channel)
    poke(made, 54 + 4 * channel, masks[channel]);
  return made + palette + rows;
}

Bytes Pcx::file() const {
  Bytes made = bytes({10, 5, 1, bits}) + Bytes(124);
  poke(made, 8, size.width - 1, 2);
  poke(made, 10, size.height - 1, 2);
  poke(made, 65, planes, 1);
  poke(made, 66, plane_bytes, 2);
  if (bits * planes == 8) return made + runs + bytes({12}) + palette + Bytes(768 - palette.size());
  std::ranges::copy(palette, made.begin() + 16);
  return made + runs;
}

Bytes Gif::file() const {
  const auto pair = [](int first, int second) {
    return bytes({first, first >> 8, second, second >> 8});
  };
  Bytes made = Bytes(6) + pair(size.width, size.height) +
               bytes({0x81, 0, 0, 0, 0, 0, 255, 0, 0, 0, 255, 0, 255, 0, 255});
  write_letters(made, 0, "GIF89a");
  for (const Frame& frame : frames) {
    made = made +
           bytes({0x21, 0xF9, 4, frame.disposal << 2 | (frame.transparent >= 0), 0, 0,
                  frame.transparent, 0}) +
           bytes({0x2C}) + pair(frame.place.x, frame.place.y) +
           pair(frame.place.size.width, frame.place.size.height) +
           bytes({frame.interlaced ? 0x40 : 0, 7});
    // Codes of 8 bits, and the table cleared before each: no packing is needed.
    for (const int number : frame.numbers) made = made + bytes({2, 0x80, number});
    made = made + bytes({1, 0x81, 0});
  }
  return made + bytes({0x3B});
}

namespace {

void add_big_endian(Bytes& to, std::initializer_list<std::size_t> numbers) {
  for (const std::size_t number : numbers) {
    for (const int shift : {24, 16, 8, 0}) to.push_back(static_cast<std::byte>(number >> shift));
  }
}

constexpr int png_header_end = 33;

}  // namespace

Bytes png_chunk(std::string_view name, const Bytes& data) {
  Bytes chunk;
  add_big_endian(chunk, {data.size()});
  for (const char letter : name) chunk.push_back(static_cast<std::byte>(letter));
  chunk.insert(chunk.end(), data.begin(), data.end());
  std::uint32_t checksum = 0xFFFFFFFF;
  for (const std::byte next : std::span(chunk).subspan(4)) {
    checksum ^= std::to_integer<std::uint32_t>(next);
    for (int bit = 0; bit < 8; ++bit) checksum = checksum >> 1 ^ (checksum % 2 * 0xEDB88320);
  }
  add_big_endian(chunk, {~checksum});
  return chunk;
}

Bytes with_chunk(Bytes png, std::string_view name, const Bytes& data) {
  const Bytes chunk = png_chunk(name, data);
  png.insert(png.begin() + png_header_end, chunk.begin(), chunk.end());
  return png;
}

Bytes animated_png(const std::vector<PngFrame>& frames) {
  Bytes file = encode_png(frames.front().picture);
  file.resize(png_header_end);
  const auto add = [&](std::string_view name, std::initializer_list<std::size_t> numbers,
                       const Bytes& rest) {
    Bytes data;
    add_big_endian(data, numbers);
    data.insert(data.end(), rest.begin(), rest.end());
    std::ranges::copy(png_chunk(name, data), std::back_inserter(file));
  };
  add("acTL", {frames.size(), 0}, {});
  std::size_t sequence = 0;
  for (const auto& [picture, left, disposal, blends] : frames) {
    const auto [width, height] = picture.size();
    add("fcTL", {sequence++, std::size_t(width), std::size_t(height), std::size_t(left), 0, 0},
        bytes({disposal, blends ? 1 : 0}));
    const Bytes still = encode_png(picture);
    const Bytes rows(still.begin() + png_header_end + 8, still.end() - 16);
    sequence == 1 ? add("IDAT", {}, rows) : add("fdAT", {sequence++}, rows);
  }
  add("IEND", {}, {});
  return file;
}

std::vector<Sample> old_samples() {
  std::vector<Sample> all;
  for (const auto& samples : {dds_samples(), bmp_samples(), pcx_samples(), gif_samples()}) {
    all.insert(all.end(), samples.begin(), samples.end());
  }
  return all;
}

}  // namespace sunbake::test
