// `sunbake report`: its verdicts and its files. The page at work is tested in tests/browser/.
#include <nlohmann/json.hpp>

#include "cli/support/project.hpp"

namespace sunbake::test {
namespace {

std::string between(const std::string& text, const std::string& opening,
                    const std::string& closing) {
  const std::size_t found = text.find(opening);
  REQUIRE(found != std::string::npos);
  const std::size_t start = found + opening.size();
  return text.substr(start, text.find(closing, start) - start);
}

nlohmann::json data_in(const std::string& page, const std::string& id) {
  return nlohmann::json::parse(between(page, "id=\"" + id + "\">", "</script>"));
}

TEST_CASE("a report measures what bake does, with a manifest's settings") {
  const Project project;
  project.write_tga("a.tga");
  const std::string pixel = GENERATE("rgba8", "bc7", "rgba16f");
  project.write("m.toml", "output = 'out'\n[[texture]]\nsource = 'a.tga'\nscale = 4\npixel = '" +
                              pixel + "'\n");
  project.expect(0, {"report", "m.toml", "-o", "r.html"});
  CHECK(project.files("") == Names{"a.tga", "m.toml", "r.html"});

  const auto levels = data_in(project.read("r.html"), "summary")["textures"][0]["bake"]["levels"];
  const auto baked = project.expect_json(0, {"build", "m.toml"}).flatten();
  REQUIRE(levels.size() == 7);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const double error =
        baked.at("/textures/0/outputs/0/check/levels/" + std::to_string(i) + "/error_percent");
    CHECK(100 * levels[i]["error"].get<double>() == Approx(error).margin(1e-4));
  }
  CHECK_THAT(project.expect(2, {"report", "m.toml", "--scale", "2", "-o", "r.html"}).err,
             says("its own settings"));
}

TEST_CASE("a report is written when textures fail, and the status says so") {
  const Project project;
  project.write_tga("art/good.tga");
  project.write_tga("art/unlike.tga", noise({16, 16}));
  Arguments arguments{"report", "art",     "--method", "filter", "--pixel",
                      "bc1",    "--scale", "1",        "-o",     "r.html"};
  CHECK_THAT(project.expect(1, arguments).err, says("unlike.tga"));

  project.write_tga("odd.tga", glow({.size = {9, 9}}));
  CHECK_THAT(
      project.expect(2, {"report", "odd.tga", "--pixel", "bc7", "--scale", "1", "-o", "r.html"})
          .err,
      says("multiple of 4"));

  project.write("art/broken.tga", "");
  const auto textures = project.expect_json(2, arguments)["textures"];
  CHECK(textures[0]["verdict"] == "error");
  CHECK(textures[1]["verdict"] == "pass");
  CHECK(textures[2]["verdict"] == "fail");
  CHECK(data_in(project.read("r.html"), "summary")["textures"].size() == 3);
}

TEST_CASE("a report replaces no source, and is whole or absent") {
  const Project project;
  project.write_tga("a.tga");
  project.write_tga("b.html");
  project.write("r.html", "old");
  const auto before = project.contents("");
  project.expect(2, {"report", "-o", "a.tga", "b.html"});
  const nlohmann::json refused = project.expect_json(2, {"report", "b.html", "-o", "b.html"});
  CHECK(refused.at("output").is_null());
  CHECK_THAT(refused.at("errors").at(0).get<std::string>(), says("would be overwritten"));
  project.expect(2, {"report", "missing.tga", "-o", "r.html"});
  project.expect(2, {"report", "a.tga", "-o", "r.html"}, {.file_size = 4096});
  CHECK(project.contents("") == before);
}

TEST_CASE("a report is the same for any number of threads") {
  const Project project;
  project.write_tga("art/a.tga");
  project.write_tga("art/b.tga", glow({.size = {40, 24}}));
  project.expect(0, {"report", "art", "--threads", "1", "-o", "1.html"});
  project.expect(0, {"report", "art", "--threads", "4", "-o", "4.html"});
  CHECK((project.read("1.html") == project.read("4.html")));
  project.expect(0, {"report", "art", "--threads", "1", "-o", "1"});
  project.expect(0, {"report", "art", "--threads", "4", "-o", "4"});
  CHECK((project.contents("1") == project.contents("4")));
}

TEST_CASE("a report on the real flares stays under 50 MB", "[slow]") {
  const auto shared = shared_dir();
  if (!shared) return;
  const Project project;
  project.expect(0, {"report", *shared / "corpus/flares", "-o", "r.html"});
  CHECK(std::filesystem::file_size(project / "r.html") < 50'000'000);
}

TEST_CASE("a report in a folder drops its own old pictures, and nothing else") {
  const Project project;
  project.write_tga("art/a.tga");
  project.write_tga("art/b.tga", glow({.peak = 90}));
  const Arguments report{"report", "art", "-o", "art/review", "--scale", "2"};
  CHECK(project.expect_json(0, report).at("output") == "art/review/index.html");
  CHECK(project.files("art/review").size() == 5);
  CHECK_THAT(project.read("art/review/index.html"), !says("base64"));

  project.write("art/review/report-pictures/mine.js", "kept");
  std::filesystem::remove(project / "art/b.tga");
  CHECK(project.expect_json(0, report).at("textures").size() == 1);  // Its pictures are no sources.
  CHECK(project.files("art/review").size() == 4);
  CHECK(project.read("art/review/report-pictures/mine.js") == "kept");
}

TEST_CASE("a report in a folder replaces no other page, and outlives a failed write") {
  const Project project;
  project.write_tga("a.tga");
  project.write("site/index.html", "<title>My game</title>");
  project.write("notes", "");
  project.expect(0, {"report", "a.tga", "-o", "review", "--scale", "2"});
  const auto before = project.contents("");
  CHECK_THAT(project.expect(2, {"report", "a.tga", "-o", "site"}).err,
             says("site/index.html: sunbake did not write"));
  for (const char* slip : {"notes", "new.png", "new.pk3", "new.toml"})
    CHECK_THAT(project.expect(2, {"report", "a.tga", "-o", slip}).err, says("takes a folder"));
  CHECK(project.contents("") == before);

  project.expect(2, {"report", "a.tga", "-o", "review"}, {.file_size = 4096});
  const auto after = project.contents("");
  CHECK(std::ranges::includes(after, before));
}

TEST_CASE("a report shows the bakes that exist, and bakes nothing") {
  const Project project;
  project.write_tga("art/a.tga", glow({.floor = 3, .shift = 2}));
  project.write_tga("art/b.tga");
  const std::string baked = GENERATE("out", "out.pk3");
  project.expect(0, {"bake", "art", "-o", baked, "--scale", "3", "--suffix", "-hd"});
  const Arguments report{"report", "art", "--baked", baked, "--suffix", "-hd", "-o", "r.html"};
  const auto read = project.expect_json(0, report).at("textures").at(0);
  const auto made = project.expect_json(0, {"report", "art", "--scale", "3", "-o", "made.html"});
  CHECK(read.at("redrawn").is_null());
  CHECK(read.at("warnings").at(0).at("code") == "lit-border");
  CHECK(read.at("change") == made.at("textures").at(0).at("change"));
  CHECK(data_in(project.read("r.html"), "gallery-0").at("levels") ==
        data_in(project.read("made.html"), "gallery-0").at("levels"));

  project.expect(0, {"bake", "art", "-o", "both", "--scale", "1", "--format", "ktx2,png"});
  project.expect(0, {"report", "art", "--baked", "both", "--format", "png", "-o", "r.html"});
  CHECK(data_in(project.read("r.html"), "summary")["textures"][0]["bake"]["file"] == "both/a.png");

  project.write_tga("art/b.tga", glow({.peak = 100}));
  project.write_tga("art/c.tga");
  const auto textures = project.expect_json(1, report).at("textures");
  CHECK_THAT(textures.at(1).at("failures").at(1).get<std::string>(), says("light is off"));
  CHECK_THAT(textures.at(2).at("failures").at(0).get<std::string>(), says("no bake of art/c.tga"));
  CHECK_THAT(project.expect(2, {"report", "art", "--baked", "gone", "-o", "r.html"}).err,
             says("gone: no such folder"));
}

TEST_CASE("a bake that is stored upside down, or without mips, is shown upright and whole") {
  const Project project;
  project.write_tga("a.tga", noise({12, 10}));
  const auto gallery_for = [&](const Arguments& flags) {
    Arguments bake{"bake", "a.tga",    "-o",     "out",     "--format",
                   "tga",  "--method", "filter", "--scale", "1"};
    Arguments report{"report", "a.tga", "--baked", "out/a.tga", "-o", "r.html"};
    for (Arguments* command : {&bake, &report}) {
      command->insert(command->end(), flags.begin(), flags.end());
      project.expect(0, *command);
    }
    return data_in(project.read("r.html"), "gallery-0");
  };
  const nlohmann::json upright = gallery_for({});
  const nlohmann::json flipped = gallery_for({"--flip"});
  CHECK(upright.at("levels").size() == 4);
  CHECK(upright.at("levels").at(0).at("picture") == upright.at("source").at(0).at("picture"));
  CHECK(flipped.at("source") == upright.at("source"));
  CHECK(flipped.at("levels").at(0) == upright.at("levels").at(0));
}

TEST_CASE("change is nothing for a copy, and most for what was redrawn most") {
  const Project project;
  project.write_tga("soft.tga", glow({.size = {32, 32}}));
  project.write("hard.rings.toml",
                "size = 32\nstops = [{ radius = 10, inside = [240, 0, 0], outside = [0, 0, 0] }]");
  const auto change_of = [&](Arguments arguments) {
    arguments.insert(arguments.begin(), {"report", "-o", "r.html"});
    return project.expect_json(0, arguments).at("textures").at(0).at("change").get<double>();
  };
  CHECK(change_of({"soft.tga", "--method", "filter", "--scale", "1"}) < 1e-3);
  CHECK(change_of({"soft.tga"}) < 3);
  CHECK(change_of({"hard.rings.toml"}) > 15);
}

TEST_CASE("a texture's id tells it from its namesakes, whatever else is in the report") {
  const Project project;
  project.write_tga("a/sun.tga");
  project.write_tga("b/sun.tga", glow({.floor = 3}));
  project.write("m.toml", "[[texture]]\nsource = 'a/sun.tga'\nname = 'far/moon'");
  const auto textures =
      project.expect_json(0, {"report", "./a", project / "b/sun.tga", "m.toml", "-o", "r.html"})
          .at("textures");
  CHECK(textures.at(0).at("id") == "a/sun.tga");
  CHECK(textures.at(1).at("id") == "b/sun.tga");
  CHECK(textures.at(2).at("id") == "a/sun.tga as far/moon");
  CHECK(textures.at(1).at("verdict") == "pass");
  CHECK(textures.at(1).at("state") == "warning");
}

}  // namespace
}  // namespace sunbake::test
