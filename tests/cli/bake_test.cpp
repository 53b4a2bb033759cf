// `sunbake bake`, as a user runs it.
#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/support/project.hpp"
#include "sunbake/pixels.hpp"

namespace sunbake::test {
namespace {

bool is_black(const Rgba8& texel) {
  return texel[0] == 0 && texel[1] == 0 && texel[2] == 0;
}

bool has_black_border(const Pixels& pixels) {
  for (int y = 0; y < pixels.height(); ++y) {
    for (int x = 0; x < pixels.width(); ++x) {
      const bool outermost =
          x == 0 || y == 0 || x + 1 == pixels.width() || y + 1 == pixels.height();
      if (outermost && !is_black(pixels(x, y))) return false;
    }
  }
  return true;
}

TEST_CASE("bake writes KTX2 at eight times the size with every level") {
  const Project project;
  project.write_tga("sun.tga", glow({.size = {16, 12}}));
  const Finished baked = project.expect(0, {"bake", "sun.tga", "-o", "out"});

  CHECK(project.files("out") == Names{"sun.ktx2"});
  const TextureInfo info = project.texture("out/sun.ktx2").info;
  CHECK(info ==
        TextureInfo{
            .size = {128, 96}, .levels = 8, .source_size = Size{16, 12}, .record = info.record});
  CHECK_THAT(baked.out, says("128x96") && says("out/sun.ktx2"));
  CHECK(baked.err.empty());

  const auto bytes = project.contents("out");
  project.expect(0, {"bake", "sun.tga", "-o", "fit", "--method", "fit"});
  CHECK((project.contents("fit") == bytes));
}

TEST_CASE("every container of one bake holds the same texels and passes check") {
  const Project project;
  project.write_tga("sun.tga");
  project.expect(0, {"bake", "sun.tga", "-o", "out", "--format", "ktx2,dds,png", "--format",
                     "tga,tx,exr", "--png-mips", "--zstd", "--scale", "2"});

  const Texture ktx2 = project.texture("out/sun.ktx2");
  REQUIRE(ktx2.info.levels == 6);
  CHECK((project.texture("out/sun.dds").levels == ktx2.levels));
  CHECK((project.texture("out/sun.tx").levels == ktx2.levels));
  CHECK((project.texture("out/sun.tga").levels == std::vector(1, ktx2.levels[0])));
  CHECK((project.texture("out/sun.png").levels == std::vector(1, ktx2.levels[0])));
  for (int level = 1; level < 6; ++level) {
    const std::string file = "out/sun.mip" + std::to_string(level) + ".png";
    CHECK((project.texture(file).levels == std::vector(1, ktx2.levels[level])));
  }
  CHECK(project.texture("out/sun.exr").info.pixel == PixelFormat::rgba16f);
  CHECK_THAT(project.expect(0, {"check", "sun.tga", "out"}).out, says("6 checked"));
}

TEST_CASE("zstd makes KTX2 smaller and changes no texel") {
  const Project project;
  project.write_tga("sun.tga");
  project.expect(0, {"bake", "sun.tga", "-o", "plain"});
  project.expect(0, {"bake", "sun.tga", "-o", "packed", "--zstd-level", "9"});
  CHECK(project.read("packed/sun.ktx2").size() < project.read("plain/sun.ktx2").size() / 2);
  CHECK((project.texture("packed/sun.ktx2").levels == project.texture("plain/sun.ktx2").levels));
}

TEST_CASE("bake reports the same figures that check reads back from the file") {
  const std::string pixel = GENERATE("rgba8", "rgba16f", "bc7");
  const std::string colour_space = GENERATE("stored", "srgb");
  CAPTURE(pixel, colour_space);
  const Project project;
  project.write_tga("sun.tga");
  const auto baked = project.expect_json(
      0, {"bake", "sun.tga", "-o", "out", "--pixel", pixel, "--colorspace", colour_space});
  const auto checked = project.expect_json(0, {"check", "sun.tga", "out/sun.ktx2"});

  const auto levels = "/textures/0/outputs/0/check/levels"_json_pointer;
  REQUIRE(baked.at(levels).size() == 8);
  for (std::size_t level = 0; level < 8; ++level) {
    const double read_back = checked.at(levels).at(level).at("light").at(0);
    CHECK(baked.at(levels)[level].at("light").at(0).get<double>() == Approx(read_back));
  }
}

TEST_CASE("a filter at scale 1 keeps level 0 exact") {
  const Project project;
  const Pixels source = noise({13, 7});
  project.write_tga("sky.tga", source, AlphaMode::straight);
  const Finished baked =
      project.expect(0, {"bake", "sky.tga", "-o", "out", "--method", "filter", "--scale", "1"});
  CHECK((project.level("out/sky.ktx2") == source));
  CHECK(baked.err.empty());
}

TEST_CASE("folders are mirrored without what is hidden or baked or no picture") {
  const Project project;
  for (const char* name : {"art/a.tga", "art/deep/er/B.TGA", "art/.git/c.tga", "art/._a.tga"}) {
    project.write_tga(name);
  }
  project.write("art/notes.txt", "to do");
  for (const char* input : {"art", "art/", "./art/."}) {
    project.expect(0, {"bake", input, "art/a.tga", "-o", "art/baked", "--scale", "1"});
    CHECK(project.files("art/baked") == Names{"a.ktx2", "deep/er/B.ktx2"});
  }
}

TEST_CASE("the bakes of a build are not taken for sources") {
  const Project project;
  project.write_tga("game/a.tga");
  project.write("game/sunbake.toml", "[[texture]]\nsource = 'a.tga'\nscale = 1\n");
  project.expect(0, {"build", "game"});
  project.expect(0, {"bake", "game", "-o", "out", "--scale", "1"});
  CHECK(project.files("out") == Names{"a.ktx2"});
}

TEST_CASE("a manifest among the sources is one bad input") {
  const Project project;
  project.write_tga("a.tga");
  project.write("b.toml", "");
  CHECK_THAT(project.expect(2, {"bake", "a.tga", "b.toml", "-o", "out"}).err,
             says("b.toml: a manifest is for sunbake build"));
  CHECK(project.files("out") == Names{"a.ktx2"});
}

TEST_CASE("a picture's name is no output folder") {
  const Project project;
  project.write_tga("a.tga");
  CHECK_THAT(project.expect(2, {"bake", "a.tga", "-o", "out.png"}).err, says("--format"));
  CHECK_FALSE(std::filesystem::exists(project / "out.png"));
}

TEST_CASE("the bytes depend on neither threads nor order nor names") {
  const Project project;
  project.write_tga("a.tga", glow({.size = {48, 48}, .shift = 1.3F}));
  project.write_tga("b.tga", noise({20, 20}));
  project.write("elsewhere/other name.tga", project.read("a.tga"));
  const Finished one = project.expect(0, {"bake", "a.tga", "b.tga", "-o", "out", "--threads", "1"});
  const auto bytes = project.contents("out");

  CHECK(project.expect(0, {"bake", "a.tga", "b.tga", "-o", "out", "--threads", "5"}).out ==
        one.out);
  CHECK((project.contents("out") == bytes));
  project.expect(0, {"bake", "b.tga", "elsewhere", "-o", "again", "--threads", "3"});
  CHECK((project.read("again/other name.ktx2") == bytes.at("a.ktx2")));
  CHECK((project.read("again/b.ktx2") == bytes.at("b.ktx2")));
}

TEST_CASE("past the tolerance bake still writes and exits 1") {
  const Project project;
  project.write_tga("noise.tga", noise({16, 16}));
  const Finished baked =
      project.expect(1, {"bake", "noise.tga", "-o", "out", "--pixel", "bc1", "--method", "filter",
                         "--scale", "16", "--tolerance", "0", "--colorspace", "srgb", "--quiet"});
  CHECK_THAT(baked.err, says("out/noise.ktx2: light is off by"));
  CHECK(baked.out.empty());
  CHECK(project.files("out") == Names{"noise.ktx2"});
}

TEST_CASE(
    "rings alone that are unlike their source warn, and fail a check that states --likeness") {
  const Project project;
  Pixels star = glow({.size = {32, 32}, .peak = 80});
  for (int x = 4; x < 28; ++x) star(x, 16) = {255, 255, 255, 255};
  project.write_tga("star.tga", star);

  const Finished baked = project.expect(
      0, {"bake", "star.tga", "-o", "out", "--method", "rings", "--detail", "round"});
  CHECK_THAT(baked.err, says("warning: star.tga") && says("differs from its source"));
  CHECK_THAT(project.expect(0, {"check", "star.tga", "out"}).err, says("differs from its source"));
  project.expect(1, {"check", "star.tga", "out", "--likeness", "3"});
  project.expect(0, {"check", "star.tga", "out", "--likeness", "100"});
}

TEST_CASE("bake says when the rings that were asked for do not fit") {
  const Project project;
  project.write_tga("noise.tga", noise({32, 32}));
  CHECK(project.expect(0, {"bake", "noise.tga", "-o", "out"}).err.empty());
  CHECK_THAT(project.expect(0, {"bake", "noise.tga", "-o", "out", "--detail", "rays"}).err,
             says("no rings fit"));
}

TEST_CASE("foliage of lone texels is not taken for dither, and passes check") {
  Pixels leaves = noise({160, 48});
  for (int y = 0; y < leaves.height(); ++y) {
    for (int x = 0; x < leaves.width(); ++x) {
      Rgba8 leaf{22, 44, 14, 255};
      for (int c = 0; c < 3; ++c) leaf[c] += leaves(x, y)[c + 1] / 32;
      leaves(x, y) = leaves(x, y)[0] < 2 * x ? leaf : Rgba8{72, 72, 72, 255};
    }
  }
  const Project project;
  project.write_tga("tree.tga", leaves);
  project.expect(0, {"bake", "tree.tga", "-o", "out"});
  project.expect(0, {"check", "tree.tga", "out"});
}

TEST_CASE("bake says when it drops alpha and keeps it when told to") {
  const Project project;
  Pixels pixels = glow();
  for (Rgba8& texel : pixels.values()) texel[alpha_channel] = 0;
  project.write_tga("sun.tga", pixels, AlphaMode::straight);

  CHECK_THAT(project.expect(0, {"bake", "sun.tga", "-o", "out"}).err,
             says("alpha is dropped") && says("--alpha premultiplied") && !says("straight"));
  CHECK(project.level("out/sun.ktx2")(64, 64)[alpha_channel] == 255);
  CHECK(project.expect(0, {"bake", "sun.tga", "-o", "out", "--alpha", "ignore"}).err.empty());
  project.expect(0, {"bake", "sun.tga", "-o", "out", "--alpha", "premultiplied"});
  CHECK(project.level("out/sun.ktx2")(64, 64)[alpha_channel] == 0);
  CHECK(project.level("out/sun.ktx2")(64, 64)[0] > 200);
}

TEST_CASE("a lit border is named and can be faded") {
  const Project project;
  project.write_tga("sun.tga", glow({.floor = 2}));
  const Finished lit = project.expect(0, {"bake", "sun.tga", "-o", "out"});
  CHECK_THAT(lit.err, says("border is lit (up to 2 of 255)") && says("--fade-border"));
  CHECK_FALSE(has_black_border(project.level("out/sun.ktx2")));
  project.expect(1, {"check", "sun.tga", "out", "--fade-border"});

  const Finished faded = project.expect(0, {"bake", "sun.tga", "-o", "out", "--fade-border"});
  CHECK_THAT(faded.err, says("% of the light") && !says("border is lit"));
  const Pixels pixels = project.level("out/sun.ktx2");
  CHECK(has_black_border(pixels));
  for (int x = 0; x < 12; ++x) CHECK(std::abs(pixels(x + 1, 12)[0] - pixels(x, 12)[0]) <= 1);
  const auto checked = project.expect_json(0, {"check", "sun.tga", "out", "--fade-border"});
  CHECK(checked.at("textures").at(0).at("faded_light_percent").get<double>() > 0);
}

TEST_CASE("a beam, a decal's ground and a blank frame get no advice on their border") {
  const Project project;
  Pixels beam({16, 16});
  for (int y = 0; y < 16; ++y) std::ranges::fill(beam.row(y), glow({.floor = 2})(8, y));
  project.write_tga("art/beam.tga", beam);
  project.write_tga("art/bright-decal.tga", glow({.peak = 255, .floor = 40}));
  project.write_tga("art/dark-decal.tga", glow({.peak = 10, .floor = 128}));
  CHECK_THAT(project.expect(0, {"bake", "art", "-o", "out"}).err, !says("border"));

  project.write_tga("tile.tga", glow({.floor = 2}));
  CHECK(project.expect(0, {"bake", "tile.tga", "-o", "out", "--wrap", "repeat"}).err.empty());
  project.write_tga("blank.tga", Pixels({16, 16}), AlphaMode::straight);
  CHECK(project.expect(0, {"bake", "blank.tga", "-o", "out"}).err.empty());
}

TEST_CASE("wrap says what lies past each edge") {
  const Project project;
  Pixels corner({8, 8}, {60, 60, 60, 255});
  corner(0, 0) = {250, 250, 250, 255};
  project.write_tga("a.tga", corner);
  // Whether the corner's light reaches over the left edge, and over the top one.
  const auto spills = [&](const std::string& wrap) {
    project.expect(0, {"bake", "a.tga", "-o", "out", "--method", "filter", "--wrap", wrap});
    project.expect(0, {"check", "a.tga", "out", "--wrap", wrap});
    const Pixels baked = project.level("out/a.ktx2");
    return std::pair(baked(63, 4)[0] > 100, baked(4, 63)[0] > 100);
  };
  CHECK(spills("auto") == std::pair(false, false));
  CHECK(spills("repeat") == std::pair(true, true));
  CHECK(spills("repeat,mirror") == std::pair(true, false));
  CHECK(spills("clamp, Repeat") == std::pair(false, true));
  for (const char* mistake : {"tile", "repeat,", "clamp,clamp,clamp"}) {
    CHECK_THAT(project.expect(2, {"bake", "a.tga", "-o", "out", "--wrap", mistake}).err,
               says("--wrap expects"));
  }
}

TEST_CASE("mips keep a black border down to the size of the source") {
  const std::string method = GENERATE("fit", "rings", "filter");
  const Project project;
  Pixels pixels = glow({.reach = 2});
  for (int i = 0; i < 16; ++i) {
    pixels(i, 0) = pixels(i, 15) = pixels(0, i) = pixels(15, i) = {0, 0, 0, 255};
  }
  project.write_tga("sun.tga", pixels);
  project.expect(0, {"bake", "sun.tga", "-o", "out", "--method", method});
  for (int level = 0; level <= 3; ++level) {
    CHECK(has_black_border(project.level("out/sun.ktx2", level)));
  }
}

TEST_CASE("an empty sky stays black on every level") {
  const std::string method = GENERATE("fit", "rings", "filter");
  const Project project;
  project.write_tga("void.tga", Pixels({8, 8}), AlphaMode::straight);
  const Finished baked = project.expect(0, {"bake", "void.tga", "-o", "out", "--method", method});
  CHECK_THAT(baked.out, !says("nan"));
  for (int level = 0; level < 7; ++level) {
    const Pixels pixels = project.level("out/void.ktx2", level);
    CHECK(std::ranges::all_of(pixels.values(), is_black));
  }
}

TEST_CASE("BC7 keeps a dim grey ramp grey and its black exact") {
  const Project project;
  Pixels ramp({32, 8});
  for (int y = 0; y < 8; ++y) {
    for (std::uint8_t x = 0; x < 32; ++x) ramp(x, y) = {x, x, x, 255};
  }
  project.write_tga("ramp.tga", ramp);
  project.expect(0, {"bake", "ramp.tga", "-o", "out", "--pixel", "bc7", "--format", "dds",
                     "--method", "filter", "--scale", "1"});
  project.expect(0, {"check", "ramp.tga", "out"});

  const Pixels decoded = project.level("out/ramp.dds");
  CHECK(std::ranges::all_of(decoded.values(), [](const Rgba8& texel) {
    return texel[0] == texel[1] && texel[1] == texel[2];
  }));
  for (int y = 0; y < 8; ++y) CHECK(is_black(decoded(0, y)));
}

TEST_CASE("a ring file is a source for bake and check and build") {
  const Project project;
  project.write_tga("sun.tga", glow({.size = {32, 32}}));
  project.expect(0, {"inspect", "sun.tga", "--rings", "art/halo.rings.toml", "--detail", "round"});
  project.expect(0, {"bake", "art", "-o", "out", "--scale", "3"});
  CHECK(project.files("out") == Names{"halo.ktx2"});
  CHECK(project.texture("out/halo.ktx2").info.size == Size{96, 96});
  project.expect(0, {"check", "art", "out"});
  project.expect(0, {"check", "sun.tga", "out/halo.ktx2"});

  project.write("sunbake.toml", "[[texture]]\nsource = 'art/*'\nscale = 3\n");
  CHECK(project.build() == Names{"baked/halo.ktx2"});
  CHECK((project.read("baked/halo.ktx2") == project.read("out/halo.ktx2")));
}

TEST_CASE("the common formats never load OpenImageIO") {
  const Project project;
  project.write_tga("sun.tga");
  const auto libraries_for = [&](const std::string& formats) {
    Arguments arguments = sunbake_with({"bake", "sun.tga", "-o", "out", "--format", formats});
    arguments.insert(arguments.begin(), {"env", "LD_DEBUG=files"});
    return run(arguments, {project.path()}).err;
  };
  CHECK(libraries_for("ktx2,dds,png,tga").find("OpenImageIO") == std::string::npos);
  CHECK(libraries_for("exr").find("OpenImageIO") != std::string::npos);
}

TEST_CASE("five hundred files need little more memory than ten") {
  const Project project;
  const auto peak_kib = [&](int count, const std::string& folder) {
    const Pixels pixels = glow({.size = {64, 64}});
    for (int i = 0; i < count; ++i)
      project.write_tga(folder + '/' + std::to_string(i) + ".tga", pixels);
    Arguments arguments = sunbake_with(
        {"bake", folder, "-o", "out", "--method", "filter", "--scale", "1", "--threads", "2"});
    arguments.insert(arguments.begin(), {"env", "ASAN_OPTIONS=quarantine_size_mb=0"});
    const Finished baked = run(arguments, {project.path()});
    REQUIRE(baked.status == 0);
    return baked.peak_kib;
  };
  // One float picture kept for each file would be 31 MiB.
  CHECK(peak_kib(500, "many") < peak_kib(10, "few") + (12 << 10));
}

TEST_CASE("every real flare bakes and passes check") {
  const auto shared = shared_dir();
  if (!shared) return;
  const Project project;
  const std::string flares = *shared / "corpus" / "flares";
  project.expect(0, {"bake", flares, "-o", "out", "--scale", "2"});
  CHECK(project.files("out").size() == 34);
  CHECK_THAT(project.expect(0, {"check", flares, "out"}).out, says("34 checked"));
}

}  // namespace
}  // namespace sunbake::test
