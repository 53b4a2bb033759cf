// A bare `check`: it passes what `bake` passed, and knows a stale bake for certain.
#include <cmath>
#include <iterator>
#include <nlohmann/json.hpp>
#include <random>
#include <sstream>

#include "cli/support/project.hpp"
#include "formats/old_samples.hpp"
#include "sunbake/read.hpp"

namespace sunbake::test {
namespace {

Arguments words_of(const std::string& line) {
  std::istringstream words(line);
  return {std::istream_iterator<std::string>(words), {}};
}

/// Picks by the remainder, as the standard's distributions differ between libraries.
struct Dice {
  std::mt19937 engine;

  int below(int count) { return static_cast<int>(engine() % count); }
  std::string one_of(const Names& choices) {
    return choices[below(static_cast<int>(choices.size()))];
  }
};

Pixels spiky_star(int spikes, Size size = {32, 32}) {
  Pixels pixels(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const double across = x + 0.5 - size.width / 2.0;
      const double down = y + 0.5 - size.height / 2.0;
      const double fade =
          std::max(0.0, 1 - std::hypot(across, down) / (0.45 * std::min(size.width, size.height)));
      const double ray = std::pow(std::abs(std::cos(spikes * std::atan2(down, across) / 2)), 8);
      const auto code = static_cast<std::uint8_t>(200 * fade * std::max(ray, fade * fade));
      pixels(x, y) = {code, code, code, 255};
    }
  }
  return pixels;
}

Pixels random_sprite(Dice& dice) {
  const Size size{8 + 4 * dice.below(5), 12 + dice.below(14)};
  const int kind = dice.below(5);
  Pixels pixels = kind == 0   ? noise(size)
                  : kind == 1 ? spiky_star(3 + dice.below(6), size)
                              : glow({size, 40 + dice.below(200), kind == 2 ? dice.below(12) : 0});
  if (kind != 4) return pixels;
  Pixels sheet({2 * size.width, size.height});
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < sheet.width(); ++x) sheet(x, y) = pixels(x % size.width, y);
  }
  return sheet;
}

TEST_CASE("for random sources, formats and flags, a bake that exits 0 passes a bare check") {
  const Names flags{"--alpha separate",
                    "--alpha premultiplied",
                    "--alpha ignore",
                    "--color-key corner",
                    "--colorspace srgb",
                    "--wrap repeat",
                    "--wrap mirror,clamp",
                    "--grid 2x1",
                    "--grid none",
                    "--fade-border",
                    "--flip",
                    "--pow2",
                    "--max-size 10",
                    "--max-size 40",
                    "--suffix _hd",
                    "--tolerance 4",
                    "--likeness 20",
                    "--method rings",
                    "--method filter",
                    "--detail round",
                    "--enlarge plain",
                    "--clip",
                    "--exclude b.*",
                    "--include a.*",
                    "--for threejs",
                    "--for unity",
                    "--for pcsx2",
                    "--for quake3 --include *"};
  const Names formats{"ktx2 --zstd",
                      "ktx2 --pixel bc7",
                      "ktx2 --pixel rgba16f",
                      "dds",
                      "dds --pixel bc1",
                      "dds --pixel bc2",
                      "dds --pixel bc3",
                      "png",
                      "png --png-mips --mip-suffix -m",
                      "png --pixel rgba16",
                      "tga,bmp,pcx",
                      "jpg",
                      "same"};
  Dice dice{std::mt19937(23)};
  int passed = 0;
  constexpr int rounds = 120;
  for (int round = 0; round < rounds; ++round) {
    const Project project;
    Pixels sprite = random_sprite(dice);
    const bool has_alpha = dice.below(2) == 0;
    for (Rgba8& texel : sprite.values()) texel[alpha_channel] = has_alpha ? texel[0] : 255;
    project.write_tga("art/a.tga", sprite, has_alpha ? AlphaMode::straight : AlphaMode::opaque);
    project.write_tga("art/b.tga", glow({{8, 8}}));

    const std::string output = dice.one_of({"out", "out", "out.zip", "art"});
    std::string line =
        "bake art -o " + output + " --scale " + dice.one_of({"1", "2", "3", "4", "4", "auto"});
    line += " --format " + dice.one_of(formats);
    for (int count = dice.below(4); count > 0; --count) line += ' ' + dice.one_of(flags);
    CAPTURE(round, line);
    if (run(sunbake_with(words_of(line)), {project.path()}).status != 0) continue;
    ++passed;
    project.expect(0, {"check", "art", output});
  }
  CHECK(passed > rounds / 2);
}

