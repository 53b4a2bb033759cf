// Writing each container and reading it back.
#include <sys/stat.h>

#include <cmath>
#include <cstring>
#include <ctime>
#include <numeric>
#include <random>
#include <thread>

#include "formats/refusal.hpp"
#include "formats/samples.hpp"
#include "sunbake/pixels.hpp"
#include "support/files.hpp"

namespace sunbake::test {
namespace {

using enum Container;

Bytes file_of(const Variant& variant, const Texture& texture) {
  const TempDir folder;
  write_texture(folder / "a", variant.container, texture, {variant.zstd_level});
  return read_file(folder / "a");
}

std::size_t position_of(std::string_view text, const Bytes& file) {
  return std::string_view(reinterpret_cast<const char*>(file.data()), file.size()).find(text);
}

Bytes small_file(const Variant& variant) {
  return file_of(variant, paint_texture(variant.info({4, 4}, AlphaMode::straight)));
}

TEST_CASE("writing then reading gives the same texels, for any size and alpha") {
  std::mt19937 random(1);
  const Painter noise = [&](int, int, Size) {
    const auto next = [&] { return static_cast<float>(random() % 256) / 255; };
    return Rgba{next(), next(), next(), next()};
  };
  for (const Variant& variant : every_variant()) {
    for (const auto alpha : {AlphaMode::opaque, AlphaMode::straight, AlphaMode::premultiplied}) {
      const int unit = traits_of(variant.pixel).block_side;
      const auto side = [&] { return unit * static_cast<int>(1 + random() % (80 / unit / unit)); };
      const Texture texture = paint_texture(variant.info({side(), side()}, alpha), noise);
      CAPTURE(variant.name(), alpha, texture.info.size.width, texture.info.size.height);
      const Texture back = decode_texture(file_of(variant, texture), variant.name());
      CHECK(back.info.size == texture.info.size);
      CHECK(back.info.pixel == texture.info.pixel);
      CHECK((back.levels == texture.levels));
      if (variant.container == ktx2) CHECK(back.info == texture.info);
      const std::array cannot_say{dds, png, bmp, pcx};
      if (std::ranges::count(cannot_say, variant.container) == 0)
        CHECK(back.info.alpha == texture.info.alpha);
    }
  }
}

TEST_CASE("separate alpha multiplies nothing, and is named wherever a container can name it") {
  for (const Variant& variant : every_variant()) {
    CAPTURE(variant.name());
    if (!traits_of(variant.pixel).holds_alpha) continue;
    const Texture texture = paint_texture(variant.info({8, 4}, AlphaMode::separate));
    const Bytes file = file_of(variant, texture);
    const Texture back = decode_texture(file, variant.name());
    const bool noted = variant.container == dds && (variant.pixel != PixelFormat::rgba8 ||
                                                    variant.colour_space == ColourSpace::srgb);
    const bool named = noted || variant.container == ktx2;
    CHECK((back.levels == texture.levels));
    CHECK(back.info.alpha == (named ? AlphaMode::separate : AlphaMode::straight));
    CHECK(decode_picture(file, variant.name()).alpha == DeclaredAlpha::straight);
  }
}

Texture sheet_of(std::vector<Rect> cells) {
  return paint_texture({.size = {12, 4}, .source_size = Size{12, 4}, .cells = std::move(cells)});
}

TEST_CASE("a KTX2 records a sheet's cells, as a grid if they are one") {
  const auto [cells, text] = GENERATE(table<std::vector<Rect>, std::string>({
      {{{0, 0, {6, 2}}, {6, 0, {6, 2}}, {0, 2, {6, 2}}, {6, 2, {6, 2}}}, "2x2"},
      {{{0, 0, {4, 4}}, {4, 0, {4, 4}}, {8, 0, {4, 4}}}, "3x1"},
      {{{6, 0, {6, 4}}, {0, 0, {6, 4}}}, "6x4+6+0 6x4+0+0"},
      {{{0, 0, {5, 4}}, {5, 0, {5, 4}}}, "5x4+0+0 5x4+5+0"},
      {{{11, 3, {1, 1}}}, "1x1+11+3"},
  }));
  const Texture texture = sheet_of(cells);
  const Bytes file = file_of({ktx2, PixelFormat::rgba8}, texture);
  CHECK(decode_texture(file, "a").info == texture.info);
  CHECK(position_of("sunbake.cells" + ('\0' + text + '\0'), file) < file.size());
}

TEST_CASE("a KTX2 of one picture says nothing of cells") {
  const Bytes file = file_of({ktx2, PixelFormat::rgba8}, sheet_of({}));
  CHECK(position_of("sunbake.cells", file) == std::string_view::npos);
}

TEST_CASE("cells that are not the source's are neither written nor read") {
  const TempDir folder;
  const auto cause = [&](const Texture& texture) {
    return error_of(folder / "a", [&] { write_texture(folder / "a", ktx2, texture); });
  };
  CHECK_THAT(cause(sheet_of({{8, 0, {5, 4}}})), mentions("inside"));
  CHECK_THAT(cause(sheet_of(std::vector<Rect>(65537, {0, 0, {1, 1}}))), mentions("65536"));

  const std::string right = "6x4+6+0 6x4+0+0";
  const Bytes file =
      file_of({ktx2, PixelFormat::rgba8}, sheet_of({{6, 0, {6, 4}}, {0, 0, {6, 4}}}));
  for (std::string wrong : {"", "5x1", "0x1", "24x1", "9999x9999", "2x2 2x2", "6x4+7+0", "6x4+0+1",
                            "6x4+-1+0", "6x4+0", "6x4+0+0 ", "9999999999x1"}) {
    CAPTURE(wrong);
    wrong.resize(right.size());
    Bytes damaged = file;
    std::memcpy(&damaged[position_of(right, file)], wrong.data(), wrong.size());
    CHECK_THAT(refusal(damaged, "a"), mentions("cells"));
  }
  Bytes sizeless = file;
  poke(sizeless, position_of("sunbake.sourceSize", file), 'x', 1);
  CHECK_THAT(refusal(sizeless, "a"), mentions("cells"));
}

TEST_CASE("strips in any order, from several threads, give the same file") {
  const TempDir folder;
  for (const Variant& variant : every_variant()) {
    CAPTURE(variant.name());
    const Texture texture = paint_texture(variant.info({12, 44}, AlphaMode::opaque));
    TextureWriter writer(folder / "a", variant.container, texture.info, {variant.zstd_level});
    const auto write_every_other_strip = [&](int phase) {
      for (int level = 0; level < texture.info.levels; ++level) {
        const int strips = (level_size(texture.info.size, level).height + 7) / 8;
        for (int strip = strips - 1 - phase; strip >= 0; strip -= 2) {
          writer.write(level, 8 * strip, rows_of(texture, level, 8 * strip, 8).bytes);
        }
      }
    };
    std::thread other(write_every_other_strip, 1);
    write_every_other_strip(0);
    other.join();
    writer.commit();
    CHECK((read_file(folder / "a") == file_of(variant, texture)));
  }
}

TEST_CASE("a level larger than the writer's buffer is reordered whole") {
  const Variant variant{GENERATE(dds, tga), PixelFormat::rgba8};
  const Texture texture = paint_texture(variant.info({301, 259}, AlphaMode::opaque));
  CHECK((decode_texture(file_of(variant, texture), "a").levels == texture.levels));
}

TEST_CASE("a sink gets the bytes that a file would") {
  for (const Variant& variant : every_variant()) {
    CAPTURE(variant.name());
    const Texture texture = paint_texture(variant.info({8, 4}, AlphaMode::straight));
    Bytes taken;
    TextureWriter writer("no/such/folder", variant.container, texture.info, {variant.zstd_level},
                         [&](Bytes file) { taken = std::move(file); });
    for (int level = 0; level < texture.info.levels; ++level)
      writer.write(level, 0, texture.levels[level]);
    writer.commit();
    CHECK((taken == file_of(variant, texture)));
  }
}

TEST_CASE("a file's storage is read back as it was asked for, and its picture is upright") {
  using enum TexelOrder;
  const auto [container, options] = GENERATE(table<Container, WriteOptions>({
      {tga, {.order = bgr, .bottom_up = true}},
      {tga, {.order = bgra, .bottom_up = true, .run_length = true}},
      {tga, {.order = grey, .bottom_up = false, .run_length = true}},
      {tga, {.order = grey_alpha, .bottom_up = false}},
      {bmp, {.order = bgr, .bottom_up = false}},
      {bmp, {.order = bgra, .bottom_up = true, .short_header = true}},
      {png, {.order = grey}},
      {png, {.order = grey_alpha}},
      {png, {.order = rgba}},
      {pcx, {.order = rgba}},
      {dds, {.order = bgr}},
      {dds, {.order = bgrx}},
      {dds, {.order = rgba}},
      {dds, {.order = grey}},
      {dds, {.order = grey_alpha}},
  }));
  CAPTURE(container, *options.order);
  const Texture texture = paint_texture({.size = {7, 5}}, [](int x, int y, Size) {
    const int band = x / 3 + 4 * y;
    return Rgba::all(band / 20.0F);
  });
  const TempDir folder;
  write_texture(folder / "a", container, texture, options);
  const StoredPicture back = read_stored_picture(folder / "a");
  CHECK(back.picture.image == decode_level<Rgba>(texture, 0));
  CHECK(back.storage.container == container);
  CHECK((back.storage.options == options));
}

TEST_CASE("an order without room for alpha gives way to one with it") {
  const Container container = GENERATE(tga, png, dds, bmp, pcx);
  const TexelOrder order = GENERATE(TexelOrder::grey, TexelOrder::bgr, TexelOrder::rgb);
  const Texture texture = paint_texture({.size = {3, 2}, .alpha = AlphaMode::straight},
                                        [](int x, int, Size) { return Rgba::all(x / 4.0F); });
  const TempDir folder;
  write_texture(folder / "a", container, texture, {.order = order});
  CHECK((read_texture(folder / "a").levels == texture.levels));
}

TEST_CASE("every container that can say how it was baked says so") {
  const ColourSpace space = GENERATE(ColourSpace::stored, ColourSpace::srgb);
  for (const Container container : {ktx2, dds, png, tx, exr}) {
    for (Variant variant : variants_of(container)) {
      if (variant.pixel == PixelFormat::rgba16 && (container == ktx2 || container == dds)) continue;
      variant.colour_space = space;
      CAPTURE(variant.name());
      const Bytes file = small_file(variant);
      CHECK(decode_texture(file, "a").info.colour_space == space);
      if (container == png)
        CHECK((position_of("sRGB", file) < file.size()) == (space == ColourSpace::srgb));
    }
  }
}

TEST_CASE(
    "a DX10 header's last field is 0, as D3DX demands, and the alpha of 1.0's is still read") {
  Bytes file = small_file({dds, PixelFormat::bc7});
  CHECK(position_of("DX10", file) == 84);
  CHECK(std::ranges::count(std::span(file).subspan(144, 4), std::byte{0}) == 4);
  poke(file, position_of("SUNB", file), 0);
  poke(file, 144, 2);
  CHECK(decode_texture(file, "a").info.alpha == AlphaMode::premultiplied);
}

TEST_CASE("BC1, BC2 and BC3 have the legacy header") {
  CHECK(position_of("DXT1", small_file({dds, PixelFormat::bc1})) == 84);
  CHECK(position_of("DXT3", small_file({dds, PixelFormat::bc2})) == 84);
  CHECK(position_of("DXT5", small_file({dds, PixelFormat::bc3})) == 84);
  CHECK(small_file({dds, PixelFormat::bc1}).size() == 128 + 3 * 8);
}

TEST_CASE("a flipped KTX2 says so, and is upright as a source") {
  const Texture texture = paint_texture({.size = {2, 3}, .flipped = true});
  const Bytes file = file_of({ktx2, PixelFormat::rgba8}, texture);
  CHECK(position_of(std::string("KTXorientation") + '\0' + "ru", file) < file.size());
  CHECK(decode_texture(file, "a").info == texture.info);
  CHECK(decode_picture(file, "a").image(1, 0) == decode_level<Rgba>(texture, 0)(1, 2));
}

TEST_CASE("a KTX2's swizzle is obeyed") {
  const PixelFormat pixel = GENERATE(PixelFormat::rgba8, PixelFormat::rgba16f, PixelFormat::bc7);
  Texture texture = paint_texture({.size = {4, 4}, .pixel = pixel, .alpha = AlphaMode::straight});
  const Rgba stored = decode_level<Rgba>(texture, 0)(1, 2);
  const auto swizzled = [&](const std::string& letters) {
    Bytes file = file_of({ktx2, pixel}, texture);
    const std::string entry =
        std::string("KTXswizzle") + '\0' + letters + '\0';  // over the writer's
    std::memcpy(&file[position_of("KTXwriter", file)], entry.data(), entry.size());
    return file;
  };
  CHECK(decode_picture(swizzled("bgra"), "a").image(1, 2) ==
        Rgba(stored[2], stored[1], stored[0], stored[3]));
  CHECK(decode_picture(swizzled("110r"), "a").image(1, 2) == Rgba(1, 1, 0, stored[0]));
  CHECK(decode_picture(swizzled("aaa1"), "a").alpha == DeclaredAlpha::none);
  CHECK_THAT(refusal(swizzled("rgbx"), "a"), mentions("swizzle"));
}

TEST_CASE("a JPEG keeps a glow's light, and the black around it") {
  const float peak = GENERATE(1.0F, 0.2F);
  const Texture texture = paint_texture({.size = {128, 128}}, [&](int x, int y, Size) {
    const float height = std::max(0.0F, 1 - std::hypot(x - 63.5F, y - 63.5F) / 52);
    return Rgba(1, 0.6F, 0.3F, 0) * (peak * height * height);
  });
  const Image wanted = decode_level<Rgba>(texture, 0);
  const Image found = decode_picture(file_of({jpg, PixelFormat::rgba8}, texture), "a").image;
  CHECK(largest_difference(found, wanted, 4) < 5 / 255.0F);
  const auto light = [](const Image& image) {
    return std::accumulate(image.values().begin(), image.values().end(), Rgba());
  };
  for (int channel = 0; channel < 3; ++channel)
    CHECK(light(found)[channel] == Approx(light(wanted)[channel]).epsilon(0.01));
  CHECK(std::ranges::count(found.row(0), Rgba(0, 0, 0, 1)) == 128);
}

TEST_CASE("tx and EXR files hold no date") {
  const Bytes file = small_file({GENERATE(tx, exr), PixelFormat::rgba16f});
  const std::time_t now = std::time(nullptr);
  const std::string year = std::to_string(1900 + std::localtime(&now)->tm_year);
  CHECK(position_of(year + ":", file) == std::string_view::npos);
}

TEST_CASE("values above 1 survive in every container of half floats") {
  const Variant variant{GENERATE(ktx2, dds, tx, exr), PixelFormat::rgba16f};
  const Rgba bright{300, 1.5F, 0x1p-20F, 1};
  const Texture texture = paint_texture(variant.info({2, 2}, AlphaMode::opaque),
                                        [&](int, int, Size) { return bright; });
  const Picture picture = decode_picture(file_of(variant, texture), variant.name());
  CHECK(picture.samples == SampleType::floating);
  CHECK(picture.image(1, 1) == bright);
}

TEST_CASE("a picture encoded in memory reads back the same") {
  const AlphaMode alpha = GENERATE(AlphaMode::opaque, AlphaMode::straight);
  const Painter runs_and_slopes = [](int x, int y, Size size) {
    return x < 150 * y ? Rgba::all(1) : Rgba(x % 2, 0, 0, 0) + slopes(x, y, size) * 0.1F;
  };
  const Texture texture = paint_texture({.size = {300, 3}, .alpha = alpha}, runs_and_slopes);
  const auto picture = decode_level<Rgba8>(texture, 0);
  for (const Bytes& file : {encode_png(picture, alpha), encode_tga(picture, alpha)}) {
    CHECK(file.size() < 3 * picture.size().area());
    CHECK((decode_texture(file, "a").levels == texture.levels));
  }
}

TEST_CASE("a PNG of sixteen bits reads back the same") {
  const AlphaMode alpha = GENERATE(AlphaMode::opaque, AlphaMode::straight);
  Grid<Rgba16> picture({3, 2}, {1, 0x1234, 0xFF00, 65535});
  picture(2, 1) = {65535, 0, 257, 0x8001};
  const Picture back = decode_picture(encode_png16(picture, alpha), "a");
  const float last_alpha = alpha == AlphaMode::opaque ? 1 : 0x8001 / 65535.0F;
  CHECK(back.samples == SampleType::uint16);
  CHECK(back.image(0, 0) == Rgba(1 / 65535.0F, 0x1234 / 65535.0F, 0xFF00 / 65535.0F, 1));
  CHECK(back.image(2, 1) == Rgba(1, 0, 257 / 65535.0F, last_alpha));
}

TEST_CASE("the version 1 sample of KTX2 still opens") {
  const Texture texture = read_texture(source_dir() / "tests/formats/version-1.ktx2");
  CHECK(texture.info == TextureInfo{.size = {4, 2},
                                    .levels = 3,
                                    .pixel = PixelFormat::rgba16f,
                                    .colour_space = ColourSpace::srgb,
                                    .alpha = AlphaMode::opaque,
                                    .source_size = Size{2, 1}});
  CHECK(decode_level<Rgba>(texture, 0)(3, 1) == Rgba(3, 1, 0.25F, 1));
  CHECK(decode_level<Rgba>(texture, 2)(0, 0) == Rgba(0, 0, 1, 1));
}

TEST_CASE(
    "a KTX2, DDS, PNG, JPEG, BMP or PCX that is cut short anywhere is refused or read whole") {
  for (const Variant& variant : variants_of(GENERATE(ktx2, dds, png, jpg, bmp, pcx))) {
    check_every_truncation(small_file(variant), variant.name());
  }
}

TEST_CASE("a tx or EXR that is cut short is refused, unless nothing is lost") {
  const Variant variant{GENERATE(tx, exr), PixelFormat::rgba16f};
  const Bytes file = small_file(variant);
  const Texture whole = decode_texture(file, variant.name());
  for (std::size_t length = 0; length < file.size(); length += 7) {
    CAPTURE(length);
    try {
      const Texture cut = decode_texture(std::span(file).first(length), variant.name());
      CHECK((cut.levels == whole.levels));
    } catch (const Error& error) {
      CHECK_THAT(error.what(), mentions(variant.name()));
    }
  }
}

TEST_CASE("a header that lies is refused with the cause") {
  const auto [container, offset, value, cause] =
      GENERATE(table<Container, int, std::uint32_t, std::string>({
          {ktx2, 12, 147, "vkFormat 147"},
          {ktx2, 20, 0xFFFFFFFF, "limit of 4096"},
          {ktx2, 20, 4096, "wrong length"},
          {ktx2, 24, 0, "empty"},
          {ktx2, 36, 6, "cube map"},
          {ktx2, 40, 4, "cannot have 4 levels"},
          {ktx2, 44, 1, "zstd"},
          {ktx2, 44, 2, "does not decompress"},
          {ktx2, 60, 0xFFFFFFFF, "cut short"},
          {ktx2, 84, 0xFFFFFFFF, "cut short"},
          {dds, 4, 0, "wrong size"},
          {dds, 12, 4097, "limit of 4096"},
          {dds, 12, 4096, "cut short"},
          {dds, 28, 0x80000000, "levels"},
          {dds, 112, 0xFE00, "cube map"},
          {png, 45, 0, "damaged PNG"},
      }));
  Bytes file = small_file({container, PixelFormat::rgba8});
  poke(file, offset, value);
  CHECK_THAT(refusal(file, "a"), mentions(cause));
}

TEST_CASE("a KTX2 whose keys cannot be honoured is refused") {
  const auto [key, letter, cause] = GENERATE(table<std::string, char, std::string>({
      {"sunbake.version", '2', "later release"},
      {"sunbake.sourceSize", '-', "source size"},
      {"KTXorientation", 'l', "mirrored"},
  }));
  Bytes file = small_file({ktx2, PixelFormat::rgba8});
  poke(file, position_of(key, file) + key.size() + 1, letter, 1);
  CHECK_THAT(refusal(file, "a"), mentions(cause));
}

TEST_CASE("the writer refuses what the container cannot hold, and leaves nothing") {
  const TempDir folder;
  const auto file = folder / "a";
  const auto attempt = [&](Container container, const TextureInfo& info, int level, int length) {
    return error_of(file, [&] {
      TextureWriter writer(file, container, info);
      writer.write(level, 0, Bytes(length));
      writer.commit();
    });
  };
  CHECK_THAT(attempt(png, {.size = {4, 4}, .pixel = PixelFormat::bc7}, 0, 16),
             mentions("cannot hold"));
  CHECK_THAT(attempt(dds, {.size = {6, 4}, .pixel = PixelFormat::bc7}, 0, 32),
             mentions("multiple of 4"));
  CHECK_THAT(attempt(jpg, {.size = {1, 1}, .alpha = AlphaMode::straight}, 0, 4),
             mentions("jpg cannot hold alpha"));
  CHECK_THAT(
      attempt(dds, {.size = {4, 4}, .pixel = PixelFormat::bc1, .alpha = AlphaMode::straight}, 0, 8),
      mentions("bc1 cannot hold alpha"));
  CHECK_THAT(attempt(dds, {.size = {16385, 1}}, 0, 4), mentions("limit of 16384"));
  CHECK_THAT(attempt(dds, {.size = {2, 2}, .levels = 3}, 0, 16), mentions("3 levels"));
  CHECK_THAT(attempt(dds, {.size = {2, 2}}, 1, 4), mentions("no level 1"));
  CHECK_THAT(attempt(dds, {.size = {2, 2}}, 0, 24), mentions("do not fit"));
  CHECK_THAT(attempt(ktx2, {.size = {2, 2}}, 0, 8), mentions("not written"));
  CHECK(std::filesystem::is_empty(folder.path()));
}

TEST_CASE("what is not a picture is refused with the cause") {
  const TempDir folder;
  const auto cause = [&](const std::string& name) {
    return error_of(folder / name, [&] { read_picture(folder / name); });
  };
  write_text(folder / "empty.tga", "");
  write_text(folder / "pointer.png", "version https://git-lfs.github.com/spec/v1\noid sha256:0\n");
  write_text(folder / "words.jpg", "Some words that are no picture at all.");
  write_text(folder / "folder.tga/inside", "");
  REQUIRE(mkfifo((folder / "pipe.tga").c_str(), 0600) == 0);
  CHECK_THAT(cause("empty.tga"), mentions("is empty"));
  CHECK_THAT(cause("pointer.png"), mentions("git lfs pull"));
  CHECK_THAT(cause("words.jpg"), mentions("not a picture"));
  CHECK_THAT(cause("folder.tga"), mentions("is a folder"));
  CHECK_THAT(cause("pipe.tga"), mentions("not a plain file"));
  CHECK_THAT(cause("absent.tga"), mentions("No such file"));
}

TEST_CASE("a picture reads the same under any name") {
  const TempDir folder;
  const Container container = GENERATE(ktx2, dds, png, tga, tx, exr, bmp, pcx);
  const Texture texture =
      paint_texture(variants_of(container)[0].info({5, 3}, AlphaMode::straight));
  for (const char* name : {"SUN.TGA", "sól ☀ 1.png", "sun.jpg", "sun", "sun.<UDIM>.%04d.exr"}) {
    CAPTURE(container, name);
    write_texture(folder / name, container, texture);
    CHECK(read_picture(folder / name).image == decode_level<Rgba>(texture, 0));
  }
}

TEST_CASE("extensions are known in either case") {
  CHECK(has_picture_extension("art/SUN.TGA"));
  CHECK(has_picture_extension("sun.Jpeg"));
  CHECK_FALSE(has_picture_extension("tga"));
  CHECK_FALSE(has_picture_extension("sun.tga.meta"));
  CHECK(container_named(".DDS") == dds);
  CHECK(container_named("ktx2") == ktx2);
  CHECK(container_named(".JPEG") == jpg);
  CHECK(container_named("gif") == std::nullopt);
  CHECK(container_named("ktx") == std::nullopt);
}

}  // namespace
}  // namespace sunbake::test
