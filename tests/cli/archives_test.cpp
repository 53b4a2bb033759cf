// A game's archive goes in, and one that the game loads comes out.
#include <nlohmann/json.hpp>

#include "cli/support/project.hpp"
#include "formats/samples.hpp"
#include "sunbake/archive.hpp"
#include "sunbake/read.hpp"

namespace sunbake::test {
namespace {

namespace fs = std::filesystem;

Bytes tga(const Glow& shape = {}) {
  return encode_tga(glow(shape), AlphaMode::opaque);
}

class Game : public Project {
 public:
  Game() {
    pack("pak0.pk3", {{"gfx/misc/Flare.TGA", tga()},
                      {"sprites/far/puff.tga", tga({.peak = 200})},
                      {"textures/wall.png", encode_png(glow(), AlphaMode::opaque)},
                      {"textures/.old/wall.tga", tga()},
                      {"scripts/gfx.shader", Bytes(40)}});
  }

  void pack(const fs::path& file, const std::map<std::string, Bytes>& members) const {
    ArchiveWriter archive(*this / file);
    for (const auto& [name, bytes] : members) archive.add(name, bytes);
    archive.commit();
  }

  Names members(const fs::path& file) const { return Archive(*this / file).names(); }

  Names chosen_by(Arguments flags) const {
    fs::remove(*this / "hd.zip");
    flags.insert(flags.begin(), {"bake", "pak0.pk3", "-o", "hd.zip", "--scale", "1"});
    expect(0, flags);
    return members("hd.zip");
  }
};

TEST_CASE("one command makes a pack of a game's effects, under their own names") {
  const Game game;
  const auto document =
      game.expect_json(0, {"bake", "pak0.pk3", "-o", "zz.pk3", "--for", "quake3"});
  CHECK(game.members("zz.pk3") == Names{"gfx/misc/Flare.TGA", "sprites/far/puff.tga"});
  CHECK(game.texture("zz.pk3/gfx/misc/Flare.TGA").info.size.width > 16);
  CHECK(document.at("growth").at("after").at("disk_bytes") == fs::file_size(game / "zz.pk3"));
  CHECK(document.at("growth").at("before").at("video_bytes") == 2 * 4 * (256 + 64 + 16 + 4 + 1));

  game.expect(0, {"bake", "pak0.pk3", "-o", "again.pk3", "--for", "quake3", "--threads", "3"});
  CHECK((game.read("again.pk3") == game.read("zz.pk3")));
  CHECK_THAT(game.expect(0, {"check", "pak0.pk3", "zz.pk3", "--for", "quake3"}).out,
             says("2 checked"));
  CHECK_THAT(game.expect(0, {"check", "pak0.pk3", "zz.pk3"}).out, says("2 checked"));
  CHECK_THAT(game.expect(1, {"check", "pak0.pk3", "zz.pk3", "--include", "*"}).err,
             says("no bake of pak0.pk3/textures/wall.png"));
  CHECK_THAT(game.expect(0, {"report", "pak0.pk3", "-o", "r.html", "--for", "quake3"}).out,
             says("2 of 2 textures"));
}

TEST_CASE("an archive holds the bytes that a folder would") {
  const Game game;
  for (const char* output : {"out", "out.sdz"}) {
    game.expect(0, {"bake", "pak0.pk3/sprites", "pak0.pk3/textures/wall.png", "-o", output,
                    "--scale", "1", "--format", "dds,png,jpg", "--png-mips"});
  }
  REQUIRE(game.members("out.sdz") == game.files("out"));
  for (const std::string& name : game.files("out")) {
    CHECK((read_file(game / "out.sdz" / name) == read_file(game / "out" / name)));
  }
  CHECK_THAT(game.expect(0, {"check", "pak0.pk3/sprites", "out.sdz"}).out, says("3 checked"));
}

TEST_CASE("patterns choose the members") {
  const Game game;
  const std::string flare = "gfx/misc/Flare.ktx2";
  const std::string puff = "sprites/far/puff.ktx2";
  const std::string wall = "textures/wall.ktx2";
  CHECK(game.chosen_by({}) == Names{flare, puff, wall});
  CHECK(game.chosen_by({"--include", "*.tga"}) == Names{flare, puff});
  CHECK(game.chosen_by({"--include", "far/", "--include", "GFX\\misc"}) == Names{flare, puff});
  CHECK(game.chosen_by({"--include", "**/far/*,textures/**"}) == Names{puff, wall});
  CHECK(game.chosen_by({"--include", "*.tga", "--exclude", "flare.*"}) == Names{puff});
  CHECK(game.chosen_by({"--exclude", "/far,misc/*"}) == Names{flare, puff, wall});
  CHECK(game.chosen_by({"--for", "quake3", "--include", "textures"}) == Names{"textures/wall.png"});
  CHECK_THAT(game.expect(2, {"bake", "pak0.pk3", "-o", "out", "--include", "gfx/*.bmp"}).err,
             says("pak0.pk3: none of its pictures is chosen by --include gfx/*.bmp"));
}

TEST_CASE("a later archive patches an earlier one, and one without effects does no harm") {
  const Game game;
  game.pack("pak1.pk3", {{"maps/e1m1.bsp", Bytes(9)}});
  game.pack("pak2.pk3", {{"gfx/misc/flare.tga", tga({.size = {8, 8}})}});
  game.expect(0, {"bake", "pak0.pk3", "pak1.pk3", "pak2.pk3", "-o", "zz.pk3", "--for", "quake3",
                  "--scale", "1"});
  CHECK(game.members("zz.pk3") == Names{"gfx/misc/flare.tga", "sprites/far/puff.tga"});
  CHECK(game.texture("zz.pk3/gfx/misc/flare.tga").info.size == Size{8, 8});
  CHECK_THAT(game.expect(2, {"bake", "pak1.pk3", "-o", "out"}).err, says("holds no pictures"));
}

TEST_CASE("any error leaves the old pack, and every unreadable member is named") {
  const Game game;
  game.chosen_by({});
  game.pack("cut.pk3", {{"a.tga", Bytes(5)}, {"b.tga", tga()}, {"c.png", {}}});
  game.pack("clear.pk3", {{"a.tga", tga()}, {"b.png", encode_png(noise({4, 4}))}});
  game.write("junk.pk3", "no archive");
  const auto before = game.contents(".");

  CHECK_THAT(game.expect(2, {"bake", "cut.pk3", "-o", "hd.zip"}).err,
             says("cut.pk3/a.tga: ") && says("cut.pk3/c.png: ") && says("hd.zip: not written"));
  const Finished late = game.expect(2, {"bake", "clear.pk3", "-o", "hd.zip", "--format", "jpg"});
  CHECK_THAT(late.err, says("b.png: it has alpha, which jpg cannot hold"));
  CHECK(late.out.empty());
  CHECK_THAT(game.expect(2, {"bake", "pak0.pk3", "junk.pk3", "-o", "hd.zip"}).err,
             says("junk.pk3: not a zip"));
  CHECK_THAT(game.expect(2, {"check", "pak0.pk3", "junk.pk3"}).err, says("junk.pk3: not a zip"));
  CHECK_THAT(game.expect(2, {"bake", "pak0.pk3/gfx", "-o", "pak0.pk3"}).err,
             says("would be overwritten"));
  CHECK_THAT(game.expect(2, {"bake", "pak0.pk3", "-o", "out", "--junit", "hd.zip"}).err,
             says("hd.zip: ") && says("--junit"));
  CHECK((game.contents(".") == before));
}

TEST_CASE("a member whose name leaves its folder stops the whole archive") {
  const Game game;
  game.pack("odd.zip", {{"a.tga", tga()}, {"up/b.tga", tga()}});
  std::string bytes = game.read("odd.zip");
  for (std::size_t at = 0; (at = bytes.find("up/b.tga")) != std::string::npos;)
    bytes.replace(at, 2, "..");
  game.write("odd.zip", bytes);
  CHECK_THAT(game.expect(2, {"bake", "odd.zip", "-o", "out/in"}).err,
             says("leads out of its folder"));
  CHECK(game.files("out").empty());
}

TEST_CASE("a manifest reads archives, and bakes only what has changed into one") {
  const Game game;
  const std::string manifest =
      "output = 'zz.pk3'\n[defaults]\nfor = 'quake3'\nscale = 2\n"
      "[[texture]]\nsource = '*.pk3'\n";
  game.write(
      "sunbake.toml",
      manifest + "[[texture]]\nsource = 'pak0.pk3/textures/*.png'\ninclude = []\nscale = 'auto'");
  game.pack("pak1.pk3", {{"sprites/far/puff.tga", tga({.peak = 50})}});
  CHECK(game.build().size() == 3);
  CHECK(game.members("zz.pk3") ==
        Names{"gfx/misc/Flare.TGA", "sprites/far/puff.tga", "textures/wall.png"});
  CHECK(game.build().empty());
  game.expect(0, {"build", "--check"});

  game.pack("pak1.pk3", {{"sprites/far/puff.tga", tga({.peak = 60})}});
  CHECK_THAT(game.expect(1, {"build", "--check"}).err,
             says("zz.pk3/sprites/far/puff.tga: is stale"));
  CHECK(game.build({"--depfile", "zz.d"}) == Names{"zz.pk3/sprites/far/puff.tga"});
  CHECK_THAT(game.read("zz.d"),
             says("sunbake.lock zz.pk3:") && says("\npak1.pk3:") && !says("puff"));

  game.write("sunbake.toml", manifest);
  CHECK(game.build({"--prune"}).empty());
  const std::string patched = game.read("zz.pk3");
  game.write("zz.pk3", patched.substr(0, 100));
  CHECK(game.build().size() == 2);
  CHECK((game.read("zz.pk3") == patched));
}

}  // namespace
}  // namespace sunbake::test