TEST_CASE("random commands in one folder never change a file that was planted there") {
  Dice dice{std::mt19937(GENERATE(1, 2, 3))};
  const Project project;
  project.write_tga("a.tga", glow({{8, 8}}));
  project.write_tga("sub/a.tga", glow({{8, 8}, 90}));
  write_file(project / "a.png", encode_png(glow({{8, 8}, 50})));
  write_file(project / "sub/b.png", encode_png(noise({4, 4})));
  write_file(project / "b.mip1.png", encode_png(glow({{4, 4}})));
  write_texture(project / "b.ktx2", Container::ktx2, paint_texture({.size = {4, 4}}));
  project.write("a.rings.toml", "size = 8\nstops = [{ radius = 0, colour = '#808080' }]");
  for (const char* name : {"notes.txt", "logo.svg", "index.html", "out/a.dds"})
    project.write(name, "mine");
  project.write("one.toml",
                "output = '.'\n[[texture]]\nsource = 'sub/*'\nscale = 1\nformat = 'dds'");
  project.write("two.toml",
                "output = 'out'\n[[texture]]\nsource = '*.tga'\nscale = 1\nformat = 'png'");
  REQUIRE(run({"zip", "-q", "mod.pk3", "a.tga"}, {project.path()}).status == 0);
  const auto planted = project.contents("");

  const Names sources{".",   "a.tga",   "a.png",  "sub",         "sub/b.png",
                      "out", "mod.pk3", "hd.pk3", "a.rings.toml"};
  const Names places{".", "sub", "out", "new", "mod.pk3", "hd.pk3"};
  const Names texts{"notes.txt", "new.txt", "one.toml", "index.html"};
  int succeeded = 0;
  for (int step = 0; step < 60; ++step) {
    const std::string source = dice.one_of(sources);
    const std::string place = dice.one_of(places);
    const std::string text = dice.one_of(texts);
    const std::string format = dice.one_of({"same", "png --png-mips", "png", "ktx2,dds", "tga"});
    const std::string built = dice.one_of({"one.toml", "two.toml"});
    const std::string name = dice.one_of({"a", "logo", "index", "new"});
    const auto bake = [&] { return ("bake " + source).append(" --scale 1 -o ").append(place); };
    const std::string line = dice.one_of(
        {bake() + " --format " + format, bake() + " --suffix .mip1 --format png",
         bake() + " --junit " + text, ("build --prune " + built).append(" -o ").append(place),
         ("build " + built).append(" --depfile ").append(text), "check a.tga . --junit " + text,
         "inspect a.tga --plot " + name + ".svg",
         "inspect sub/b.png --rings " + name + ".rings.toml",
         "report a.tga --scale 1 -o " + name + ".html", "report a.tga --scale 1 -o " + place});
    CAPTURE(step, line);
    const Finished finished = run(sunbake_with(words_of(line)), {project.path()});
    REQUIRE(finished.signal == 0);
    succeeded += finished.status == 0 ? 1 : 0;
    for (const auto& file : planted) REQUIRE((project.read(file.first) == file.second));
  }
  CHECK(succeeded > 10);
}

TEST_CASE("a source that has gained or lost one step in one texel is stale") {
  const std::string format = GENERATE("ktx2", "dds", "png", "tga", "jpg", "bmp", "pcx");
  const Project project;
  Pixels source = glow();
  project.write_tga("a.tga", source);
  project.expect(0, {"bake", "a.tga", "-o", "out", "--format", format, "--scale", "2"});
  write_file(project / "a.tga", encode_png(source));  // The same texels, saved another way.
  project.expect(0, {"check", "a.tga", "out"});

  ++source(8, 8)[1];
  project.write_tga("a.tga", source);
  const auto output =
      project.expect_json(1, {"check", "a.tga", "out"}).at("/textures/0/outputs/0"_json_pointer);
  CHECK(output.at("state") == "stale");
  CHECK(output.at("check").at("light_passed") == true);
}

TEST_CASE("a ring file's bake is stale after a change to its model, and not to its comments") {
  const Project project;
  const auto write = [&](const std::string& start, const std::string& radius) {
    project.write("a.rings.toml",
                  start + "size = 16\nstops = [{ radius = 0, colour = '#ffffff' }, { radius = " +
                      radius + ", colour = '#000000' }]");
  };
  write("", "6");
  project.expect(0, {"bake", "a.rings.toml", "-o", "out"});
  write("# a note\r\n", "6.0");
  project.expect(0, {"check", "a.rings.toml", "out"});
  write("", "6.001");
  CHECK_THAT(project.expect(1, {"check", "a.rings.toml", "out"}).err, says("is stale"));
}

