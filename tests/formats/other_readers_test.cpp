// Readers that we did not write confirm what OpenImageIO cannot: KTX2, and DDS with a DX10 header.
#include <cstdlib>

#include "formats/refusal.hpp"
#include "formats/samples.hpp"
#include "sunbake/archive.hpp"
#include "sunbake/bake.hpp"
#include "sunbake/pixels.hpp"
#include "support/files.hpp"

namespace sunbake::test {
namespace {

namespace fs = std::filesystem;

std::string argument(const fs::path& path) {
  return " '" + path.string() + "'";
}

/// What a command prints. It must succeed.
std::string output_of(const std::string& command) {
  const TempDir folder;
  CAPTURE(command);
  REQUIRE(std::system((command + " >" + argument(folder / "output")).c_str()) == 0);
  return read_text(folder / "output");
}

/// What the specifications say of each format; not taken from the code under test.
struct Expected {
  const char* format;
  const char* descriptor;
  const char* dxgi;
};

Expected expected_of(const Variant& variant) {
  const bool srgb = variant.colour_space == ColourSpace::srgb;
  if (variant.pixel == PixelFormat::rgba16f) {
    return {"97 of 2", "1, transfer 1, flags 1, block 8\nchannels c0 c1 c2 cf\n", "10"};
  }
  if (variant.pixel == PixelFormat::rgba16)
    return {"91 of 2", "1, transfer 1, flags 1, block 8\nchannels 0 1 2 f\n", "11"};
  if (variant.pixel == PixelFormat::bc1) {
    return srgb ? Expected{"134 of 1", "128, transfer 2, flags 0, block 8\nchannels 1\n", "72"}
                : Expected{"133 of 1", "128, transfer 1, flags 0, block 8\nchannels 1\n", nullptr};
  }
  if (variant.pixel == PixelFormat::bc2) {
    return srgb ? Expected{"136 of 1", "129, transfer 2, flags 1, block 16\nchannels 1f 0\n", "75"}
                : Expected{"135 of 1", "129, transfer 1, flags 1, block 16\nchannels f 0\n",
                           nullptr};
  }
  if (variant.pixel == PixelFormat::bc3) {
    return srgb ? Expected{"138 of 1", "130, transfer 2, flags 1, block 16\nchannels 1f 0\n", "78"}
                : Expected{"137 of 1", "130, transfer 1, flags 1, block 16\nchannels f 0\n",
                           nullptr};
  }
  if (variant.pixel == PixelFormat::bc7) {
    return srgb ? Expected{"146 of 1", "134, transfer 2, flags 1, block 16\nchannels 0\n", "99"}
                : Expected{"145 of 1", "134, transfer 1, flags 1, block 16\nchannels 0\n", "98"};
  }
  return srgb ? Expected{"43 of 1", "1, transfer 2, flags 1, block 4\nchannels 0 1 2 1f\n", "29"}
              : Expected{"37 of 1", "1, transfer 1, flags 1, block 4\nchannels 0 1 2 f\n", nullptr};
}

TEST_CASE("ktx-parse reads every level of every kind of KTX2") {
  const fs::path readers = source_dir() / "tests/formats/readers";
  if (!fs::exists(readers / "node_modules")) return skip("run 'npm ci' in tests/formats/readers");
  const TempDir folder;
  for (const Variant& variant : variants_of(Container::ktx2)) {
    const fs::path file = folder / variant.name();
    const Texture texture =
        with_record(paint_texture(variant.info({24, 16}, AlphaMode::premultiplied)));
    write_texture(file, Container::ktx2, texture, {variant.zstd_level});

    const std::string header =
        output_of("node" + argument(readers / "unpack-ktx2.js") + argument(file));
    const bool zstd = variant.zstd_level > 0;
    const Expected expected = expected_of(variant);
    CHECK_THAT(header, mentions(std::string("format ") + expected.format + ", 24x16\n"));
    CHECK_THAT(header, mentions(zstd ? "5 levels, compression 2\n" : "5 levels, compression 0\n"));
    CHECK_THAT(header, mentions(std::string("model ") + expected.descriptor));
    CHECK_THAT(header, mentions("KTXwriter=sunbake " + std::string(version())));
    CHECK_THAT(header, mentions("sunbake.sourceSize=3x2\n"));
    for (int level = 0; level < texture.info.levels; ++level) {
      const std::string stored = file.string() + "." + std::to_string(level);
      const std::string raw = zstd ? output_of("zstd -dc" + argument(stored)) : read_text(stored);
      CHECK(std::ranges::equal(std::as_bytes(std::span(raw)), texture.levels[level]));
    }
  }
}

TEST_CASE("NVIDIA's tools read every DX10 header, and the levels follow it") {
  if (std::system("command -v nvddsinfo >/dev/null") != 0)
    return skip("nvddsinfo is not installed");
  const TempDir folder;
  for (const Variant& variant : variants_of(Container::dds)) {
    const char* const dxgi = expected_of(variant).dxgi;
    if (dxgi == nullptr) continue;
    const fs::path file = folder / variant.name();
    const Texture texture = with_record(paint_texture(variant.info({24, 16}, AlphaMode::straight)));
    write_texture(file, Container::dds, texture);

    const std::string header = output_of("nvddsinfo" + argument(file));
    CHECK_THAT(header, mentions("Height: 16\nWidth: 24\n"));
    CHECK_THAT(header, mentions("Mipmap count: 5\n"));
    CHECK_THAT(header, mentions(std::string("DXGI Format: ") + dxgi + " "));
    CHECK_THAT(header, mentions("Resource dimension: 3 "));
    Bytes levels;
    for (const Bytes& level : texture.levels)
      levels.insert(levels.end(), level.begin(), level.end());
    const Bytes written = read_file(file);
    CHECK(std::ranges::equal(std::span(written).subspan(148, levels.size()), levels));
  }
}

TEST_CASE("BC1, BC2 and BC3 come nearer to the stand-ins' bakes than nvcompress does") {
  if (std::system("command -v nvcompress >/dev/null") != 0)
    return skip("nvcompress is not installed");
  const PixelFormat pixel = GENERATE(PixelFormat::bc1, PixelFormat::bc2, PixelFormat::bc3);
  const std::string name = GENERATE("sunflare1.tga", "sunflare4.tga", "sunlayer2.tga");
  CAPTURE(traits_of(pixel).name, name);
  Picture picture = read_picture(source_dir() / "testdata" / name);
  // BC2 can hold faint alpha only by speckle, which PSNR counts against it.
  if (pixel == PixelFormat::bc3) {
    picture.alpha = DeclaredAlpha::straight;
    for (Rgba& texel : picture.image.values()) texel[alpha_channel] = texel[1];
  }
  const Texture baked =
      draw_texture(analyse(prepare(picture), {.method = Method::filter, .scale = 2}).model, 2);
  const Image wanted = decode_level<Rgba>(baked, 0);
  const auto squared_error = [&](const Texture& texture) {
    const Image found = decode_level<Rgba>(texture, 0);
    double sum = 0;
    for (std::size_t at = 0; at < wanted.size().area(); ++at) {
      for (const float miss : (found.values()[at] - wanted.values()[at]).channels)
        sum += miss * miss;
    }
    return sum;
  };
  const TempDir folder;
  write_texture(folder / "a.tga", Container::tga, baked);
  output_of("nvcompress -nocuda -nomips -" + std::string(traits_of(pixel).name) +
            argument(folder / "a.tga") + argument(folder / "a.dds"));
  const Texture ours =
      paint_texture({.size = wanted.size(), .pixel = pixel, .alpha = baked.info.alpha},
                    [&](int x, int y, Size) { return wanted(x, y); });
  CHECK(squared_error(ours) <= squared_error(read_texture(folder / "a.dds")));
}

TEST_CASE("Info-ZIP reads our archives, and we read its") {
  if (std::system("command -v unzip zip >/dev/null") != 0) return skip("zip is not installed");
  const TempDir folder;
  const std::string text(5000, 'x');
  ArchiveWriter writer(folder / "ours.pk3");
  writer.add("gfx/sól.txt", std::as_bytes(std::span(text)));
  writer.add("a", bytes({7}));
  writer.commit();
  CHECK_THAT(output_of("unzip -t" + argument(folder / "ours.pk3")), mentions("No errors"));
  CHECK(output_of("unzip -p" + argument(folder / "ours.pk3")) == "\7" + text);

  write_text(folder / "gfx/a.txt", text);
  const auto zipped = [&](const std::string& flags) {
    output_of("cd" + argument(folder.path()) + " && rm -f a.zip && zip -r " + flags + " a.zip gfx");
    return folder / "a.zip/gfx/a.txt";
  };
  for (const char* flags : {"-0", "-9", "-fd"})
    CHECK(read_file(zipped(flags)).size() == text.size());
  CHECK(Archive(folder / "a.zip").names() == std::vector<std::string>{"gfx/a.txt"});
  for (const auto& [flags, cause] :
       {std::pair("-P word", "encrypted"), std::pair("-Z bzip2", "method 12")}) {
    const fs::path member = zipped(flags);
    CHECK_THAT(error_of(member, [&] { read_file(member); }), mentions(cause));
  }
}

}  // namespace
}  // namespace sunbake::test
