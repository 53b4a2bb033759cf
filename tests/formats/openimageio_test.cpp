// OpenImageIO as a second opinion: it reads what we write, and writes what we must read.
#include <OpenImageIO/imageio.h>

#include <cmath>
#include <random>

#include "formats/refusal.hpp"
#include "formats/samples.hpp"
#include "sunbake/pixels.hpp"
#include "support/files.hpp"

namespace sunbake::test {
namespace {

namespace fs = std::filesystem;
using OIIO::TypeDesc;

constexpr auto texel_stride = static_cast<OIIO::stride_t>(sizeof(Rgba));

std::vector<Image> read_every_level(const fs::path& file) {
  OIIO::ImageSpec config;
  config.attribute("oiio:UnassociatedAlpha", 1);
  const auto input = OIIO::ImageInput::open(file.string(), &config);
  REQUIRE(input);
  std::vector<Image> levels;
  for (int level = 0; input->seek_subimage(0, level); ++level) {
    const OIIO::ImageSpec& spec = input->spec();
    Image& image = levels.emplace_back(Size{spec.width, spec.height}, Rgba::all(1));
    REQUIRE(input->read_image(0, level, 0, spec.nchannels, TypeDesc::FLOAT, image.values().data(),
                              texel_stride));
  }
  return levels;
}

void check_same_levels(const fs::path& file, const Texture& texture) {
  const std::vector<Image> levels = read_every_level(file);
  REQUIRE(std::ssize(levels) == texture.info.levels);
  for (int level = 0; level < texture.info.levels; ++level) {
    const Image ours = decode_level<Rgba>(texture, level);
    REQUIRE(levels[level].size() == ours.size());
    // Decoders round the blends of BC1, BC2 and BC3 in their own ways.
    const bool blends =
        traits_of(texture.info.pixel).block_side > 1 && texture.info.pixel != PixelFormat::bc7;
    CHECK(largest_difference(levels[level], ours, 4) < (blends ? 1.01F / 255 : 1e-6F));
  }
}

/// Stores the first `channels` of each texel.
void write_with_openimageio(const fs::path& file, const Image& image, int channels,
                            const TypeDesc& type) {
  OIIO::ImageSpec spec(image.width(), image.height(), channels, type);
  spec.attribute("oiio:UnassociatedAlpha", 1);
  if (channels == 2) spec.alpha_channel = 1;
  const auto output = OIIO::ImageOutput::create(file.string());
  REQUIRE(output);
  REQUIRE(output->open(file.string(), spec));
  REQUIRE(output->write_image(TypeDesc::FLOAT, image.values().data(), texel_stride));
  REQUIRE(output->close());
}

TEST_CASE("OpenImageIO reads every level that we write") {
  const TempDir folder;
  const AlphaMode alpha = GENERATE(AlphaMode::opaque, AlphaMode::straight);
  for (const Variant& variant : every_variant()) {
    // It knows no KTX2 or PCX, and of DDS only the legacy header and BC7_UNORM.
    const bool newer_dds = variant.pixel == PixelFormat::rgba16f ||
                           variant.pixel == PixelFormat::rgba16 ||
                           variant.colour_space == ColourSpace::srgb;
    if (variant.container == Container::ktx2 || variant.container == Container::pcx ||
        (variant.container == Container::dds && newer_dds))
      continue;
    CAPTURE(variant.name(), alpha);
    const Texture texture = with_record(paint_texture(variant.info({72, 20}, alpha)));
    write_texture(folder / variant.name(), variant.container, texture);
    check_same_levels(folder / variant.name(), texture);
  }

  const Texture texture = paint_texture({.size = {9, 5}, .alpha = alpha});
  write_file(folder / "runs.tga", encode_tga(decode_level<Rgba8>(texture, 0), alpha));
  check_same_levels(folder / "runs.tga", texture);
}

TEST_CASE("our BC7 decoder agrees with OpenImageIO's on random blocks of every mode") {
  Texture texture{
      .info = {.size = {256, 512}, .pixel = PixelFormat::bc7, .alpha = AlphaMode::straight}};
  Bytes& blocks = texture.levels.emplace_back(byte_count(texture.info.size, PixelFormat::bc7));
  std::mt19937 random(4);
  for (std::size_t at = 0; at < blocks.size(); ++at) {
    const auto mode = at / 16 % 8;  // a block starts with that many zeros, then a one
    blocks[at] = static_cast<std::byte>(at % 16 == 0 ? (random() | 1) << mode : random());
  }
  const TempDir folder;
  write_texture(folder / "random.dds", Container::dds, texture);
  check_same_levels(folder / "random.dds", texture);
}

TEST_CASE("our BC1, BC2 and BC3 decoders agree with OpenImageIO's on random blocks") {
  const PixelFormat pixel = GENERATE(PixelFormat::bc1, PixelFormat::bc2, PixelFormat::bc3);
  Texture texture{.info = {.size = {128, 128}, .pixel = pixel}};
  std::mt19937 random(5);
  for (std::byte& bits : texture.levels.emplace_back(byte_count(texture.info.size, pixel)))
    bits = static_cast<std::byte>(random());
  const TempDir folder;
  write_texture(folder / "random.dds", Container::dds, texture);
  check_same_levels(folder / "random.dds", texture);
}

TEST_CASE("OpenImageIO finds the colour space of a PNG and of an EXR") {
  const auto [container, pixel, name] = GENERATE(table<Container, PixelFormat, std::string>(
      {{Container::png, PixelFormat::rgba8, "srgb"},
       {Container::exr, PixelFormat::rgba16f, "linear"}}));
  const TempDir folder;
  const Variant variant{container, pixel, ColourSpace::srgb};
  write_texture(folder / variant.name(), container,
                paint_texture(variant.info({4, 4}, AlphaMode::opaque)));
  const auto input = OIIO::ImageInput::open((folder / variant.name()).string());
  CHECK(OIIO::Strutil::lower(input->spec().get_string_attribute("oiio:ColorSpace")) == name);
}

TEST_CASE("OpenImageIO finds an opaque BC7 glow opaque throughout, and its black black") {
  const Rgba tint = GENERATE(Rgba(1, 1, 1, 0), Rgba(1, 0.5F, 0, 0), Rgba(0.3F, 0.6F, 1, 0));
  const Rgba black(0, 0, 0, 1);
  const Painter glow = [&](int x, int y, Size size) {
    const float radius =
        std::hypot((x + 0.5F) / size.width - 0.5F, (y + 0.5F) / size.height - 0.5F);
    return black + tint * std::pow(std::max(0.0F, 1 - 2.5F * radius), 2.0F);
  };
  const TempDir folder;
  const TextureInfo info =
      Variant{Container::dds, PixelFormat::bc7}.info({128, 128}, AlphaMode::opaque);
  // A reader that is told that there is no alpha would not show it.
  Texture texture = paint_texture(info, glow);
  texture.info.alpha = AlphaMode::straight;
  write_texture(folder / "glow.dds", Container::dds, texture);
  for (const Image& level : read_every_level(folder / "glow.dds")) {
    const Image wanted = paint(level.size(), glow);
    CHECK(std::ranges::equal(wanted.values(), level.values(), [&](const Rgba& was, const Rgba& is) {
      return was == black ? is == black : is[alpha_channel] == 1;
    }));
  }
}

TEST_CASE("straight alpha stays straight in every format that has it") {
  const std::string name = GENERATE("a.webp", "a.tif", "a.bmp", "a.sgi", "a.png");
  CAPTURE(name);
  const TempDir folder;
  const Image orange({16, 16}, {1, 0.5F, 0, 0.3F});
  write_with_openimageio(folder / name, orange, 4, TypeDesc::UINT8);
  const Picture picture = read_picture(folder / name);
  CHECK(picture.alpha == DeclaredAlpha::straight);
  CHECK(picture.image(8, 8)[0] == Approx(1).margin(0.03));  // WebP is lossy
  CHECK(picture.image(8, 8)[alpha_channel] == Approx(0.3).margin(0.003));
}

TEST_CASE("other programs' pictures keep their precision and their channels") {
  using enum SampleType;
  const auto [name, type, channels, samples, tolerance] =
      GENERATE(table<std::string, TypeDesc, int, SampleType, float>({
          {"a.png", TypeDesc::UINT8, 1, uint8, 0.51F / 255},
          {"a.png", TypeDesc::UINT8, 4, uint8, 0.51F / 255},
          {"a.png", TypeDesc::UINT16, 2, uint16, 0.51F / 65535},
          {"a.png", TypeDesc::UINT16, 3, uint16, 0.51F / 65535},
          {"a.bmp", TypeDesc::UINT8, 3, uint8, 0.51F / 255},
          {"a.jpg", TypeDesc::UINT8, 1, uint8, 3.0F / 255},
          {"a.tif", TypeDesc::UINT8, 2, uint8, 0.51F / 255},
          {"a.tif", TypeDesc::UINT16, 4, uint16, 0.51F / 65535},
          {"a.tif", TypeDesc::FLOAT, 3, floating, 0.0F},
          {"a.exr", TypeDesc::HALF, 3, floating, 0x1p-11F},
          {"a.exr", TypeDesc::FLOAT, 4, floating, 0.0F},
          {"a.sgi", TypeDesc::UINT8, 3, uint8, 0.51F / 255},
          {"a.ppm", TypeDesc::UINT8, 3, uint8, 0.51F / 255},
          {"a.hdr", TypeDesc::FLOAT, 3, floating, 0x1p-7F},
      }));
  CAPTURE(name, type.c_str(), channels);
  const TempDir folder;
  Image image = paint({19, 7}, slopes);
  write_with_openimageio(folder / name, image, channels, type);
  for (Rgba& texel : image.values()) {
    const float alpha = channels % 2 == 0 ? texel[channels - 1] : 1;
    if (channels < 3) texel = Rgba::all(texel[0]);
    texel[alpha_channel] = alpha;
  }

  const Bytes file = read_file(folder / name);
  const Picture picture = decode_picture(file, "wrongly named.tga");
  CHECK(picture.samples == samples);
  CHECK(picture.alpha == (channels % 2 != 0 ? DeclaredAlpha::none
                          : name == "a.exr" ? DeclaredAlpha::premultiplied
                                            : DeclaredAlpha::straight));
  REQUIRE(picture.image.size() == image.size());
  CHECK(largest_difference(picture.image, image, 4) <= tolerance);
  CHECK(largest_difference(decode_level<Rgba>(decode_texture(file, name), 0), image, 4) <=
        tolerance + 0x1p-11F);
  CHECK_THAT(refusal(std::span(file).first(file.size() - 40), name), mentions("cut short"));
}

TEST_CASE("other programs' pictures are refused past the limit") {
  const TempDir folder;
  const fs::path file = folder / GENERATE("wide.png", "wide.jpg", "wide.tif", "wide.exr");
  write_with_openimageio(file, Image({max_source_side + 1, 1}), 3, TypeDesc::UINT8);
  CHECK_THAT(error_of(file, [&] { read_picture(file); }), mentions("limit of 4096"));
  CHECK(read_texture(file).info.size.width == max_source_side + 1);
}

TEST_CASE("each page of a TIFF, and each frame of a WebP, is read") {
  const TempDir folder;
  const std::array<std::uint8_t, 3> greys{200, 100, 50};
  const OIIO::ImageSpec spec(4, 4, 3, OIIO::TypeDesc::UINT8);
  const auto add_picture = [&](OIIO::ImageOutput& output, const std::string& name,
                               std::uint8_t grey, bool is_first) {
    REQUIRE(output.open((folder / name).string(), spec,
                        is_first ? OIIO::ImageOutput::Create : OIIO::ImageOutput::AppendSubimage));
    REQUIRE(output.write_image(spec.format, std::vector(spec.image_bytes(), grey).data()));
  };
  const auto riff_chunk = [](const std::string& name, const std::string& data) {
    const auto size = static_cast<std::uint32_t>(data.size());
    return name + std::string(reinterpret_cast<const char*>(&size), sizeof size) + data;
  };
  const std::string sides("\3\0\0\3\0\0", 6);  // less one
  std::string webp = "WEBP" + riff_chunk("VP8X", std::string("\2\0\0\0", 4) + sides) +
                     riff_chunk("ANIM", std::string(6, 0));
  const auto tiff = OIIO::ImageOutput::create("tiff");
  for (const std::uint8_t grey : greys) {
    add_picture(*tiff, "pages.tif", grey, grey == greys[0]);
    const auto still = OIIO::ImageOutput::create("webp");
    add_picture(*still, "still.webp", grey, true);
    still->close();
    webp += riff_chunk("ANMF", std::string(6, 0) + sides + std::string("\1\0\0\2", 4) +
                                   read_text(folder / "still.webp").substr(12));
  }
  tiff->close();
  write_text(folder / "frames.webp", riff_chunk("RIFF", webp));

  for (const char* name : {"pages.tif", "frames.webp"}) {
    CAPTURE(name);
    REQUIRE(count_frames(folder / name) == 3);
    for (int frame = 0; frame < 3; ++frame)
      CHECK(255 * read_stored_picture(folder / name, frame).picture.image(1, 1)[0] ==
            Approx(greys[frame]).margin(3));
  }
}

}  // namespace
}  // namespace sunbake::test
