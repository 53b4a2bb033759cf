// What old games ship: legacy DDS, BMP, PCX, GIF and JPEG.
#include "formats/old_samples.hpp"
#include "formats/refusal.hpp"
#include "sunbake/pixels.hpp"
#include "support/files.hpp"

namespace sunbake::test {
namespace {

std::vector<Rgba8> texels_of(const Picture& picture) {
  const Texture rounded =
      paint_texture({.size = picture.image.size(), .alpha = AlphaMode::straight},
                    [&](int x, int y, Size) { return picture.image(x, y); });
  const auto texels = decode_level<Rgba8>(rounded, 0);
  return {texels.values().begin(), texels.values().end()};
}

Bytes sample_named(const std::string& name) {
  const std::vector<Sample> samples = old_samples();
  return std::ranges::find(samples, name, &Sample::name)->file;
}

TEST_CASE("every old kind of file gives its picture") {
  for (const Sample& sample : old_samples()) {
    CAPTURE(sample.name);
    const Picture picture = decode_picture(sample.file, "a");
    CHECK(picture.image.size() == sample.size);
    CHECK(texels_of(picture) == sample.texels);
    const auto is_opaque = [](const Rgba8& texel) { return texel[alpha_channel] == 255; };
    if (!std::ranges::all_of(sample.texels, is_opaque)) CHECK(picture.alpha != DeclaredAlpha::none);
  }
  CHECK(decode_picture(sample_named("masks.bmp"), "a").alpha == DeclaredAlpha::none);
  CHECK(decode_picture(sample_named("DXT4.dds"), "a").alpha == DeclaredAlpha::premultiplied);
}

TEST_CASE("an old kind of file that is cut short anywhere is refused or read whole") {
  for (const Sample& sample : old_samples()) {
    CAPTURE(sample.name);
    check_every_truncation(sample.file, sample.name);
  }
}

TEST_CASE("an old header that lies is refused with the cause") {
  const auto [name, offset, value, width, cause] =
      GENERATE(table<std::string, int, std::uint32_t, int, std::string>({
          {"L8.dds", 88, 0, 4, "0 bits"},
          {"L8.dds", 92, 0, 4, "masks are empty"},
          {"R5G6B5.dds", 92, 0xF801, 4, "mask"},
          {"R5G6B5.dds", 92, 0xFF0000, 4, "mask"},
          {"masks.bmp", 14, 13, 4, "wrong size"},
          {"masks.bmp", 18, 4097, 4, "limit of 4096"},
          {"masks.bmp", 22, 0x80000000, 4, "limit of 4096"},
          {"masks.bmp", 30, 4, 4, "compression 4"},
          {"1 bit.bmp", 10, 54, 4, "no palette"},
          {"24 bits.pcx", 65, 9, 1, "9 planes"},
          {"24 bits.pcx", 4, 5, 2, "empty"},
          {"24 bits.pcx", 66, 0, 2, "too short"},
          {"24 bits.pcx", 10, 4000, 2, "cut short"},
          {"256 colours.pcx", 133, 0, 1, "palette"},
          {"transparent.gif", 6, 5000, 2, "limit of 4096"},
          {"transparent.gif", 38, 0xFFFFFFFF, 4, "texels in all"},
      }));
  Bytes file = sample_named(name);
  poke(file, offset, value, width);
  CHECK_THAT(refusal(file, name), mentions(cause));
}

TEST_CASE("each frame of a GIF is the screen as it then shows") {
  const Rgba8 red{255, 0, 0, 255};
  const Rgba8 green{0, 255, 0, 255};
  const TempDir folder;
  const auto file = folder / "a.gif";
  write_file(file, Gif{{2, 1},
                       {{{0, 0, {2, 1}}, {1, 1}},        // stays
                        {{0, 0, {2, 1}}, {3, 2}, 3, 3},  // is undone
                        {{0, 0, {1, 1}}, {2}, -1, 2},    // is cleared
                        {{1, 0, {9, 1}}, std::vector(9, 3), 3}}}
                       .file());
  const std::vector<std::vector<Rgba8>> frames{{red, red}, {red, green}, {green, red}, {{}, red}};
  for (int frame = 0; frame < 4; ++frame) {
    const StoredPicture stored = read_stored_picture(file, frame);
    CHECK(texels_of(stored.picture) == frames[frame]);
    CHECK(stored.storage.frames == 4);
    CHECK(stored.storage.container == std::nullopt);
  }
  CHECK_THAT(error_of(file, [&] { read_stored_picture(file, 4); }), mentions("no frame 4"));
  const Gif endless{{1, 1}, std::vector(max_frames + 1, Gif::Frame{{0, 0, {1, 1}}, {1}})};
  CHECK_THAT(refusal(endless.file(), "a"), mentions("1024 frames"));
}

TEST_CASE("each frame of an animated PNG is the screen as it then shows") {
  const Rgba8 red{255, 0, 0, 255};
  const Rgba8 green{0, 255, 0, 255};
  const auto row = [](std::vector<Rgba8> texels) {
    Grid<Rgba8> picture({static_cast<int>(texels.size()), 1});
    std::ranges::copy(texels, picture.values().begin());
    return picture;
  };
  const Bytes whole = animated_png({{row({red, red})},
                                    {row({{}, {0, 255, 0, 51}}), 0, 2, true},  // is undone
                                    {row({green}), 0, 1},                      // is cleared
                                    {row({green}), 1}});
  const TempDir folder;
  const auto file = folder / "a.png";
  write_file(file, whole);
  const std::vector<std::vector<Rgba8>> frames{
      {red, red}, {red, {204, 51, 0, 255}}, {green, red}, {{}, green}};
  CHECK(count_frames(file) == 4);
  for (int frame = 0; frame < 4; ++frame)
    CHECK(texels_of(read_stored_picture(file, frame).picture) == frames[frame]);
  CHECK_THAT(error_of(file, [&] { read_stored_picture(file, 4); }), mentions("no frame 4"));
  CHECK_THAT(refusal(std::span(whole).first(whole.size() - 100), "a"), mentions("cut short"));
  write_file(file, animated_png({{row({red})}, {row({red}), 1}}));
  CHECK_THAT(error_of(file, [&] { read_stored_picture(file, 1); }), mentions("leaves the picture"));
}

TEST_CASE("a file that lacks only its end marker is read") {
  const TempDir folder;
  const Texture texture = paint_texture({.size = {16, 16}});
  write_texture(folder / "a.jpg", Container::jpg, texture);
  write_texture(folder / "a.png", Container::png, texture);
  write_file(folder / "a.gif", sample_named("transparent.gif"));
  for (const auto& [name, marker_size] : {std::pair("a.jpg", 2), {"a.png", 12}, {"a.gif", 1}}) {
    CAPTURE(name);
    const Bytes whole = read_file(folder / name);
    CHECK(decode_picture(std::span(whole).first(whole.size() - marker_size), name).image ==
          read_picture(folder / name).image);
    CHECK_THAT(refusal(std::span(whole).first(whole.size() - marker_size - 3), name),
               mentions("cut short"));
  }
}

TEST_CASE("a DDS's count of mips is believed unflagged only if the file bears it out") {
  const TempDir folder;
  const Texture texture = paint_texture({.size = {8, 8}, .levels = 4});
  write_texture(folder / "a.dds", Container::dds, texture);
  Bytes file = read_file(folder / "a.dds");
  poke(file, 8, 0x100F);
  CHECK(decode_texture(file, "a").levels == texture.levels);
  file.resize(128 + texture.levels[0].size());
  for (const std::uint32_t count : {4U, 0xCDCDCDCDU}) {
    poke(file, 28, count);
    CHECK(decode_texture(file, "a").levels == std::vector<Bytes>{texture.levels[0]});
  }
}

TEST_CASE("a typeless DDS is read as its plain twin") {
  const auto [typeless, typed, size] = GENERATE(
      table<int, int, int>({{27, 28, 4}, {90, 87, 4}, {70, 71, 8}, {76, 77, 16}, {97, 98, 16}}));
  const auto picture = [texels = Bytes(size, std::byte{0x55})](int dxgi) {
    return decode_picture(Dds{.flags = 4, .four_cc = "DX10", .dxgi = dxgi, .texels = texels}.file(),
                          "a")
        .image;
  };
  CHECK(picture(typeless) == picture(typed));
}

TEST_CASE("a BMP under OS/2's header of 16 bytes is read") {
  Bytes file = Bmp{.rows = bytes({3, 2, 1, 0})}.file();
  file.erase(file.begin() + 30, file.begin() + 54);
  poke(file, 10, 30);
  poke(file, 14, 16);
  CHECK(texels_of(decode_picture(file, "a")) == std::vector<Rgba8>{{1, 2, 3, 255}});
}

TEST_CASE("a JPEG with stray bytes between its markers is read, and a grey one is known as grey") {
  const TempDir folder;
  write_texture(folder / "a", Container::jpg, paint_texture({.size = {8, 8}}),
                {.order = TexelOrder::grey});
  CHECK(read_stored_picture(folder / "a").storage.options.order == TexelOrder::grey);
  Bytes file = read_file(folder / "a");
  file.insert(file.begin() + 20, 3, std::byte{0});  // after the JFIF segment
  CHECK(decode_picture(file, "a").image == read_picture(folder / "a").image);
}

}  // namespace
}  // namespace sunbake::test
