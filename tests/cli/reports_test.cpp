// What the program prints: help, usage errors, progress, JSON and JUnit.
#include <fcntl.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "cli/support/project.hpp"
#include "pipeline/api/options.hpp"
#include "text/escape.hpp"

namespace sunbake::test {
namespace {

TEST_CASE("help and the manual name every setting") {
  const Project project;
  CHECK_THAT(project.expect(0, {"--help"}).out, says("bake") && says("check") && says("build"));
  CHECK(project.expect(0, {"--version"}).out == "sunbake " + std::string(version()) + '\n');
  const std::string help = project.expect(0, {"bake", "--help"}).out;
  const std::string manual = read_text(source_dir() / "docs/reference/commands.md");
  for (const pipeline::Setting& setting : pipeline::all_settings()) {
    const std::string flag = std::string("--").append(setting.name);
    CHECK_THAT(help, says(flag));
    CHECK_THAT(manual, says(flag));
  }
}

TEST_CASE("bad usage is one line and exit 2 and nothing written") {
  const Project project;
  project.write_tga("sun.tga");
  const auto bake = [](Arguments flags) {
    flags.insert(flags.begin(), {"bake", "sun.tga", "-o", "out"});
    return flags;
  };
  const std::vector<std::pair<Arguments, std::string>> mistakes{
      {{"bkae"}, "bkae"},
      {{"bake", "sun.tga"}, "--output"},
      {{"bake", "sun.tga", "-o", ""}, "empty"},
      {{"bake", "sunbake.toml", "-o", "out"}, "sunbake build"},
      {{"check", "sun.tga"}, "BAKED"},
      {{"build"}, "sunbake.toml"},
      {{"build", "--watch"}, "sunbake.toml"},
      {{"build", "--check", "--watch"}, "excludes"},
      {bake({"--sacle", "2"}), "--sacle"},
      {bake({"--scale", "0"}), "from 1 to 32"},
      {bake({"--scale", "2x"}), "from 1 to 32"},
      {bake({"--tolerance", "nan"}), "percentage"},
      {bake({"--tolerance", "0,5"}), "percentage"},
      {bake({"--threads", "-1"}), "--threads"},
      {bake({"--method", "fti"}), "fit, rings, filter"},
      {bake({"--format", "png,gif"}), "\"gif\""},
      {bake({"--format", "png", "--pixel", "bc7"}), "needs ktx2 or dds"},
      {bake({"--format", "dds", "--zstd"}), "needs ktx2"},
      {bake({"--png-mips"}), "needs png"},
      {bake({"--format", "same,png"}), "same alone"},
      {bake({"--color-key", "FF00F"}), "as in FF00FF"},
      {bake({"--for", "quake"}), "quake3, darkplaces"},
  };
  for (const auto& mistake : mistakes) {
    const Finished finished = project.expect(2, mistake.first);
    CHECK_THAT(finished.err, says(mistake.second));
    CHECK(line_count(finished.err) == 1);
    CHECK(finished.out.empty());
  }
  CHECK_THAT(project.expect(2, {}).err, says("Usage"));
  CHECK(project.files("") == Names{"sun.tga"});
}

TEST_CASE("values can be typed as people do") {
  const Project project;
  project.write_tga("sun.tga");
  project.expect(0, {"bake", "--format", "PNG, dds,png", "sun.tga", "-o", "out", "--scale", "5",
                     "--scale=2.0", "--tolerance", "2%", "--colorspace", "sRGB"});
  CHECK(project.files("out") == Names{"sun.dds", "sun.png"});
  CHECK(project.texture("out/sun.dds").info.size == Size{32, 32});
}

TEST_CASE("JSON is one document with the fields of version 1") {
  const Project project;
  project.write_tga("sun.tga", glow({.floor = 3}));
  const auto document =
      project.expect_json(2, {"bake", "sun.tga", "gone.tga", "-o", "out", "--format", "dds,png"});
  const nlohmann::json fields = document.flatten();
  const nlohmann::json expected{
      {"/version", 1},
      {"/command", "bake"},
      {"/passed", false},
      {"/textures/0/source", "sun.tga"},
      {"/textures/0/source_size/width", 16},
      {"/textures/0/passed", true},
      {"/textures/0/error", nullptr},
      {"/textures/0/tolerance_percent", 1},
      {"/textures/0/warnings/0/code", "lit-border"},
      {"/textures/0/outputs/0/file", "out/sun.dds"},
      {"/textures/0/outputs/0/state", "baked"},
      {"/textures/0/outputs/0/check/light_passed", true},
      {"/textures/0/outputs/0/check/source_light/3", 1},
      {"/textures/0/outputs/0/check/levels/7/size/height", 1},
      {"/textures/1/passed", false},
  };
  for (const auto& field : expected.items()) CHECK(fields.at(field.key()) == field.value());
  CHECK(document.at("/textures/0/outputs/1/check/levels"_json_pointer).size() == 1);
  CHECK_THAT(fields.at("/textures/1/error").get<std::string>(), says("gone.tga: "));
  CHECK_THAT(project.expect_json(2, {"build"}).at("errors").at(0).get<std::string>(),
             says("sunbake.toml: "));
}

TEST_CASE("odd names stay text in JSON and JUnit and on the terminal") {
  const std::string odd = "<b a=\"1\">&amp; {0} %s ]]> \\ 太陽";
  const Project project;
  project.write_tga("art/" + odd + ".tga");
  project.write_tga("art/bell\a\x1b[2J\n\xFF.tga");
  project.write("sunbake.toml", "[[texture]]\nsource = 'art'\nscale = 1");
  const Finished built = project.expect(0, {"build"});
  CHECK_THAT(built.out, says(odd) && says(R"(bell\x07\x1B[2J\x0A\xFF)"));
  CHECK(project.build().empty());

  project.write_tga("art/z<new>.tga");
  project.write("art/z<unreadable>.tga", "");
  project.write("baked/z<unreadable>.dds", "");
  const auto document = project.expect_json(2, {"check", "art", "baked", "--junit", "report.xml"});
  CHECK(document.at("textures").at(0).at("source") == "art/" + odd + ".tga");
  CHECK(document.at("textures").at(1).at("source") == "art/bell\a\x1b[2J\n\uFFFD.tga");

  if (run({"xmllint", "--version"}).status != 0) return skip("xmllint is not installed");
  const auto query = [&](const std::string& path) {
    return run({"xmllint", "--xpath", "concat(" + path + ", '|')", project / "report.xml"}).out;
  };
  CHECK_THAT(query("//testcase[1]/@name"), says("baked/" + odd + ".ktx2|"));
  CHECK_THAT(query("//testcase[failure]/@classname"), says("art/z<new>.tga|"));
  CHECK_THAT(query("//testcase/error/@message"), says("z<unreadable>"));
  CHECK_THAT(query("count(//testcase), //testsuite/@tests, //testsuite/@failures, "
                   "//testsuite/@errors"),
             says("4411|"));
}

TEST_CASE("JUnit cases have names of their own, and times") {
  const Project project;
  project.write_tga("sun.tga");
  project.write("empty.tga", "");
  project.write("sunbake.toml",
                "[[texture]]\nsource = '*.tga'\n[[texture]]\nsource = 'empty.tga'\nsubdir = 'b'");
  project.expect(2, {"build", "--junit", "report.xml"});
  CHECK_THAT(project.read("report.xml"), says(R"( name="empty.tga" time=")") &&
                                             says(R"x( name="empty.tga (2)" time=")x") &&
                                             says(R"( name="baked/sun.ktx2" time=")"));
}

TEST_CASE("printable text is valid UTF-8 on one line") {
  CHECK(printable("é 太陽 🌞") == "é 太陽 🌞");
  CHECK(printable("a\tb\x7F") == R"(a\x09b\x7F)");
  CHECK(printable("\xC2\x9B") == R"(\xC2\x9B)");          // A control, in two bytes.
  CHECK(printable("\xC0\xAF") == R"(\xC0\xAF)");          // Overlong.
  CHECK(printable("\xED\xA0\x80") == R"(\xED\xA0\x80)");  // A surrogate.
  CHECK(printable("\xE5\xA4") == R"(\xE5\xA4)");          // Cut short.
}

TEST_CASE("progress shows on a terminal and is erased") {
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  if (terminal < 0 || grantpt(terminal) != 0 || unlockpt(terminal) != 0) {
    return skip("there are no pseudo-terminals");
  }
  const Project project;
  project.write_tga("art/a.tga");
  project.write_tga("art/b.tga");
  project.expect(0, {"bake", "art", "-o", "out"}, {.stderr_to = ptsname(terminal)});

  std::string shown;
  for (char letter = 0; read(terminal, &letter, 1) == 1;) shown += letter;
  close(terminal);
  CHECK_THAT(shown, says("baking 0/2") && says("baking 2/2"));
  CHECK(shown.ends_with("\r\x1b[K"));
}

TEST_CASE("results that cannot be printed are a failed write") {
  const Project project;
  project.write_tga("sun.tga");
  const Finished finished =
      run({"sh", "-c", "\"$0\" bake sun.tga -o out --json > /dev/full", sunbake_with({}).front()},
          {project.path()});
  CHECK(finished.status == 2);
  CHECK_THAT(finished.err, says("standard output"));
}

}  // namespace
}  // namespace sunbake::test
