// `sunbake build`: what it bakes again, what it leaves alone, --check and --watch.
#include <csignal>

#include "cli/support/project.hpp"
#include "pipeline/lock/lock_file.hpp"

namespace sunbake::test {
namespace {

namespace fs = std::filesystem;

const std::string manifest = "[defaults]\nscale = 2\n[[texture]]\nsource = 'art/*.tga'\n";
const Names nothing;
const Names ring{"baked/ring.ktx2"};

struct Built : Project {
  Built() {
    write_tga("art/ring.tga");
    write_tga("art/sun.tga", glow({.peak = 200}));
    write("sunbake.toml", manifest);
    REQUIRE(build() == Names{"baked/ring.ktx2", "baked/sun.ktx2"});
  }

  std::vector<fs::file_time_type> times() const {
    std::vector<fs::file_time_type> found{fs::last_write_time(*this / "baked")};
    for (const auto& name : files("baked"))
      found.push_back(fs::last_write_time(*this / "baked" / name));
    return found;
  }

  // --check must name the cause and write nothing, and a build must mend exactly these files.
  void expect_rebake(const std::string& cause, const Names& expected) const {
    const auto before = times();
    CHECK_THAT(expect(1, {"build", "--check"}).err, says(cause));
    CHECK((times() == before));
    CHECK(build() == expected);
    CHECK(build() == nothing);
    expect(0, {"build", "--check"});
  }
};

TEST_CASE("build gives the bytes that bake does") {
  const Built project;
  project.expect(0, {"bake", "art", "-o", "direct", "--scale", "2"});
  CHECK((project.read("baked/sun.ktx2") == project.read("direct/sun.ktx2")));
  CHECK(project.files("baked") == Names{"ring.ktx2", "sun.ktx2", "sunbake.lock"});
}

TEST_CASE("with nothing to do build touches nothing") {
  const Built project;
  const auto before = project.times();
  project.write("art/sun.tga", project.read("art/sun.tga"));
  project.write("sunbake.toml", manifest + "method = 'fit'  # as it was\n");
  CHECK(project.expect(0, {"build"}).out == "2 files: 2 up-to-date\n");
  CHECK((project.times() == before));
}

TEST_CASE("a changed option rebakes") {
  const std::string option = GENERATE(
      "scale = 3", "method = 'filter'", "detail = 'rays'", "alpha = 'ignore'", "zstd = true",
      "pixel = 'rgba16f'", "colorspace = 'srgb'", "fade-border = true", "tolerance = 2",
      "alpha = 'separate'", "wrap = 'clamp,repeat'", "enlarge = 'plain'", "grid = 'none'");
  const Built project;
  project.write("sunbake.toml", manifest + "[[texture]]\nsource = 'art/ring.tga'\n" + option);
  project.expect_rebake("ring.ktx2: is stale", ring);
}

TEST_CASE("a changed texel rebakes though size and time are kept") {
  const Built project;
  const auto time = fs::last_write_time(project / "art/ring.tga");
  Pixels pixels = glow();
  ++pixels(8, 8)[0];
  project.write_tga("art/ring.tga", pixels);
  fs::last_write_time(project / "art/ring.tga", time);
  project.expect_rebake("ring.ktx2: is stale", ring);
}

TEST_CASE("an output that is cut or edited or gone rebakes") {
  const Built project;
  std::string bytes = project.read("baked/ring.ktx2");
  fs::resize_file(project / "baked/ring.ktx2", bytes.size() - 1);
  project.expect_rebake("changed since it was baked", ring);
  bytes.back() ^= 1;
  project.write("baked/ring.ktx2", bytes);
  project.expect_rebake("changed since it was baked", ring);
  fs::remove(project / "baked/ring.ktx2");
  project.expect_rebake("ring.ktx2: is missing", ring);
}

TEST_CASE("a lost PNG mip rebakes") {
  const Built project;
  project.write("sunbake.toml",
                "[[texture]]\nsource = 'art/ring.tga'\nformat = 'png'\npng-mips = true");
  project.build();
  fs::remove(project / "baked/ring.mip4.png");
  project.expect_rebake("ring.png: is stale", {"baked/ring.png"});
}

TEST_CASE("a changed layer of a ring file rebakes") {
  const Project project;
  Pixels star = glow({.size = {32, 32}, .peak = 120});
  const auto export_star = [&](std::uint8_t ray, const std::string& file) {
    for (int x = 6; x < 26; ++x) star(x, 16) = {ray, ray, ray, 255};
    project.write_tga("star.tga", star);
    project.expect(0, {"inspect", "star.tga", "--detail", "rays", "--rings", file});
  };
  export_star(250, "art/star.rings.toml");
  const std::string rings = project.read("art/star.rings.toml");
  REQUIRE(project.files("art").size() > 1);
  project.write("sunbake.toml", "[[texture]]\nsource = 'art'\nscale = 2");
  CHECK(project.build({"--depfile", "deps"}) == Names{"baked/star.ktx2"});
  for (const std::string& file : project.files("art")) CHECK_THAT(project.read("deps"), says(file));

  fs::remove_all(project / "art");
  export_star(180, "art/star.rings.toml");
  project.write("art/star.rings.toml", rings);
  CHECK(project.build() == Names{"baked/star.ktx2"});
  CHECK(project.build() == nothing);
}

TEST_CASE("a copy of the folder is up to date from anywhere") {
  const Built project;
  const Project clone;
  fs::copy(project.path(), clone / "my game", fs::copy_options::recursive);
  std::string lock;
  for (const char letter : project.read("baked/sunbake.lock")) {
    lock += letter == '\n' ? std::string("\r\n") : std::string(1, letter);
  }
  clone.write("my game/baked/sunbake.lock", lock);

  clone.expect(0, {"build", "my game", "--check"});
  CHECK(clone.build({clone / "my game/sunbake.toml"}) == nothing);
  CHECK(clone.build({"my game", "-o", "other"}) == Names{"other/ring.ktx2", "other/sun.ktx2"});
  for (const std::string name : {"ring.ktx2", "sun.ktx2"})
    CHECK((clone.read("other/" + name) == project.read("baked/" + name)));
}

TEST_CASE("a damaged lock file costs only a bake") {
  const Built project;
  const auto before = project.contents("baked");
  project.write("baked/sunbake.lock", GENERATE("", "<<<<<<< HEAD\n\xFF\n", "version 99\n"));
  project.expect_rebake("no record", {"baked/ring.ktx2", "baked/sun.ktx2"});
  CHECK((project.contents("baked") == before));
}

TEST_CASE("the lock file of version 1 still opens") {
  const std::filesystem::path folder = source_dir() / "tests/cli/version-1";
  const pipeline::LockFile lock_file(folder);
  CHECK(lock_file.find(folder / "sun.ktx2") ==
        pipeline::LockEntry{"99aa06d3014798d86001c324468d497f", "06b05ab6733a618578af5f94892f3950",
                            true});
  CHECK_FALSE(
      lock_file.find(folder / "small/two words.dds").value_or(pipeline::LockEntry{}).passed);
}

TEST_CASE("what version 1.0 baked is stale") {
  const Project project;
  project.write("a.rings.toml", "size = 8\nstops = [{ radius = 0, colour = '#000000' }]");
  project.write("sunbake.toml", "[[texture]]\nsource = 'a.rings.toml'");
  project.build();
  project.write(
      "baked/sunbake.lock",
      "version 1\nda70ff6cfb483d6f1d512d4f8ec29123 2ff3fc0799b64a16aeb8872681271ad1 pass a.ktx2\n");
  CHECK_THAT(project.expect(1, {"build", "--check"}).err, says("sunbake's version has changed"));
  CHECK(project.build() == Names{"baked/a.ktx2"});
}

TEST_CASE("two manifests can share an output folder") {
  const Built project;
  project.write("other.toml", "[[texture]]\nsource = 'art/sun.tga'\nname = 'moon'\nscale = 1");
  CHECK(project.build({"other.toml"}) == Names{"baked/moon.ktx2"});
  CHECK(project.build() == nothing);
  CHECK(project.build({"other.toml"}) == nothing);
}

TEST_CASE("an output that is out of tolerance fails every build") {
  const Project project;
  project.write_tga("noise.tga", noise({16, 16}));
  project.write("sunbake.toml",
                "[[texture]]\nsource = 'noise.tga'\nmethod = 'filter'\npixel = 'bc1'\n"
                "colorspace = 'srgb'\nscale = 16\ntolerance = 0");
  CHECK_THAT(project.expect(1, {"build"}).out, says("1 baked"));
  CHECK_THAT(project.expect(1, {"build"}).out, says("1 checked"));
  CHECK_THAT(project.expect(1, {"build", "--check"}).err, says("light is off"));
}

TEST_CASE("checking a project that was never built writes nothing") {
  const Built project;
  fs::remove_all(project / "baked");
  CHECK_THAT(project.expect(1, {"build", "--check"}).out, says("2 missing"));
  CHECK_FALSE(fs::exists(project / "baked"));
}

TEST_CASE("a bad source keeps its old bake and stops no other") {
  const Built project;
  const std::string old = project.read("baked/ring.ktx2");
  project.write("art/ring.tga", "");
  project.write_tga("art/new.tga");
  CHECK_THAT(project.expect(2, {"build"}).err, says("art/ring.tga: "));
  CHECK((project.read("baked/ring.ktx2") == old));
  project.write_tga("art/ring.tga");
  CHECK(project.build() == nothing);
}

TEST_CASE("watch follows saves of every kind") {
  const Built project;
  Process watcher(sunbake_with({"build", "--watch"}), {project.path()});
  const auto says_soon = [&](const std::string& text) {
    return eventually([&] { return watcher.err_so_far().find(text) != std::string::npos; });
  };
  const auto bakes_soon = [&](const std::string& file, int side) {
    return eventually([&] {
      return fs::exists(project / file) && project.texture(file).info.size.width == side;
    });
  };
  REQUIRE(says_soon("watching"));

  project.write_tga("art/sun.tga", glow({.size = {20, 20}}));  // By renaming.
  REQUIRE(bakes_soon("baked/sun.ktx2", 40));

  project.write_tga("whole.tga", glow({.size = {24, 24}}));
  project.write("art/sun.tga", project.read("whole.tga").substr(0, 100));
  REQUIRE(says_soon("error: art/sun.tga: "));
  CHECK(project.texture("baked/sun.ktx2").info.size.width == 40);
  project.write("art/sun.tga", project.read("whole.tga"));
  REQUIRE(bakes_soon("baked/sun.ktx2", 48));

  project.write_tga("art/new.tga");
  REQUIRE(bakes_soon("baked/new.ktx2", 32));

  project.write("sunbake.toml", manifest + "scale = ");
  REQUIRE(says_soon("sunbake.toml:5: "));
  project.write("sunbake.toml", manifest + "scale = 1");
  REQUIRE(bakes_soon("baked/ring.ktx2", 16));

  watcher.send(SIGINT);
  CHECK(watcher.wait().signal == SIGINT);
}

TEST_CASE("the manifest of the stand-ins builds and checks") {
  const Project project;
  const std::string file = source_dir() / "testdata/sunbake.toml";
  project.build({file, "-o", "out"});
  project.expect(0, {"build", file, "-o", "out", "--check"});
  const Size original = project.texture("out/original/sunlayer1.ktx2").info.size;
  CHECK(project.texture("out/sunlayer1.ktx2").info.size.width == 8 * original.width);
  const TextureInfo sky = project.texture("out/neb01.ktx2").info;
  CHECK(sky.source_size == sky.size);
}

}  // namespace
}  // namespace sunbake::test
