// An edit reaches the game in its source's place.
#include <nlohmann/json.hpp>

#include "cli/support/project.hpp"
#include "sunbake/archive.hpp"
#include "sunbake/read.hpp"
#include "sunbake/write.hpp"

namespace sunbake::test::edit_tests {

constexpr Rgba8 green{0, 255, 0, 255};

std::string green_disc(const std::string& first_lines = "", int size = 16) {
  return first_lines + "\nsize = " + std::to_string(size) +
         "\nstops = [{ radius = " + std::to_string(size / 4) +
         ", inside = '#00ff00', outside = '#000000' }]\n";
}

Rgba8 middle_of(const Pixels& pixels, int cell = 0, int cells = 1) {
  return pixels(pixels.width() * (2 * cell + 1) / (2 * cells), pixels.height() / 2);
}

/// Three glows in a row, each of 16 texels.
Pixels sheet(bool has_alpha = false) {
  Pixels pixels({48, 16});
  for (int x = 0; x < 48; ++x) {
    const Pixels one = glow({.peak = 240 - x / 16 * 40});
    for (int y = 0; y < 16; ++y)
      pixels(x, y) = has_alpha ? Rgba8{255, 160, 40, one(x % 16, y)[0]} : one(x % 16, y);
  }
  return pixels;
}

void write_game(const Project& project) {
  project.write_tga("loose/gfx/sun.tga");
  project.write_tga("loose/gfx/moon.tga");
  REQUIRE(run({"zip", "-qr", "../pak0.pk3", "gfx"}, {.folder = project / "loose"}).status == 0);
}

TEST_CASE("an exported edit has its source's name, folder and format, in a folder or a pack") {
  const Project project;
  write_game(project);
  project.expect(0, {"inspect", "pak0.pk3/gfx/sun.tga", "--rings", "edits/mine.rings.toml"});
  std::string text = project.read("edits/mine.rings.toml");
  project.write("edits/mine.rings.toml",
                text.replace(text.find("tint = \"#ffffff\""), 16, "tint = '#00ff00'"));

  project.expect(0, {"bake", "edits", "-o", "alone", "--format", "same"});
  CHECK(project.files("alone") == Names{"gfx/sun.tga"});
  project.expect(
      0, {"bake", "edits", "pak0.pk3", "-o", "hd.pk3", "--format", "same", "--scale", "auto"});
  CHECK(Archive(project / "hd.pk3").names().size() == 2);
  CHECK(middle_of(project.level("hd.pk3/gfx/sun.tga"))[0] == 0);
  CHECK(middle_of(project.level("hd.pk3/gfx/moon.tga"))[0] > 200);
  project.expect(0, {"check", "edits", "alone"});

  // With a name and a format of its own, it is a new texture.
  project.expect(0, {"bake", "edits", "-o", "new"});
  CHECK(project.files("new") == Names{"mine.ktx2"});
}

TEST_CASE("an edit is stretched to a power of two, as its source would have been") {
  const Project project;
  project.write_tga("game/sheet.tga", sheet());
  project.write_tga("game/sun.tga");
  project.write("edits/sun.rings.toml", green_disc("source = '../game/sun.tga'", 24));
  project.write("edits/cell.rings.toml",
                green_disc("source = { picture = '../game/sheet.tga', part = [16, 0, 16, 16] }"));
  project.expect(0, {"bake", "edits", "-o", "out", "--format", "same", "--pow2"});
  project.expect(0, {"check", "edits", "out"});

  const Pixels sun = project.level("out/sun.tga");
  CHECK(sun.size() == Size{256, 256});
  CHECK(sun(128 + 62, 128) == green);  // The edge is still crisp, at a quarter of the side.
  CHECK(sun(128 + 65, 128)[1] == 0);
  const Pixels cells = project.level("out/sheet.tga");
  CHECK(cells.size() == Size{512, 128});
  CHECK(middle_of(cells, 1, 3)[0] < 8);
  CHECK(middle_of(cells, 1, 3)[1] > 240);
  CHECK(middle_of(cells, 0, 3)[0] > 200);
}

TEST_CASE("an edit of a sprite on a colour key has that key, and no fringe of it") {
  constexpr Rgba8 key{255, 0, 255, 255};
  const Project project;
  Pixels ball = glow();
  for (Rgba8& texel : ball.values()) texel = texel[0] > 30 ? Rgba8{0, 200, 0, 255} : key;
  project.write_tga("game/ball.tga", ball);
  project.expect(0, {"inspect", "game/ball.tga", "--rings", "edits/ball.rings.toml"});
  std::string text = project.read("edits/ball.rings.toml");
  project.write("edits/ball.rings.toml",
                text.replace(text.find("tint = \"#ffffff\""), 16, "tint = '#808080'"));
  project.expect(0, {"bake", "edits", "-o", "out", "--format", "same"});
  project.expect(0, {"check", "edits", "out"});

  const Pixels baked = project.level("out/ball.tga");
  CHECK(baked(0, 0) == key);
  CHECK(std::abs(middle_of(baked)[1] - 100) <= 2);
  CHECK(std::ranges::all_of(baked.values(), [&](const Rgba8& texel) {
    return texel == key || (texel[0] == 0 && texel[1] > 80 && texel[alpha_channel] == 255);
  }));
}

TEST_CASE("a folder of edits reaches the pack of an engine that takes only its own folders") {
  const Project project;
  project.write_tga("loose/gfx/misc/sun.tga");
  for (const char* pack : {"../pak0.pk3", "../pak1.pk3"})
    REQUIRE(run({"zip", "-qr", pack, "gfx"}, {.folder = project / "loose"}).status == 0);
  project.write("edits/a.rings.toml", green_disc("source = '../pak0.pk3/gfx/misc/sun.tga'"));
  project.expect(0, {"bake", "pak0.pk3", "pak1.pk3", "edits", "-o", "hd.pk3", "--for", "quake3"});
  CHECK(middle_of(project.level("hd.pk3/gfx/misc/sun.tga")) == green);

  project.write("sunbake.toml",
                "[defaults]\nfor = 'quake3'\n[[texture]]\nsource = ['pak0.pk3', 'edits']\n");
  project.build();
  CHECK(middle_of(project.level("baked/gfx/misc/sun.tga")) == green);
}

TEST_CASE("a mistake in an edit neither deletes its bake nor brings the original back") {
  const Project project;
  project.write_tga("game/sheet.tga", sheet());
  project.write_tga("game/moon.tga");
  project.expect(0, {"inspect", "game/sheet.tga", "--grid", "3x1", "--cell", "1", "--rings",
                     "edits/cell.rings.toml"});
  const std::string sources = GENERATE("'edits'", "['game', 'edits']");
  project.write("sunbake.toml",
                "prune = true\n[defaults]\nformat = 'same'\n[[texture]]\nsource = " + sources);
  project.build();
  const auto before = project.contents("baked");

  project.write("edits/cell.rings.toml",
                GENERATE(true, false) ? project.read("edits/cell.rings.toml") + "zoom = " : "");
  CHECK_THAT(project.expect(2, {"build"}).err, says("cell.rings.toml"));
  project.expect(2, {"bake", "game/sheet.tga", "edits", "-o", "baked", "--format", "same"});
  CHECK(project.contents("baked") == before);
}

TEST_CASE("no flag lets a bake replace the picture that an edit stands for") {
  const Project project;
  write_game(project);
  project.write("a/sun.rings.toml", green_disc("source = '../loose/gfx/sun.tga'"));
  project.write("b/sun.rings.toml", green_disc("source = '../pak0.pk3/gfx/sun.tga'"));
  const auto before = project.contents(".");
  project.expect(2, {"bake", "a", "-o", "loose/gfx", "--format", "tga", "--overwrite"});
  project.expect(2, {"bake", "b", "-o", "pak0.pk3", "--format", "tga", "--overwrite"});
  CHECK(project.read("loose/gfx/sun.tga") == before.at("loose/gfx/sun.tga"));
  CHECK(project.read("pak0.pk3") == before.at("pak0.pk3"));
}

TEST_CASE("a picture that is zoomed past its frame passes, with no line around it") {
  const Project project;
  const std::string frame = GENERATE("border = 'black'\nthin-border = true", "ground = '#202020'");
  project.write("a.rings.toml", frame + R"(
size = 32
zoom = 2
stops = [{ radius = 0, colour = '#ffffff' }, { radius = 15, colour = '#202020' }])");
  project.expect(0, {"bake", "a.rings.toml", "-o", "out", "--scale", "4"});
  const Pixels baked = project.level("out/a.ktx2");
  for (int x = 1; x < 32; ++x) CHECK(baked(x - 1, 64)[0] <= baked(x, 64)[0] + 1);
}

TEST_CASE("a part that is no cell of the sheet cuts no other sprite") {
  const Project project;
  project.write_tga("sheet.tga", sheet());
  project.write("a.rings.toml",
                green_disc("source = { picture = 'sheet.tga', part = [0, 0, 8, 8] }"));
  project.expect(0, {"bake", "a.rings.toml", "-o", "out"});
  CHECK(project.texture("out/sheet.ktx2").info.cells.size() == 3);
}

TEST_CASE("in a manifest, an edit finds its source whatever the order of the entries") {
  const Project project;
  write_game(project);
  project.write("edits/a.rings.toml", green_disc("source = '../loose/gfx/sun.tga'"));
  const std::string edits = "[[texture]]\nsource = 'edits'\nscale = 2\n";
  const std::string game = "[[texture]]\nsource = 'loose'\n";
  project.write("sunbake.toml", "[defaults]\nformat = 'same'\n" +
                                    (GENERATE(true, false) ? edits + game : game + edits));
  CHECK(project.build().size() == 2);
  CHECK(project.level("baked/gfx/sun.tga").width() == 32);
  CHECK(middle_of(project.level("baked/gfx/sun.tga")) == green);
  project.expect(0, {"build", "--check"});
}

TEST_CASE(
    "a ring file that names no source takes the place of its namesake, or says that it cannot") {
  const Project project;
  project.write_tga("art/sun.tga");
  project.write("edits/sun.rings.toml", green_disc());
  project.write("sunbake.toml",
                "[defaults]\nformat = 'same'\n[[texture]]\nsource = 'art'\n[[texture]]\nsource = "
                "'edits/sun.rings.toml'\n");
  CHECK(project.build() == Names{"baked/sun.tga"});
  CHECK(middle_of(project.level("baked/sun.tga")) == green);
  CHECK_THAT(project.expect(0, {"bake", "edits", "-o", "out", "--format", "same"}).err,
             says("names no source"));
}

TEST_CASE("a repainted picture takes a member's place, and two edits of one source are refused") {
  const Project project;
  write_game(project);
  write_file(project / "new.png", encode_png(Pixels({16, 16}, green), AlphaMode::opaque));
  const std::string manifest =
      "output = 'hd.pk3'\n[defaults]\nfor = 'quake3'\n[[texture]]\nsource = "
      "'pak0.pk3/gfx/sun.tga'\nedit = 'new.png'\n";
  project.write("sunbake.toml", manifest);
  CHECK(project.build() == Names{"hd.pk3/gfx/sun.tga"});
  CHECK(read_stored_picture(project / "hd.pk3/gfx/sun.tga").storage.container == Container::tga);
  CHECK(middle_of(project.level("hd.pk3/gfx/sun.tga")) == green);

  project.write("b.rings.toml", green_disc("source = 'pak0.pk3/gfx/sun.tga'"));
  project.write("sunbake.toml", manifest + "[[texture]]\nsource = 'b.rings.toml'\n");
  CHECK_THAT(project.expect(2, {"build"}).err, says("would both take the place of"));
}

TEST_CASE("one cell is replaced from the manifest, and the others are baked as they were") {
  const Project project;
  const bool has_alpha = GENERATE(false, true);
  const std::string edit = GENERATE("own.rings.toml", "large.rings.toml", "own.tga", "large.tga");
  const std::string more = GENERATE("", "flip = true\ncolorspace = 'srgb'\n");
  CAPTURE(has_alpha, edit, more);
  project.write_tga("sheet.tga", sheet(has_alpha),
                    has_alpha ? AlphaMode::straight : AlphaMode::opaque);
  project.write("own.rings.toml", green_disc());
  project.write("large.rings.toml", green_disc("", 128));
  for (const std::string scale : {"1", "4"})
    project.expect(0, {"bake", "own.rings.toml", "-o", scale, "--format", "tga", "--scale", scale});
  project.write_tga("own.tga", project.level("1/own.tga"));
  project.write_tga("large.tga", project.level("4/own.tga"));
  const std::string entry =
      "[[texture]]\nsource = 'sheet.tga'\nformat = 'png'\nscale = 4\ngrid = '3x1'\n" + more;
  project.write("sunbake.toml", entry);
  project.build();
  const Pixels before = project.level("baked/sheet.png");

  project.write("sunbake.toml", entry + "cell = 1\nedit = '" + edit + "'\n");
  CHECK(project.build().size() == 1);
  const Pixels after = project.level("baked/sheet.png");
  CHECK(middle_of(after, 1, 3) == green);
  CHECK(after(96 + 27, 32)[has_alpha ? 3 : 1] == 0);
  for (int y = 0; y < 64; ++y)
    CHECK(std::ranges::equal(after.row(y).first(64), before.row(y).first(64)));
  project.expect(0, {"build", "--check"});
  CHECK(project.build().empty());
}

TEST_CASE("one cell is exported alone, and goes back into its grey sheet in colour") {
  const Project project;
  Pixels grey = sheet();
  for (Rgba8& texel : grey.values()) texel[1] = texel[2] = texel[0];
  TextureWriter writer(project / "sheet.png", Container::png, {.size = grey.size()},
                       {.order = TexelOrder::grey});
  writer.write(0, 0, std::as_bytes(grey.values()));
  writer.commit();
  CHECK_THAT(
      project.expect(2, {"inspect", "sheet.png", "--rings", "e.rings.toml", "--cell", "3"}).err,
      says("it has 3 cells"));
  project.expect(0, {"inspect", "sheet.png", "--rings", "e.rings.toml", "--cell", "2"});
  std::string text = project.read("e.rings.toml");
  CHECK(line_count(text) < 50);
  project.write("e.rings.toml",
                text.replace(text.find("tint = \"#ffffff\""), 16, "tint = '#00ff00'"));
  project.expect(0, {"bake", "e.rings.toml", "-o", "out", "--format", "same"});
  const Pixels baked = project.level("out/sheet.png");
  CHECK(middle_of(baked, 1, 3)[0] > 150);
  CHECK(middle_of(baked, 2, 3)[0] == 0);
  CHECK(middle_of(baked, 2, 3)[1] > 120);
}

TEST_CASE("a mistake in an edit's entry names its cause") {
  const auto [keys, cause] = GENERATE(table<std::string, std::string>({
      {"cell = 1", "needs an edit"},
      {"edit = 'gone.png'", "there is no file gone.png"},
      {"cell = 3\nedit = 'a.rings.toml'", "there is no cell 3"},
      {"cell = 1\nedit = 'a.rings.toml'\n[[texture]]\nsource = 'sheet.tga'\ncell = 1\nedit = "
       "'sheet.tga'",
       "would both take"},
  }));
  const Project project;
  project.write_tga("sheet.tga", sheet());
  project.write("a.rings.toml", green_disc());
  project.write("sunbake.toml", "[[texture]]\nsource = 'sheet.tga'\n" + keys);
  CHECK_THAT(project.expect(2, {"build"}).err, says(cause));
}

}  // namespace sunbake::test::edit_tests
