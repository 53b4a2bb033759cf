// Reading what old games ship, and writing it back as they want it.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/support/project.hpp"
#include "formats/old_samples.hpp"
#include "sunbake/pixels.hpp"
#include "sunbake/read.hpp"

namespace sunbake::test {
namespace {

void write_as(const Project& project, const std::string& file, Container container,
              const Pixels& pixels, const WriteOptions& options = {}) {
  const auto bytes = std::as_bytes(pixels.values());
  write_texture(project / file, container,
                {{.size = pixels.size()}, {{bytes.begin(), bytes.end()}}}, options);
}

Pixels grey_glow() {
  Pixels pixels = glow();
  for (Rgba8& texel : pixels.values()) texel[1] = texel[2] = texel[0];
  return pixels;
}

TEST_CASE("same keeps each file's name, container, pixel format and row order") {
  const Project project;
  const Pixels sun = glow({.shift = 1});
  write_as(project, "art/Sun.TGA", Container::tga, sun, {.bottom_up = true, .run_length = true});
  write_as(project, "art/Sun.JPEG", Container::jpg, glow({.peak = 100}));
  write_as(project, "art/Sun.bmp", Container::bmp, glow({.peak = 50}), {.bottom_up = false});
  write_as(project, "art/grey.tga", Container::tga, grey_glow(), {.order = TexelOrder::grey});
  write_as(project, "art/plain.dds", Container::dds, sun, {.order = TexelOrder::bgr});
  write_as(project, "art/planes.pcx", Container::pcx, sun);
  write_as(project, "art/misnamed.tga", Container::png, sun);
  project.write_tga("seed.tga", sun);
  const Arguments seed{"bake", "seed.tga", "-o", "art", "--scale", "1"};
  for (Arguments flags : {Arguments{"--suffix", "1", "--format", "dds", "--pixel", "DXT1"},
                          Arguments{"--suffix", "5", "--format", "dds", "--pixel", "dxt5"},
                          Arguments{"--flip", "--zstd", "--colorspace", "srgb"}}) {
    flags.insert(flags.begin(), seed.begin(), seed.end());
    project.expect(0, flags);
  }

  project.expect(0, {"bake", "art", "art/seed1.dds", "art/seed5.dds", "art/seed.ktx2", "-o", "hd",
                     "--format", "same", "--scale", "4"});
  REQUIRE(project.files("hd") == project.files("art"));
  for (const std::string& name : project.files("art")) {
    CAPTURE(name);
    const Storage old = read_stored_picture(project / "art" / name).storage;
    const auto [picture, storage] = read_stored_picture(project / "hd" / name);
    CHECK(picture.image.size() == Size{64, 64});
    CHECK(storage.container == old.container);
    CHECK(storage.pixel == old.pixel);
    CHECK(storage.colour_space == old.colour_space);
    CHECK(storage.has_mips == old.has_mips);
    CHECK(storage.flipped == old.flipped);
    CHECK(storage.options == old.options);
    project.expect(0, {"check", "art/" + name, "hd/" + name});
  }
  CHECK(project.read("hd/seed5.dds").substr(84, 4) == "DXT5");
}

TEST_CASE("same writes back every kind of old file, and widens what would band") {
  const Project project;
  for (const Sample& sample : old_samples()) write_file(project / "art" / sample.name, sample.file);
  // These few texels are no picture, so the check is beside the point.
  const Finished baked = run(sunbake_with({"bake", "art", "-o", "hd", "--format", "same", "--scale",
                                           "4", "--method", "filter"}),
                             {project.path()});
  CHECK_THAT(baked.err, !says("error: "));
  CHECK(project.files("hd").size() >= old_samples().size());

  const Dds cut_out{.flags = 4, .four_cc = "DXT1", .texels = bytes({0, 0, 255, 255, 255, 0, 0, 0})};
  write_file(project / "hole.dds", cut_out.file());
  write_file(project / "five.tga", Tga{.bits = 16, .texels = bytes({0, 0x7C})}.file());
  project.expect(0, {"bake", "hole.dds", "five.tga", "-o", "wide", "--format", "same"});
  CHECK(project.texture("wide/hole.dds").info.pixel == PixelFormat::bc3);
  CHECK(project.read("wide/five.tga").at(16) == 24);
}

TEST_CASE("BC1, BC2 and BC3 pass at their own floor, and fail for light that is really lost") {
  const std::string pixel = GENERATE("bc1", "bc2", "bc3");
  CAPTURE(pixel);
  const Project project;
  const auto write_sprite = [&](int peak) {
    Pixels sprite = glow({.peak = peak});
    for (Rgba8& texel : sprite.values()) texel[alpha_channel] = texel[0];
    project.write_tga("art/" + std::to_string(peak) + ".tga", sprite,
                      pixel == "bc1" ? AlphaMode::opaque : AlphaMode::straight);
  };
  for (int peak = 20; peak < 250; peak += 19) write_sprite(peak);
  project.expect(0, {"bake", "art", "-o", "out", "--scale", "2", "--pixel", pixel});
  CHECK_THAT(project.expect(1, {"check", "art/248.tga", "out/229.ktx2"}).err, says("light is off"));
}

TEST_CASE("a JPEG is measured as it will be read") {
  const Project project;
  project.write_tga("sun.tga", glow({.reach = 0.95F}));
  const std::string scale = GENERATE("1", "2", "8");
  const auto check_of = [&](const Arguments& command) {
    return project.expect_json(0, command).at("textures").at(0).at("outputs").at(0).at("check");
  };
  const auto baked =
      check_of({"bake", "sun.tga", "-o", "out", "--format", "jpg", "--scale", scale});
  CHECK(baked == check_of({"check", "sun.tga", "out/sun.jpg"}));
}

TEST_CASE("a JPEG keeps the light of a channel that is nearly dark, in each cell of a sheet") {
  const Project project;
  Pixels sheet({64, 32});
  const Pixels grain = noise(sheet.size());
  const Pixels one = glow({.size = {32, 32}});
  for (int y = 0; y < 32; ++y) {
    for (int x = 0; x < 64; ++x) {
      const std::uint8_t red = one(x % 32, y)[0];
      const auto trace = static_cast<std::uint8_t>(red > 0 && grain(x, y)[1] < 60 ? 1 : 0);
      sheet(x, y) = {red, x < 32 ? trace : one(x % 32, y)[1], trace, 255};
    }
  }
  project.write_tga("beam.tga", sheet);
  project.expect(0, {"bake", "beam.tga", "-o", "out", "--format", "jpg", "--grid", "2x1"});
  project.expect(0, {"check", "beam.tga", "out"});
}

TEST_CASE("a JPEG whose border is lit by more than its rounding fails") {
  const Project project;
  project.write_tga("sun.tga");
  Pixels lit = glow();
  lit(0, 8) = {12, 12, 12, 255};
  write_as(project, "out/sun.jpg", Container::jpg, lit);
  CHECK_THAT(project.expect(1, {"check", "sun.tga", "out"}).err, says("the border is lit"));
}

TEST_CASE("each frame of a GIF gets an output, and a format that is not read gets a warning") {
  const Project project;
  const Gif blink{{2, 1}, {{{0, 0, {2, 1}}, {1, 1}}, {{0, 0, {2, 1}}, {2, 2}}}};
  write_file(project / "art/blink.gif", blink.file());
  write_file(project / "hidden.tga", blink.file());
  CHECK_THAT(project.expect(2, {"bake", "hidden.tga", "-o", "hd"}).err, says("it has 2 frames"));
  project.write("art/wall.vtf", "VTF");
  const Finished baked = project.expect(0, {"bake", "art", "-o", "hd", "--format", "same"});
  CHECK(project.files("hd") == Names{"blink-000.png", "blink-001.png"});
  CHECK(project.level("hd/blink-000.png")(3, 3) == Rgba8{255, 0, 0, 255});
  CHECK(project.level("hd/blink-001.png")(3, 3) == Rgba8{0, 255, 0, 255});
  CHECK_THAT(baked.err,
             says("wall.vtf: passed over") &&
                 says("blink.gif: its own format is only read, so it is written as png"));
  CHECK_THAT(project.expect(0, {"check", "art", "hd"}).out, says("2 checked"));

  project.write("sunbake.toml", "[[texture]]\nsource = 'art/blink.gif'");
  CHECK(project.build() == Names{"baked/blink-000.ktx2", "baked/blink-001.ktx2"});
  CHECK(project.build().empty());
}

TEST_CASE("a colour key becomes alpha, and leaves no fringe") {
  const Project project;
  Pixels ball = glow();
  for (Rgba8& texel : ball.values()) {
    texel = texel[0] > 30 ? Rgba8{0, 200, 0, 255} : Rgba8{255, 0, 255, 255};
  }
  write_as(project, "ball.bmp", Container::bmp, ball);
  CHECK_THAT(project.expect(0, {"bake", "ball.bmp", "-o", "out"}).err, says("--color-key FF00FF"));

  const std::string key = GENERATE("ff00FF", "corner");
  const std::string alpha = GENERATE("auto", "separate");
  CHECK_THAT(
      project.expect(0, {"bake", "ball.bmp", "-o", "out", "--color-key", key, "--alpha", alpha})
          .err,
      !says("--color-key"));
  const Pixels baked = project.level("out/ball.ktx2");
  CHECK(baked(0, 0)[alpha_channel] == 0);
  CHECK(baked(64, 64)[alpha_channel] == 255);
  CHECK(std::ranges::none_of(baked.values(), [](const Rgba8& texel) {
    return texel[0] > 0 || texel[2] > 0 || (texel[alpha_channel] > 64 && texel[1] < 180);
  }));
  project.expect(0, {"check", "ball.bmp", "out"});
  project.expect(1, {"check", "ball.bmp", "out", "--color-key", "123456"});
}

TEST_CASE("every clash is listed in one run, with the way out") {
  const Project project;
  for (const char* name : {"art/a.tga", "art/a.bmp", "art/b.tga", "art/b.png"})
    project.write_tga(name);
  const Finished refused =
      project.expect(2, {"bake", "art", "-o", "out", "--format", "png", "--png-mips"});
  CHECK(line_count(refused.err) == 4);
  CHECK_THAT(refused.err, says("out/a.png") && says("out/b.png") && says("--format same"));
  CHECK(line_count(project.expect(2, {"bake", "art", "-o", "art", "--format", "same"}).err) == 4);

  project.write("sunbake.toml", "[[texture]]\nsource = 'art'\nscale = 1\n");
  CHECK(line_count(project.expect(2, {"build"}).err) == 4);
  project.write("sunbake.toml", project.read("sunbake.toml") + "format = 'same'");
  CHECK(project.build().size() == 4);
}

TEST_CASE("each engine's flags bake and check, and a flag beside them wins") {
  const Project project;
  project.write_tga("art/sprites/sun.tga", glow({.size = {12, 8}}));
  const auto [engine, file] = GENERATE(table<std::string, std::string>({{"quake3", "sun.tga"},
                                                                        {"d3d9", "sun.tga"},
                                                                        {"threejs", "sun.ktx2"},
                                                                        {"godot", "sun.dds"},
                                                                        {"unity", "sun.dds"},
                                                                        {"unreal", "sun.dds"},
                                                                        {"dolphin", "sun_mip1.png"},
                                                                        {"pcsx2", "sun.dds"}}));
  CAPTURE(engine);
  project.expect(0, {"bake", "art", "-o", "hd", "--for", engine});
  CHECK(std::ranges::count(project.files("hd/sprites"), file) == 1);
  project.expect(0, {"check", "art", "hd", "--for", engine});
  CHECK_THAT(project.expect(0, {"bake", "--help"}).out, says("--for " + engine + ' '));

  project.expect(0, {"bake", "art", "-o", "own", "--scale", "3", "--no-pow2", "--for", engine,
                     "--format", "png"});
  CHECK(project.texture("own/sprites/sun.png").info.size == Size{36, 24});
}

}  // namespace
}  // namespace sunbake::test
