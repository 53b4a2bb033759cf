// sunbake knows its own files, and replaces or deletes no others.
#include <sys/inotify.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "cli/support/project.hpp"
#include "formats/samples.hpp"
#include "pipeline/sources/places.hpp"
#include "sunbake/archive.hpp"
#include "sunbake/read.hpp"

namespace sunbake::test {
namespace {

namespace fs = std::filesystem;

struct Workshop : Project {
  Workshop() {
    write_tga("art/sun.tga");
    write_tga("art/moon.tga", glow({.peak = 90}));
  }

  void pack(const fs::path& file, const Names& names) const {
    ArchiveWriter archive(*this / file);
    for (const std::string& name : names) archive.add(name, encode_tga(glow(), AlphaMode::opaque));
    archive.commit();
  }

  Names members(const fs::path& file) const { return Archive(*this / file).names(); }

  /// Gives what it printed. Then, with --overwrite, it must work, and after that with no flag.
  std::string expect_refusal(Arguments command) const {
    const auto before = contents("");
    std::string message = expect(2, command).err;
    CHECK((contents("") == before));
    CHECK_THAT(message, says("--overwrite"));
    command.emplace_back("--overwrite");
    expect(0, command);
    command.pop_back();
    expect(0, command);
    return message;
  }

  void copy_bakes_of_version_1() const {
    fs::copy(source_dir() / "tests/cli/version-1/bakes", path(), fs::copy_options::recursive);
  }
};

TEST_CASE("neither a mod nor a game's own archive is replaced by a pack") {
  const Workshop shop;
  shop.pack("mymod.pk3", {"models/gun.tga"});
  shop.pack("base/pak0.pk3", {"gfx/misc/flare.tga"});
  shop.pack("base/pak1.pk3", {"sprites/puff.tga"});
  CHECK_THAT(shop.expect_refusal({"bake", "art/sun.tga", "-o", "mymod.pk3"}), says("mymod.pk3: "));
  CHECK(shop.members("mymod.pk3") == Names{"sun.ktx2"});
  // As a shell expands -o base/*.pk3.
  CHECK_THAT(
      shop.expect_refusal({"bake", "--for", "quake3", "-o", "base/pak0.pk3", "base/pak1.pk3"}),
      says("base/pak0.pk3: sunbake did not write this"));
}

TEST_CASE("a pack keeps its other members, as a folder does") {
  const Workshop shop;
  shop.expect(0, {"bake", "art/sun.tga", "-o", "hd.pk3", "--scale", "2"});
  shop.expect(0, {"bake", "art/moon.tga", "-o", "hd.pk3", "--scale", "2"});
  shop.expect(0, {"bake", "art", "-o", "whole.pk3", "--scale", "2"});
  CHECK(shop.members("hd.pk3") == Names{"moon.ktx2", "sun.ktx2"});
  CHECK((shop.read("hd.pk3") == shop.read("whole.pk3")));

  shop.write_tga("sun.tga");
  REQUIRE(run({"zip", "-q", "hd.pk3", "sun.tga"}, {shop.path()}).status == 0);
  shop.expect(0, {"bake", "art", "-o", "hd.pk3", "--scale", "1"});
  CHECK((read_file(shop / "hd.pk3/sun.tga") == read_file(shop / "sun.tga")));
  CHECK_THAT(shop.expect_refusal({"bake", "art", "-o", "hd.pk3", "--format", "tga"}),
             says("hd.pk3/sun.tga: "));
}

TEST_CASE("bakes that run at once into one pack all arrive") {
  const Workshop shop;
  Process first(sunbake_with({"bake", "art/sun.tga", "-o", "hd.pk3"}), {shop.path()});
  Process second(sunbake_with({"bake", "art/moon.tga", "-o", "hd.pk3"}), {shop.path()});
  CHECK(first.wait().status + second.wait().status == 0);
  CHECK(shop.members("hd.pk3") == Names{"moon.ktx2", "sun.ktx2"});
}

TEST_CASE("a pack may be named among its own inputs, as a shell's pattern does") {
  const Workshop shop;
  shop.pack("pak0.pk3", {"a.tga"});
  shop.expect(0, {"bake", "pak0.pk3", "-o", "zz.pk3", "--scale", "2"});
  const std::string first = shop.read("zz.pk3");
  shop.expect(0, {"bake", "pak0.pk3", "zz.pk3", "-o", "zz.pk3", "--scale", "2"});
  CHECK((shop.read("zz.pk3") == first));
}

TEST_CASE("original art beside a source is not overwritten, and every such file is listed") {
  const Workshop shop;
  for (const char* name : {"art/sun.png", "art/moon.png"})
    write_file(shop / name, encode_png(glow()));
  CHECK_THAT(
      shop.expect_refusal({"bake", "art/sun.tga", "art/moon.tga", "-o", "art", "--format", "png"}),
      says("art/sun.png: ") && says("art/moon.png: "));

  shop.expect(0, {"bake", "art", "-o", "baked", "--format", "same", "--scale", "1"});
  const auto before = shop.contents("");
  shop.expect(2, {"bake", "baked", "-o", "art", "--format", "same"});
  shop.expect(2, {"bake", "baked/sun.tga", "-o", "art", "--format", "same"});
  CHECK((shop.contents("") == before));
}

TEST_CASE("a bake is replaced with no flag in every format, until somebody retouches it") {
  const std::string format = GENERATE("ktx2", "dds", "png", "tga", "jpg", "bmp", "pcx");
  const Workshop shop;
  const Arguments bake{"bake", "art/sun.tga", "-o", "out", "--format", format, "--scale", "2"};
  shop.expect(0, {"bake", "art/sun.tga", "-o", "elsewhere", "--format", format});
  fs::copy(shop / "elsewhere", shop / "out");
  shop.expect(0, bake);

  const fs::path file = shop / ("out/sun." + format);
  Texture retouched = read_texture(file);
  retouched.info.record.clear();
  retouched.info.source_size.reset();
  write_texture(file, container_named(format).value(), retouched);
  shop.expect_refusal(bake);
}

TEST_CASE("a tx and an EXR are known for bakes too") {
  const Workshop shop;
  for (int time = 0; time < 2; ++time)
    shop.expect(0, {"bake", "art", "-o", "art", "--format", "tx,exr", "--scale", "1"});
  CHECK(shop.files("art").size() == 6);
}

TEST_CASE("an output that is a link is never written through") {
  const Workshop shop;
  const auto art = shop.contents("art");
  fs::create_directory(shop / "mod");
  fs::create_symlink("../art/sun.tga", shop / "mod/sun.tga");
  fs::create_hard_link(shop / "art/moon.tga", shop / "mod/moon.tga");
  CHECK_THAT(shop.expect_refusal({"bake", "art", "-o", "mod", "--format", "same"}),
             says("mod/sun.tga: this is a link") && says("mod/moon.tga: "));
  CHECK((shop.contents("art") == art));
  CHECK_FALSE(fs::is_symlink(shop / "mod/sun.tga"));
}

TEST_CASE("a plot, a page, a JUnit file and a depfile replace only their own kind") {
  const Workshop shop;
  shop.write("sunbake.toml", "[[texture]]\nsource = 'art'\nscale = 1");
  shop.write("logo.svg", "<svg/>");
  shop.write("mine.html", "<title>mine</title>");
  shop.write("site/index.html", "<title>mine</title>");
  shop.write("notes.txt", "notes");
  shop.write("Makefile", "baked/sunbake.lock: textures.d\n");
  shop.expect_refusal({"inspect", "art/sun.tga", "--plot", "logo.svg"});
  shop.expect_refusal({"report", "art/sun.tga", "-o", "mine.html"});
  shop.expect_refusal({"report", "art/sun.tga", "-o", "site"});
  shop.expect_refusal({"bake", "art", "-o", "out", "--junit", "notes.txt"});
  shop.expect_refusal({"build", "--depfile", "Makefile"});
  shop.expect_refusal({"build", "--depfile", "notes.txt"});
  CHECK_THAT(shop.expect_refusal({"check", "art", "out", "--junit", "baked/sun.ktx2"}),
             says("this is a bake"));
}

TEST_CASE("a ring file is exported again until it or its picture is edited") {
  const Workshop shop;
  shop.write_tga("rays.tga", noise({16, 16}));
  const Arguments command{"inspect", "rays.tga", "--rings", "a.rings.toml"};
  shop.expect(0, command);
  std::string text = shop.read("a.rings.toml");
  for (std::size_t at = 0; (at = text.find('\n', at)) != std::string::npos; at += 2)
    text.insert(at, "\r");
  shop.write("a.rings.toml", text);  // As Git checks it out on Windows.
  shop.expect(0, command);

  shop.write("a.rings.toml", "# mine\n" + shop.read("a.rings.toml"));
  CHECK_THAT(shop.expect_refusal(command),
             says("a.rings.toml: this is not as sunbake exported it"));
  write_file(shop / "a.detail.png", encode_png(glow()));
  CHECK_THAT(shop.expect_refusal(command), says("a.detail.png: "));
}

TEST_CASE("a bake is no source, unless it is named") {
  const Workshop shop;
  for (const char* folder : {"art/hd", "art/hd2", "art", "art"})
    shop.expect(0, {"bake", "art", "-o", folder, "--scale", "2", "--format", "png", "--png-mips"});
  CHECK((shop.contents("art/hd") == shop.contents("art/hd2")));
  shop.write("sunbake.toml", "[[texture]]\nsource = 'art'\nscale = 1");
  CHECK(shop.build() == Names{"baked/moon.ktx2", "baked/sun.ktx2"});
  CHECK_THAT(shop.expect(2, {"bake", "art/hd", "-o", "again"}).err, says("holds only bakes"));
  shop.expect(0, {"bake", "art/hd/sun.png", "-o", "again", "--scale", "2"});
  CHECK(shop.texture("again/sun.ktx2").info.size == Size{64, 64});
}

TEST_CASE("build names the bakes of sources that are gone, and --prune deletes them") {
  const std::string output = GENERATE("out", "out.pk3");
  const Workshop shop;
  const auto held = [&] { return output == "out" ? shop.files(output) : shop.members(output); };
  const std::string start = "output = '" + output + "'\n[[texture]]\nscale = 1\nformat = 'png'\n";
  shop.write("sunbake.toml", start + "source = 'art'\npng-mips = true");
  shop.write_tga("other/star.tga");
  shop.write("other.toml", start + "source = 'other'");
  shop.build();
  shop.build({"other.toml"});
  const Names before = held();
  fs::remove(shop / "art/moon.tga");

  for (const Arguments& command : {Arguments{"build"}, Arguments{"build", "--check"}}) {
    CHECK_THAT(shop.expect(0, command).err,
               says(output + "/moon.png: ") && says("--prune") && !says("star"));
    CHECK(held() == before);
  }
  CHECK_THAT(shop.expect(0, {"build", "--prune"}).err, says("moon.png: deleted"));
  Names rest = before;
  std::erase_if(rest, [](const std::string& name) { return name.starts_with("moon"); });
  CHECK(held() == rest);
  CHECK(shop.expect(0, {"build", "--check"}).err.empty());
}

TEST_CASE("pruning spares a file that somebody has put in a bake's place") {
  const Workshop shop;
  shop.write("sunbake.toml",
             "prune = true\n[[texture]]\nsource = 'art'\nformat = 'tga'\nscale = 1");
  shop.write_tga("art/star.tga");
  shop.build();
  fs::rename(shop / "art/moon.tga", shop / "baked/moon.tga");
  fs::remove(shop / "art/star.tga");
  shop.build();
  CHECK(shop.files("baked") == Names{"moon.tga", "sun.tga", "sunbake.lock"});
}

TEST_CASE("what 1.1 baked is sunbake's own where it or its lock says so") {
  const Workshop shop;
  shop.copy_bakes_of_version_1();
  for (const char* baked : {"marked.pk3", "unmarked", "locked"})
    shop.expect(0, {"check", "sun.tga", baked});
  shop.expect(0, {"bake", "sun.tga", "-o", "marked", "--format", "ktx2,dds,png"});
  shop.expect(0, {"bake", "art/moon.tga", "-o", "marked.pk3"});
  CHECK(shop.members("marked.pk3") == Names{"moon.ktx2", "sun.ktx2"});
  CHECK_THAT(shop.expect_refusal({"bake", "sun.tga", "-o", "unmarked", "--format", "tga"}),
             says("1.1"));

  fs::copy(shop / "locked", shop / "copy");
  shop.expect(0, {"bake", "sun.tga", "-o", "copy", "--format", "png,tga", "--png-mips"});
  CHECK(shop.build().size() == 2);
  shop.expect(0, {"build", "--check"});
}

TEST_CASE("1.1's tx and EXR are sunbake's own") {
  const Workshop shop;
  shop.copy_bakes_of_version_1();
  shop.expect(0, {"check", "sun.tga", "marked"});
  shop.expect(0, {"bake", "sun.tga", "-o", "marked", "--format", "tx,exr"});
}

TEST_CASE("a file's number alone does not make two names one file") {
  const Workshop shop;
  fs::create_hard_link(shop / "art/sun.tga", shop / "twin.tga");
  CHECK_FALSE(pipeline::is_same_place(shop / "art/sun.tga", shop / "twin.tga"));
  CHECK(pipeline::is_same_place(shop / "art/sun.tga", shop / "art/../art/sun.tga"));
}

TEST_CASE("a build opens an archive no more often for more members") {
  const auto opens_with = [](int count) {
    const Workshop shop;
    Names names;
    std::string entries = "[defaults]\nscale = 1\nmethod = 'filter'\n";
    for (int i = 0; i < count; ++i) {
      names.push_back(std::to_string(i) + ".tga");
      entries += "[[texture]]\nsource = 'game.zip/" + names.back() + "'\n";
    }
    shop.pack("game.zip", names);
    shop.write("sunbake.toml", "output = 'hd.zip'\n" + entries);
    shop.write("other.toml", "output = 'other.zip'\n[[texture]]\nsource = 'art'\nscale = 1");
    shop.build();

    const int watcher = inotify_init1(IN_NONBLOCK);
    // Like events in a row would be merged.
    for (const char* archive : {"game.zip", "hd.zip"})
      inotify_add_watch(watcher, (shop / archive).c_str(), IN_OPEN | IN_CLOSE);
    shop.build({"other.toml"});
    CHECK(shop.build().empty());
    std::vector<inotify_event> events(16384);
    const ssize_t size = ::read(watcher, events.data(), events.size() * sizeof(inotify_event));
    ::close(watcher);
    REQUIRE(size > 0);
    return size / sizeof(inotify_event);
  };
  CHECK(opens_with(60) == opens_with(6));
}

}  // namespace
}  // namespace sunbake::test
