// Nothing is lost: not a source to a bake, nor a bake to a failed or stopped run.
#include <algorithm>
#include <csignal>

#include "cli/support/project.hpp"
#include "formats/platform/folder_lock.hpp"

namespace sunbake::test {
namespace {

namespace fs = std::filesystem;

// A project with small bakes in place, and a manifest that now asks for larger ones.
struct Outdated : Project {
  std::map<std::string, std::string> old;

  explicit Outdated(const std::string& settings = "scale = 8") {
    write_tga("sun.tga", glow({.size = {128, 128}}));
    ask_for("scale = 1");
    build();
    old = contents("baked");
    ask_for(settings);
  }

  void ask_for(const std::string& settings) const {
    write("sunbake.toml", "[[texture]]\nsource = 'sun.tga'\nformat = ['ktx2', 'dds']\n" + settings);
  }

  // After any mishap, a build must give what it gives in a fresh folder, with no litter.
  void expect_recovery() const {
    ask_for("scale = 2");
    build();
    build({"-o", "fresh"});
    CHECK(files("baked") == files("fresh"));
    CHECK((contents("baked") == contents("fresh")));
  }
};

TEST_CASE("a source is never overwritten under any of its names") {
  const Project project;
  project.write_tga("art/sun.tga");
  project.write_tga("first.tga");
  project.write("sunbake.toml", "output = 'art'\n[[texture]]\nsource = 'art/*'\nformat = 'tga'");
  project.write("safe.toml", "[[texture]]\nsource = 'art/*'");
  fs::create_directory_symlink("art", project / "linked");
  fs::create_directories(project / "soft");
  fs::create_symlink("../art/sun.tga", project / "soft/first.ktx2");
  fs::create_directories(project / "hard");
  fs::create_hard_link(project / "art/sun.tga", project / "hard/sun.tga");
  const auto before = project.contents("");

  std::vector<Arguments> commands{
      {"build"},
      {"build", "safe.toml", "--depfile", "safe.toml"},
      {"build", "safe.toml", "--check", "--junit", "art/sun.tga"},
      {"bake", "first.tga", "art", "-o", "soft"},
      {"check", "art", "hard", "--junit", "art/sun.tga"},
      {"check", "art/sun.tga", "first.tga", "--junit", "first.tga"},
  };
  for (const char* folder : {"art", "./art/", "new/../art", "linked", "new/../linked", "hard"}) {
    commands.push_back({"bake", "first.tga", "art/sun.tga", "-o", folder, "--format", "dds,tga"});
  }
  for (const Arguments& command : commands) {
    CHECK_THAT(project.expect(2, command).err, says("would be overwritten"));
    CHECK((project.contents("") == before));
  }
}

TEST_CASE("two inputs that would share an output are refused, and cost no other") {
  const std::string other = GENERATE("b/sun.tga", "a/sun.png", "a/SUN.tga", "a/sun.mip2.tga");
  const Project project;
  for (const std::string& name : Names{"first.tga", "a/sun.tga", other}) project.write_tga(name);
  const Finished refused = project.expect(
      2, {"bake", "first.tga", "a/sun.tga", other, "-o", "out", "--format", "png", "--png-mips"});
  CHECK_THAT(refused.err, says("a/sun.tga") && says(other));
  CHECK(project.files("out").size() == 8);
  for (const std::string& name : project.files("out")) CHECK(name.starts_with("first."));
}

TEST_CASE("names that Windows or macOS would take for one clash in any script") {
  const auto names = GENERATE(table<std::string, std::string>(
      {{"\u00C9toile", "\u00E9toile"},
       {"\u00E9toile", "e\u0301toile"},  // Composed, and decomposed as macOS stores it.
       {"\u00C9toile", "e\u0301toile"},
       {"\u0417\u0432/sun", "\u0437\u0432/sun"}}));
  const Project project;
  project.write_tga("art/" + std::get<0>(names) + ".tga");
  project.write_tga("art/" + std::get<1>(names) + ".tga");
  project.write("sunbake.toml", "[[texture]]\nsource = 'art'");
  CHECK_THAT(project.expect(2, {"bake", "art", "-o", "baked"}).err, says("rename one"));
  CHECK_THAT(project.expect(2, {"build"}).err, says("rename one"));
  for (const std::string& name : project.files("baked")) CHECK(name == "sunbake.lock");
}

TEST_CASE("names that differ in an accent or a stray byte do not clash") {
  const Project project;
  for (const char* name : {"etoile", "\u00E9toile", "\u00E8toile", "\xE9toile", "\xE8toile"}) {
    project.write_tga(std::string("art/") + name + ".tga");
  }
  project.expect(0, {"bake", "art", "-o", "out", "--scale", "1"});
  CHECK(project.files("out").size() == 5);
}

TEST_CASE("no report or depfile takes the place of art that the run does not read") {
  const Project project;
  project.write_tga("sun.tga");
  project.write("sunbake.toml", "[[texture]]\nsource = 'sun.tga'\nscale = 1");
  project.build();
  project.write_tga("art/first.TGA");
  project.write("art/in-lfs.png", "version https://git-lfs.github.com/spec/v1\n");
  project.write("art/edited.rings.toml", "size = 8");
  project.write("art/other.toml", "[[texture]]");
  std::vector<Arguments> commands;
  for (const std::string ending : {".xml", ".svg", ".html", ".rings.toml"}) {
    project.write_tga("art/misnamed" + ending);
    fs::create_symlink("first.TGA", project / ("art/linked" + ending));
  }
  for (const std::string art : {"art/first.TGA", "art/in-lfs.png", "art/edited.rings.toml",
                                "art/other.toml", "art/misnamed.xml", "art/linked.xml"}) {
    commands.push_back({"bake", "-o", "out", "--junit", art, "sun.tga"});
    commands.push_back({"check", "sun.tga", "baked", "--junit", art});
    commands.push_back({"build", "-o", "out", "--junit", art});
    commands.push_back({"build", "-o", "out", "--depfile", art});
  }
  for (const std::string stem : {"art/misnamed", "art/linked"}) {
    commands.push_back({"inspect", "sun.tga", "--plot", stem + ".svg"});
    commands.push_back({"inspect", "sun.tga", "--rings", stem + ".rings.toml"});
    commands.push_back({"report", "sun.tga", "-o", stem + ".html"});
  }
  const auto before = project.contents("");
  for (const Arguments& command : commands) {
    CHECK_THAT(project.expect(2, command).err, says("would be overwritten"));
    CHECK((project.contents("") == before));
  }
  CHECK_FALSE(fs::exists(project / "out"));
}

TEST_CASE("a report or a lock replaces an older one, however damaged") {
  const Outdated project("scale = 2");
  for (const char* file : {"old.xml", "old.d", "baked/sunbake.lock"}) {
    project.write(file, std::string(100, '\0'));
  }
  project.build({"--junit", "old.xml", "--depfile", "old.d"});
  project.build({"--junit", "old.xml", "--depfile", "old.d"});
  CHECK_THAT(project.read("old.xml"), says("<testsuites"));
}

TEST_CASE("a read-only folder keeps its bakes") {
  const Outdated project;
  fs::permissions(project / "baked", fs::perms::owner_read | fs::perms::owner_exec);
  const Finished built =
      run(sunbake_with({"build"}), {.folder = project.path(), .unprivileged = true});
  fs::permissions(project / "baked", fs::perms::owner_all);

  CHECK(built.status == 2);
  CHECK_THAT(built.err, says("baked/sun.ktx2: ") && says("ermission denied"));
  CHECK((project.contents("baked") == project.old));
  project.expect_recovery();
}

TEST_CASE("an output folder that is a file is an error") {
  const Outdated project;
  project.write("taken", "mine");
  CHECK_THAT(project.expect(2, {"build", "-o", "taken"}).err, says("taken"));
  CHECK_THAT(project.expect(2, {"bake", "sun.tga", "-o", "taken"}).err, says("taken"));
  CHECK(project.read("taken") == "mine");
}

TEST_CASE("a write that fails part of the way keeps the old bakes") {
  const Outdated project(GENERATE("scale = 8", "scale = 8\nzstd = true"));
  CHECK_THAT(project.expect(2, {"build"}, {.file_size = 2 << 20}).err, says("too large"));
  CHECK((project.contents("baked") == project.old));
  project.expect_recovery();
}

TEST_CASE("a full disk keeps the old bakes") {
  const Outdated project;
  fs::create_directory(project / "disk");
  // The small disk exists only inside the command, so what it holds at the end is copied out.
  const auto on_small_disk = [&](const std::string& script) {
    return run({"unshare", "--map-root-user", "--mount", "sh", "-c",
                "mount -t tmpfs -o size=1m none disk && " + script, sunbake_with({}).front()},
               {project.path()});
  };
  if (on_small_disk("true").status != 0) return skip("a small disk cannot be mounted here");
  const Finished built = on_small_disk(
      "cp baked/* disk && rm -r baked && { \"$0\" build -o disk; s=$?; cp -r disk baked; exit $s; "
      "}");

  CHECK(built.status == 2);
  CHECK_THAT(built.err, says("disk/sun.") && says("o space left"));
  CHECK((project.contents("baked") == project.old));
  project.expect_recovery();
}

TEST_CASE("a build that is stopped while it writes keeps the old bakes") {
  const int signal = GENERATE(SIGINT, SIGTERM, SIGKILL);
  CAPTURE(signal);
  // Far more work than can pass between seeing its first file and signalling.
  const Outdated project("scale = 32\npixel = 'bc7'\nzstd-level = 22");
  Process build(sunbake_with({"build", "--threads", "1"}), {project.path()});
  REQUIRE(eventually([&] { return project.files("baked").size() > project.old.size(); }));
  build.send(signal);
  CHECK(build.wait().signal == signal);

  for (const auto& file : project.old) CHECK((project.read("baked/" + file.first) == file.second));
  if (signal != SIGKILL) CHECK(project.files("baked").size() == project.old.size());
  project.expect_recovery();
}

TEST_CASE("two builds at once take turns") {
  const Outdated project("scale = 4");
  auto gate =
      platform::FolderLock::try_to_take(project / "baked", platform::FolderLock::Access::write);
  Process first(sunbake_with({"build"}), {project.path()});
  Process second(sunbake_with({"build"}), {project.path()});
  REQUIRE(eventually([&] { return !first.err_so_far().empty() && !second.err_so_far().empty(); }));
  CHECK((project.contents("baked") == project.old));
  gate.reset();

  const std::array builds{first.wait(), second.wait()};
  for (const Finished& build : builds) {
    CHECK(build.status == 0);
    CHECK_THAT(build.err, says("waiting for another build"));
  }
  CHECK_THAT(builds[0].out + builds[1].out, says("2 baked") && says("2 up-to-date"));
  project.expect(0, {"build", "--check"});
}

TEST_CASE("two bakes at once leave one of them whole") {
  const Project project;
  project.write_tga("sun.tga", glow({.size = {64, 64}}));
  const auto bake = [](const std::string& method, const std::string& folder) {
    return sunbake_with({"bake", "sun.tga", "--method", method, "--scale", "16", "-o", folder});
  };
  Process first(bake("rings", "out"), {project.path()});
  Process second(bake("filter", "out"), {project.path()});
  CHECK(first.wait().status == 0);
  CHECK(second.wait().status == 0);

  run(bake("rings", "rings"), {project.path()});
  run(bake("filter", "filter"), {project.path()});
  const auto left = project.contents("out");
  CHECK((left == project.contents("rings") || left == project.contents("filter")));
}

}  // namespace
}  // namespace sunbake::test
