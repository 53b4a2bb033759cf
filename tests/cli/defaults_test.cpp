// With no flags, nothing is clipped, mis-tagged or dropped.
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "cli/support/project.hpp"
#include "formats/old_samples.hpp"
#include "sunbake/archive.hpp"
#include "sunbake/pixels.hpp"
#include "sunbake/read.hpp"

namespace sunbake::test {
namespace {

namespace fs = std::filesystem;

/// A grey glow of this height, in any container.
void write_glow(const fs::path& file, TextureInfo info, float peak,
                const WriteOptions& options = {}) {
  info.size = {16, 16};
  const Texture texture = paint_texture(info, [&](int x, int y, Size) {
    const float height = std::max(0.0F, 1 - std::hypot(x - 7.5F, y - 7.5F) / 6);
    return Rgba(peak * height * height, peak * height * height, peak * height * height, 1);
  });
  write_texture(file, container_named(file.extension().string()).value(), texture, options);
}

/// The mean of red, as it is stored or with the sRGB curve taken off.
double mean_red(const Project& project, const fs::path& file, bool decoded = false) {
  const Image image = decode_level<Rgba>(project.texture(file), 0);
  double sum = 0;
  for (const Rgba& texel : image.values()) sum += decoded ? srgb_to_linear(texel[0]) : texel[0];
  return sum / image.size().area();
}

Approx within_a_percent(double value) {
  return Approx(value).epsilon(0.01);
}

TEST_CASE("light above white goes into half floats, and elsewhere fails unless it may be clipped") {
  const Project project;
  write_glow(project / "sun.ktx2", {.pixel = PixelFormat::rgba16f}, 40);
  const double light = mean_red(project, "sun.ktx2");
  project.expect(0, {"bake", "sun.ktx2", "-o", "out", "--format", "ktx2,dds"});
  for (const char* file : {"out/sun.ktx2", "out/sun.dds"})
    CHECK(mean_red(project, file) == within_a_percent(light));

  const auto error_of = [&](int status, const Arguments& command) {
    return project.expect_json(status, command)
        .at("/textures/0/outputs/0/check/levels/0/error_percent"_json_pointer)
        .get<double>();
  };
  const double error = error_of(1, {"bake", "sun.ktx2", "-o", "cut", "--format", "png"});
  CHECK(error == Approx(100 * (mean_red(project, "cut/sun.png", true) / light - 1)).margin(0.1));
  CHECK(error < -70);
  CHECK_THAT(project.expect(1, {"check", "sun.ktx2", "cut"}).err, says("--clip"));
  project.expect(1, {"bake", "sun.ktx2", "-o", "out", "--pixel", "bc7"});
  CHECK(error_of(0, {"bake", "sun.ktx2", "-o", "cut", "--format", "png", "--clip"}) ==
        Approx(error).margin(0.1));
  CHECK(error_of(0, {"check", "sun.ktx2", "cut"}) == Approx(error).margin(0.1));
}

TEST_CASE("a ring file's light above white is kept or counted too") {
  const Project project;
  project.write("a.rings.toml",
                "size = 16\nceiling = 2550\nstops = [{ radius = 0, colour = [2550, 0, 0] }, { "
                "radius = 6, colour = '#000000' }]");
  project.expect(0, {"bake", "a.rings.toml", "-o", "out"});
  CHECK(project.texture("out/a.ktx2").info.pixel == PixelFormat::rgba16f);
  project.expect(1, {"bake", "a.rings.toml", "-o", "out", "--format", "tga"});
  project.expect(0, {"bake", "a.rings.toml", "-o", "out", "--format", "tga", "--clip"});
  project.expect(0, {"check", "a.rings.toml", "out"});
}

TEST_CASE("a source's sRGB tag is obeyed and kept") {
  const Project project;
  write_glow(project / "sun.dds", {.colour_space = ColourSpace::srgb}, 1);
  project.expect(0, {"bake", "sun.dds", "-o", "out", "--format", "ktx2,dds"});
  for (const char* file : {"out/sun.ktx2", "out/sun.dds"}) {
    CHECK(project.texture(file).info.colour_space == ColourSpace::srgb);
    CHECK(mean_red(project, file, true) == within_a_percent(mean_red(project, "sun.dds", true)));
  }
}

TEST_CASE("gamma is converted into and out of EXR, unless stored values are asked for") {
  const Project project;
  project.write_tga("bytes.tga");
  write_glow(project / "linear.exr", {.pixel = PixelFormat::rgba16f}, 0.8F);
  project.expect(0, {"bake", "bytes.tga", "linear.exr", "-o", "out", "--format", "exr,png"});
  CHECK(mean_red(project, "out/bytes.exr") ==
        within_a_percent(mean_red(project, "bytes.tga", true)));
  CHECK(mean_red(project, "out/bytes.png") == within_a_percent(mean_red(project, "bytes.tga")));
  CHECK(mean_red(project, "out/linear.png", true) ==
        within_a_percent(mean_red(project, "linear.exr")));
  CHECK(mean_red(project, "out/linear.exr") == within_a_percent(mean_red(project, "linear.exr")));

  project.expect(0, {"bake", "bytes.tga", "linear.exr", "-o", "out", "--format", "exr,png",
                     "--colorspace", "stored"});
  CHECK(mean_red(project, "out/bytes.exr") == within_a_percent(mean_red(project, "bytes.tga")));
  CHECK(mean_red(project, "out/linear.png") == within_a_percent(mean_red(project, "linear.exr")));
}

TEST_CASE("gamma, a sprite's offset and the orientation are carried over, and no other Exif") {
  const Project project;
  const Bytes gamma = bytes({0, 1, 0x86, 0xA0});
  // Little-endian, with an orientation of 6 after a tag of text.
  const Bytes exif = bytes({'I', 'I', 42, 0,    8, 0, 0, 0, 2, 0, 0x0E, 1, 2, 0, 4, 0, 0, 0, 'w',
                            'h', 'o', 0,  0x12, 1, 3, 0, 1, 0, 0, 0,    6, 0, 0, 0, 0, 0, 0, 0});
  const Bytes orientation =
      bytes({'M', 'M', 0, 42, 0, 0, 0, 8, 0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, 6, 0, 0, 0, 0, 0, 0});
  Bytes png = with_chunk(encode_png(glow(), AlphaMode::opaque), "gAMA", gamma);
  png = with_chunk(with_chunk(png, "eXIf", exif), "grAb", bytes({0, 0, 0, 8, 255, 255, 255, 253}));
  write_file(project / "art/a.png", png);
  Bytes segment = bytes({'E', 'x', 'i', 'f', 0, 0});
  segment.insert(segment.end(), exif.begin(), exif.end());
  write_glow(project / "art/b.jpg", {}, 1, {.chunks = {{"APP1", segment}}});
  project.expect(0, {"bake", "art", "-o", "out", "--format", "same", "--scale", "4"});

  const auto holds = [&](const char* file, const Bytes& part) {
    const Bytes bytes = read_file(project / file);
    return std::search(bytes.begin(), bytes.end(), part.begin(), part.end()) != bytes.end();
  };
  CHECK(holds("out/a.png", png_chunk("gAMA", gamma)));
  CHECK(holds("out/a.png", png_chunk("grAb", bytes({0, 0, 0, 32, 255, 255, 255, 244}))));
  CHECK(holds("out/a.png", png_chunk("eXIf", orientation)));
  CHECK(holds("out/b.jpg", orientation));
  CHECK_FALSE(holds("out/b.jpg", bytes({'w', 'h', 'o', 0})));
}

TEST_CASE("sixteen bits stay sixteen") {
  const std::string name = GENERATE("faint.png", "faint.dds", "faint.ktx2");
  const Project project;
  write_glow(project / name, {.pixel = PixelFormat::rgba16}, 0.003F);
  project.expect(0, {"bake", name, "-o", "out", "--format", "same"});
  const Texture baked = project.texture("out/" + name);
  CHECK(baked.info.pixel == PixelFormat::rgba16);
  CHECK(mean_red(project, "out/" + name) == within_a_percent(mean_red(project, name)));
  std::set<float> values;
  const Image level = decode_level<Rgba>(baked, 0);
  for (const Rgba& texel : level.values()) values.insert(texel[0]);
  CHECK(values.size() > 100);
}

TEST_CASE("the same format is a DDS's own FourCC") {
  const Project project;
  write_glow(project / "art/dxt4.dds",
             {.pixel = PixelFormat::bc3, .alpha = AlphaMode::premultiplied}, 1,
             {.four_cc = "DXT4"});
  write_glow(project / "art/half.dds", {.pixel = PixelFormat::rgba16f}, 4, {.four_cc = "q"});
  project.expect(0, {"bake", "art", "-o", "out", "--format", "same"});
  CHECK(project.read("out/dxt4.dds").substr(84, 4) == "DXT4");
  CHECK(project.read("out/half.dds").substr(84, 4) == std::string("q\0\0\0", 4));  // 113

  write_file(project / "bump.dds",
             Dds{.flags = 0x80000, .bits = 16, .masks = {0xFF, 0xFF00}, .texels = Bytes(2)}.file());
  CHECK_THAT(project.expect(2, {"bake", "bump.dds", "-o", "out", "--format", "same"}).err,
             says("V8U8") && !says("damaged"));
}

TEST_CASE("the same format is refused by name for a DDS that only OpenImageIO reads") {
  const Project project;
  write_glow(project / "normals.dds", {.pixel = PixelFormat::bc3}, 1);
  project.write("normals.dds", project.read("normals.dds").replace(84, 4, "RXGB"));
  CHECK_THAT(project.expect(2, {"bake", "normals.dds", "-o", "out", "--format", "same"}).err,
             says("RXGB"));
  CHECK(project.files("out").empty());
}

TEST_CASE("every frame of an animated PNG is baked") {
  const Project project;
  const Bytes file = animated_png({{glow()}, {glow({.peak = 120})}, {glow({.peak = 60})}});
  write_file(project / "boom.png", file);
  project.expect(0, {"bake", "boom.png", "-o", "out", "--scale", "2"});
  REQUIRE(project.files("out") == Names{"boom-000.ktx2", "boom-001.ktx2", "boom-002.ktx2"});
  CHECK(mean_red(project, "out/boom-001.ktx2") ==
        within_a_percent(mean_red(project, "out/boom-000.ktx2") / 2));
  project.expect(0, {"check", "boom.png", "out"});

  write_file(project / "hidden.tga", file);
  CHECK_THAT(project.expect(2, {"bake", "hidden.tga", "-o", "out"}).err, says("3 frames"));
}

TEST_CASE("a linked folder is followed, but not round in a circle") {
  const Project project;
  project.write_tga("art/sun.tga");
  project.write_tga("shared/moon.tga");
  fs::create_directory_symlink("../shared", project / "art/common");
  fs::create_directory_symlink("../art", project / "shared/back");
  fs::create_directory_symlink("..", project / "art/up");
  project.expect(0, {"bake", "art", "-o", "out", "--scale", "1"});
  CHECK(project.files("out") == Names{"common/moon.ktx2", "sun.ktx2"});
}

TEST_CASE("a large source gets a lower scale, and the run says so") {
  const auto [side, scale] = GENERATE(table<int, int>({{512, 8}, {1024, 4}, {2049, 1}}));
  const Project project;
  project.write_tga("beam.tga", Pixels({side, 2}, {9, 9, 9, 255}));
  const Finished baked = project.expect(0, {"bake", "beam.tga", "-o", "hd.pk3"});
  CHECK(project.texture("hd.pk3/beam.ktx2").info.size.width == side * scale);
  CHECK((baked.err.find("a scale of " + std::to_string(scale)) != std::string::npos) ==
        (scale < 8));
  project.expect(0, {"bake", "beam.tga", "-o", "out", "--scale", "7"});
  CHECK(project.texture("out/beam.ktx2").info.size.width == side * 7);
}

TEST_CASE("archives as other tools write them are read") {
  const Project project;
  for (const char* name : {"a.tga", "Xgfx/b.tga", "Yclair.tga"}) project.write_tga(name);
  project.write("Z", "");
  REQUIRE(run({"zip", "-q", "-fz", "game.zip", "a.tga", "Xgfx/b.tga", "Yclair.tga", "Z"},
              {project.path()})
              .status == 0);
  std::string zip = project.read("game.zip");
  for (const auto& [from, to] :
       {std::pair("Xgfx/", "/gfx/"), {"Yclair", "\x82\x63lair"}, {"ZUT", "/UT"}}) {
    for (std::size_t at = 0; (at = zip.find(from)) != std::string::npos;)
      zip.replace(at, std::string_view(from).size(), to);
  }
  project.write("game.zip", zip);
  project.expect(0, {"bake", "game.zip", "-o", "out", "--scale", "1"});
  CHECK(project.files("out") == Names{"a.ktx2", "gfx/b.ktx2", "\u00E9clair.ktx2"});
}

TEST_CASE("a clash costs only the files that clash, and a pack says how to leave one out") {
  const Project project;
  for (const char* name : {"art/gfx/a.tga", "art/gfx/a.jpg", "art/gfx/b.tga"})
    project.write_tga(name);
  project.write("sunbake.toml", "[[texture]]\nsource = 'art'");
  CHECK_THAT(project.expect(2, {"bake", "art", "-o", "out"}).err, says("a.tga") && says("a.jpg"));
  CHECK(project.files("out") == Names{"gfx/b.ktx2"});
  project.expect(2, {"build"});
  CHECK(project.files("baked") == Names{"gfx/b.ktx2", "sunbake.lock"});

  CHECK_THAT(project.expect(2, {"bake", "art", "-o", "hd.pk3"}).err, says("--exclude gfx/a.jpg"));
  CHECK_FALSE(fs::exists(project / "hd.pk3"));
  project.expect(0, {"bake", "art", "-o", "hd.pk3", "--exclude", "gfx/a.jpg"});
}

}  // namespace
}  // namespace sunbake::test