TEST_CASE("a limit that is given to check wins over the record's, even if it is the default") {
  const Project project;
  project.write_tga("a.tga", spiky_star(5));
  project.expect(0, {"bake", "a.tga", "-o", "out", "--detail", "round", "--tolerance", "30"});
  const auto tolerance = [&](const Arguments& command) {
    return project.expect_json(0, command).at("/textures/0/tolerance_percent"_json_pointer);
  };
  CHECK(tolerance({"check", "a.tga", "out"}) == 30);
  CHECK(tolerance({"check", "a.tga", "out", "--tolerance", "1"}) == 1);
  project.expect(1, {"check", "a.tga", "out", "--likeness", "3"});
}

TEST_CASE("a record holds no name or path, and a later version of it is refused") {
  const Project project;
  project.write_tga("first/secret.tga");
  project.write_tga("other.tga");
  project.expect(0, {"bake", "first", "other.tga", "-o", "out", "--format", "tga"});
  std::string bake = project.read("out/secret.tga");
  CHECK((bake == project.read("out/other.tga")));
  project.write("out/other.tga",
                bake.replace(bake.find("sunbake record 1"), 16, "sunbake record 2"));
  CHECK_THAT(project.expect(2, {"check", "other.tga", "out"}).err, says("a later release"));
}

TEST_CASE("a checker of half a source texel over a spiky sprite's bake fails") {
  const int spikes = GENERATE(5, 9, 16);
  const double depth = GENERATE(0.12, 0.25);
  const Project project;
  project.write_tga("a.tga", spiky_star(spikes));
  project.expect(0, {"bake", "a.tga", "-o", "out", "--format", "png"});
  Pixels baked = project.level("out/a.png");
  for (int y = 0; y < baked.height(); ++y) {
    for (int x = 0; x < baked.width(); ++x) {
      const double factor = (x / 4 + y / 4) % 2 == 0 ? 1 + depth : 1 - depth;
      for (int c = 0; c < 3; ++c)
        baked(x, y)[c] = std::min(255L, std::lround(baked(x, y)[c] * factor));
    }
  }
  write_file(project / "out/a.png",
             encode_png(baked, AlphaMode::opaque, project.texture("out/a.png").info.record));
  CHECK_THAT(project.expect(1, {"check", "a.tga", "out"}).err, says("differs from its source"));
}

TEST_CASE("a thin diagonal streak is no checker") {
  const Project project;
  project.write("a.rings.toml",
                "size = 32\nstretch = 64\nangle = 45\nstops = [{ radius = 0.2, inside = '#ffffff', "
                "outside = '#000000' }]");
  project.expect(0, {"bake", "a.rings.toml", "-o", "out"});
}

TEST_CASE("a nearly flat grey picture passes as blocks, in bake and in check") {
  const std::string pixel = GENERATE("bc1", "bc3");
  const int grey = GENERATE(30, 101, 128, 187);
  const Project project;
  Pixels flat({16, 16});
  for (int at = 0; at < 256; ++at) {
    const auto code = static_cast<std::uint8_t>(grey + (at % 16 > 9 ? 1 : 0));
    flat.values()[at] = {code, code, code, 255};
  }
  project.write_tga("a.tga", flat);
  CHECK_THAT(project.expect(0, {"bake", "a.tga", "-o", "out", "--pixel", pixel}).out,
             !says("warn"));
  project.expect(0, {"check", "a.tga", "out"});
}

TEST_CASE("a dark sprite takes no red from the white under its clear texels") {
  const Project project;
  Pixels sprite({64, 64});
  for (int y = 0; y < 64; ++y) {
    for (int x = 0; x < 64; ++x) {
      const double cover =
          std::sin(1.3 * x) * std::cos(0.9 * y) + 0.6 - std::hypot(x - 32, y - 32) / 32;
      const auto alpha = static_cast<std::uint8_t>(255 * std::clamp(cover, 0.0, 1.0));
      sprite(x, y) = alpha > 0 ? Rgba8{0, 40, 20, alpha} : Rgba8{255, 255, 255, 0};
    }
  }
  project.write_tga("a.tga", sprite, AlphaMode::straight);
  project.expect(0, {"bake", "a.tga", "-o", "out"});
  project.expect(0, {"check", "a.tga", "out"});
}

}  // namespace
}  // namespace sunbake::test
