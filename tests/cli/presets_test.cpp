// What each engine demands of a file.
#include <algorithm>
#include <cmath>

#include "cli/support/project.hpp"
#include "formats/old_samples.hpp"

namespace sunbake::test::preset_tests {

double mean_of(const Pixels& pixels, auto measure) {
  double total = 0;
  for (const Rgba8& texel : pixels.values()) total += measure(texel);
  return total / static_cast<double>(pixels.values().size());
}

// Solid specks on nothing, as an alpha test shows them.
Pixels sparks() {
  Pixels pixels = noise({32, 32});
  for (Rgba8& texel : pixels.values())
    texel = {255, 200, 90, static_cast<std::uint8_t>(texel[0] < 50 ? 255 : 0)};
  return pixels;
}

double coverage(const Pixels& pixels) {
  return mean_of(pixels, [](Rgba8 texel) { return texel[3] >= 128 ? 1 : 0; });
}

TEST_CASE("pcsx2 gets one DDS, whose alpha is never above the source's greatest") {
  const Project project;
  const int solid = GENERATE(128, 255);
  Pixels pixels = glow();
  for (Rgba8& texel : pixels.values())
    texel[3] = static_cast<std::uint8_t>(solid == 255 || texel[0] > 60 ? solid : 0);
  project.write_tga("dumps/a.tga", pixels, AlphaMode::straight);
  project.write_tga("dumps/a-mip1.tga");
  project.expect(0, {"bake", "dumps", "-o", "hd", "--for", "pcsx2", "--scale", "4"});
  REQUIRE(project.files("hd") == Names{"a.dds"});
  const Pixels baked = project.level("hd/a.dds");
  CHECK(baked(32, 32)[3] == solid);
  CHECK(mean_of(baked, [&](Rgba8 texel) { return texel[3] > solid ? 1 : 0; }) == 0);
}

TEST_CASE("dolphin's arbitrary mips are each redrawn from their own dump") {
  const Project project;
  project.write_tga("dumps/tex1_arb.tga", glow({.size = {32, 32}, .peak = 60}));
  project.write_tga("dumps/tex1_arb_mip1.tga", glow({.peak = 240}));
  project.expect(0, {"bake", "dumps", "-o", "hd", "--for", "dolphin"});
  REQUIRE(project.files("hd") == Names{"tex1_arb.png", "tex1_arb_mip1.png"});
  CHECK(project.level("hd/tex1_arb.png").width() ==
        2 * project.level("hd/tex1_arb_mip1.png").width());
  project.expect(0, {"check", "dumps/tex1_arb_mip1.tga", "hd/tex1_arb_mip1.png"});
}

TEST_CASE("sparks can keep their coverage in the mips, and a source with such mips needs no flag") {
  const Project project;
  project.write_tga("sparks.tga", sparks(), AlphaMode::straight);
  project.expect(0, {"bake", "sparks.tga", "-o", "plain", "--scale", "2"});
  CHECK(coverage(project.level("plain/sparks.ktx2", 3)) < coverage(sparks()) / 2);

  project.expect(0, {"bake", "sparks.tga", "-o", "kept", "--scale", "1", "--keep-coverage", "0.5",
                     "--format", "dds"});
  project.expect(0, {"bake", "kept/sparks.dds", "-o", "again", "--scale", "2"});
  CHECK(coverage(project.level("kept/sparks.dds", 2)) == Approx(coverage(sparks())).margin(0.04));
  CHECK(coverage(project.level("again/sparks.ktx2", 3)) == Approx(coverage(sparks())).margin(0.04));
  project.expect(0, {"check", "sparks.tga", "kept/sparks.dds"});
}

TEST_CASE("a keyed sprite is written back as its key and its own colours") {
  const Project project;
  constexpr Rgba8 key{0, 0, 255, 255};
  Pixels pixels = glow({.size = {24, 24}});
  for (Rgba8& texel : pixels.values())
    texel = texel[0] < 60 ? key : Rgba8{texel[0], texel[1], 0, 255};
  project.write_tga("a.tga", pixels);
  project.expect(0, {"bake", "a.tga", "-o", "hd", "--format", "same"});
  const Pixels baked = project.level("hd/a.tga");
  const auto is_key = [&](Rgba8 texel) { return texel == key ? 1 : 0; };
  CHECK(mean_of(baked, is_key) == Approx(mean_of(pixels, is_key)).margin(0.01));
  CHECK(mean_of(baked, [&](Rgba8 texel) { return texel != key && texel[2] > 2 ? 1 : 0; }) == 0);
  project.expect(0, {"check", "a.tga", "hd/a.tga"});
}

TEST_CASE("godot's textures are enlarged by one factor") {
  const Project project;
  project.write_tga("a.tga", glow({.size = {24, 40}}));
  project.expect(0, {"bake", "a.tga", "-o", "hd", "--for", "godot", "--scale", "4"});
  CHECK(project.level("hd/a.dds").size() == Size{96, 160});
}

TEST_CASE("unity flips a DDS itself, unless it is BC7") {
  const Project project;
  Pixels pixels = glow();
  for (Rgba8& texel : pixels.row(0)) texel = {255, 255, 255, 255};
  project.write_tga("a.tga", pixels);
  const auto is_flipped = [&](const Arguments& flags) {
    Arguments command{"bake", "a.tga", "-o", "hd", "--for", "unity"};
    command.insert(command.end(), flags.begin(), flags.end());
    project.expect(0, command);
    return project.level("hd/a.dds")(0, 0)[0] < 128;
  };
  CHECK_FALSE(is_flipped({}));
  CHECK(is_flipped({"--pixel", "bc7"}));
  CHECK_FALSE(is_flipped({"--pixel", "bc7", "--flip=false"}));
}

TEST_CASE("engines that blend in linear light get such mips, under a legacy header") {
  const Project project;
  project.write_tga("a.tga");
  project.expect(0, {"bake", "a.tga", "-o", "hd", "--scale", "2", "--for",
                     GENERATE("unity", "unreal", "godot")});
  const auto linear = [](Rgba8 texel) {
    const double value = texel[0] / 255.0;
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
  };
  CHECK(mean_of(project.level("hd/a.dds", 3), linear) ==
        Approx(mean_of(glow(), linear)).epsilon(0.01));
  CHECK(project.read("hd/a.dds").substr(84, 4) != "DX10");
}

TEST_CASE("what an engine cannot load is refused before any work") {
  const Project project;
  project.write_tga("a.tga");
  for (const Arguments& flags : {Arguments{"unreal", "--pixel", "bc3"},
                                 {"quake3", "--format", "ktx2"},
                                 {"quake3", "--max-size", "4096"},
                                 {"xash", "--format", "png"},
                                 {"d3d9", "--format", "dds", "--pixel", "bc7"}}) {
    Arguments command{"bake", "a.tga", "-o", "hd", "--for"};
    command.insert(command.end(), flags.begin(), flags.end());
    CHECK_THAT(project.expect(2, command).err, says(flags[0] + " cannot load"));
  }
  CHECK(project.files("hd").empty());
}

TEST_CASE("quake3 takes its own folders from the top, and keeps its exclusions beside the user's") {
  const Project project;
  project.write_tga("game/models/sprites/hud.tga");
  const Arguments command{"bake", "game", "-o", "hd", "--for", "quake3", "--exclude", "b.tga"};
  CHECK_THAT(project.expect(2, command).err, says("game"));
  for (const char* name :
       {"sprites/a.tga", "sprites/b.tga", "sprites/c.pcx", "gfx/fx/detail/d.tga"})
    project.write_tga(std::filesystem::path("game") / name);
  project.expect(0, command);
  CHECK(project.files("hd") == Names{"sprites/a.tga"});
}

TEST_CASE("a sprite in an archive is replaced frame by frame, under its engine's names") {
  const Project project;
  const Pixels pixels = glow();
  const auto view = std::as_bytes(pixels.values());
  const Bytes frame(view.begin(), view.end());
  write_file(project / "pak0.pak",
             pak_of({{"sprites/a.spr32",
                      Spr{.size = pixels.size(), .frames = {{frame}, {frame, frame}}}.file()}}));
  project.expect(0, {"bake", "pak0.pak", "-o", "dp", "--for", "darkplaces"});
  CHECK(project.files("dp/sprites") ==
        Names{"a.spr32_0.tga", "a.spr32_1_0.tga", "a.spr32_1_1.tga"});
  project.expect(0, {"check", "pak0.pak", "dp"});
  project.expect(0, {"bake", "pak0.pak", "-o", "xash", "--for", "xash"});
  CHECK(project.files("xash/materials/sprites/a") ==
        Names{"frame00.tga", "group10.tga", "group11.tga"});
}

TEST_CASE("an archive's member keeps its path, and an entry that names it overrides") {
  const Project project;
  project.write_tga("a.tga");
  const Bytes file = read_file(project / "a.tga");
  write_file(project / "data.pak", pak_of({{"fx/a.tga", file}, {"fx/b.tga", file}}));
  project.expect(0, {"bake", "data.pak/fx/a.tga", "-o", "one"});
  CHECK(project.files("one") == Names{"fx/a.ktx2"});
  project.write("sunbake.toml",
                "output = 'hd'\n[[texture]]\nsource = 'data.pak'\nscale = 2\n"
                "[[texture]]\nsource = 'data.pak/fx/a.tga'\nscale = 4\n");
  project.build();
  CHECK(project.files("hd/fx") == Names{"a.ktx2", "b.ktx2"});
  CHECK(project.level("hd/fx/a.ktx2").width() == 64);
  CHECK(project.level("hd/fx/b.ktx2").width() == 32);
}

}  // namespace sunbake::test::preset_tests
