// What a run on many textures prints: the table, grouped warnings, the summary and the time left.
#include <nlohmann/json.hpp>
#include <sstream>

#include "cli/print/time_left.hpp"
#include "cli/support/project.hpp"
#include "sunbake/pipeline.hpp"

namespace sunbake::test {
namespace {

/// The words of the first line that holds `part`.
Names words_of_line(const std::string& text, const std::string& part) {
  const std::size_t found = text.find(part);
  REQUIRE(found != std::string::npos);
  const std::size_t start = text.rfind('\n', found) + 1;
  std::istringstream line(text.substr(start, text.find('\n', found) - start));
  return {std::istream_iterator<std::string>(line), {}};
}

TEST_CASE("the table and JSON say how each texture was redrawn") {
  const Project project;
  project.write_tga("glow.tga");
  project.write_tga("noise.tga", noise({16, 16}));
  project.write("disc.rings.toml",
                "size = 8\nstops = [{ radius = 2, inside = [9, 9, 9], outside = [0, 0, 0] }]");
  const std::vector<std::pair<Arguments, std::string>> ways{
      {{"glow.tga", "--detail", "round"}, "rings"},
      {{"glow.tga", "--detail", "rays"}, "rings+detail"},
      {{"glow.tga", "--grid", "2x2"}, "cells"},
      {{"glow.tga", "--method", "rings"}, "recipe"},
      {{"glow.tga", "--method", "filter"}, "filter"},
      {{"glow.tga", "--method", "filter", "--scale", "1"}, "copy"},
      {{"noise.tga"}, "enlarged"},
      {{"disc.rings.toml"}, "ring-file"}};
  for (const auto& way : ways) {
    Arguments arguments{"bake", "-o", "out", "--scale", "2"};
    arguments.insert(arguments.end(), way.first.begin(), way.first.end());
    const std::string table = project.expect(0, arguments).out;
    CHECK(words_of_line(table, ".ktx2").at(3) == way.second);
    CHECK(project.expect_json(0, arguments).at("textures").at(0).at("redrawn") == way.second);
  }
  CHECK_THAT(project.expect(0, {"check", "glow.tga", "out"}).out, !says("redrawn"));
}

TEST_CASE("textures that share a warning are told of once, unless verbose") {
  const Project project;
  for (int i = 1; i <= 5; ++i)
    project.write_tga("art/" + std::to_string(i) + ".tga", glow({.floor = 1 + i}));
  project.write_tga("art/clean.tga");
  const Finished baked = project.expect(0, {"bake", "art", "-o", "out", "--method", "filter"});
  CHECK(line_count(baked.err) == 7);
  CHECK_THAT(baked.err, says("warning: 5 textures: the border is lit") && says("art/3.tga") &&
                            !says("art/4.tga") && says("and 2 more") &&
                            says("remedy: --fade-border"));
  CHECK_THAT(baked.out, says("\nwarn: lit-border "));
  CHECK(words_of_line(baked.out, "out/clean.ktx2").front() == "ok");
  CHECK(baked.out.ends_with("6 files: 6 baked; 5 with warnings\n"));

  const std::string all =
      project.expect(0, {"bake", "art", "-o", "out", "--method", "filter", "--verbose"}).err;
  CHECK(line_count(all) == 5);
  CHECK_THAT(all, says("warning: art/5.tga: the border is lit (up to 6 of 255)"));
  CHECK(
      project.expect(0, {"bake", "art", "-o", "out", "--method", "filter", "--quiet"}).err.empty());
}

TEST_CASE("a manifest accepts a warning for one texture, and bakes nothing again for that") {
  const Project project;
  for (const char* name : {"art/a.tga", "art/b.tga"}) project.write_tga(name, glow({.floor = 3}));
  const std::string entries = "[[texture]]\nsource = 'art'\n[[texture]]\nsource = 'art/a.tga'\n";
  project.write("sunbake.toml", entries);
  project.build();
  project.write("sunbake.toml", entries + "accept = 'lit-border'\n");
  CHECK(project.build().empty());
  CHECK_THAT(project.expect(0, {"build", "--check"}).err, says("art/b.tga") && !says("art/a.tga"));
  project.write("sunbake.toml", entries + "accept = 'lit'\n");
  CHECK_THAT(project.expect(2, {"build"}).err,
             says("sunbake.toml:5: accept expects one of lit-border"));
}

TEST_CASE("a large run prints what needs attention and a summary, and --verbose the rest") {
  const Project project;
  for (int i = 0; i < 30; ++i)
    project.write_tga("art/" + std::to_string(i) + ".tga", glow({.floor = i == 7 ? 3 : 0}));
  project.write_tga("art/noise.tga", noise({32, 32}));
  Arguments bake{"bake", "art", "-o", "out", "--max-size", "32"};
  const Finished baked = project.expect(0, bake);
  CHECK(line_count(baked.out) == 5);
  CHECK_THAT(baked.out, says("scale:   1 at 1x, 30 at 2x\n") && says("1 same size") &&
                            says("light:   held in 31 of 31 files\n"));
  CHECK(line_count(baked.err) == 2);
  CHECK_THAT(baked.err,
             says("warning: art/7.tga: the border is lit") && says("note: art/noise.tga"));
  bake.emplace_back("--verbose");
  CHECK(words_of_line(project.expect(0, bake).out, "noise.ktx2").at(3) == "same");
}

TEST_CASE("a row gives both sizes and the light of the whole, and check gives every level's") {
  const Project project;
  project.write_tga("dim.tga", glow({.peak = 12}));
  const Arguments bake{"bake", "dim.tga", "-o", "out"};
  const nlohmann::json check =
      project.expect_json(0, bake).at("/textures/0/outputs/0/check"_json_pointer);
  REQUIRE(std::abs(check.at("levels").back().at("error_percent").get<double>()) > 5);

  const Names row = words_of_line(project.expect(0, bake).out, "dim.ktx2");
  CHECK(Names(row.begin(), row.begin() + 3) == Names{"ok", "16x16", "128x128"});
  CHECK(std::abs(std::stod(row.at(4))) < 0.5);
  const std::string worst =
      words_of_line(project.expect(0, {"check", "dim.tga", "out/dim.ktx2"}).out, " 1x1 ").at(6);
  REQUIRE(worst.ends_with("/255"));
  CHECK(std::abs(std::stod(worst)) > 0);
  CHECK(std::abs(std::stod(worst)) <= 1);
}

TEST_CASE("the time left follows from the share that is done") {
  CHECK(cli::time_left_text(1, 0.1).empty());
  CHECK(cli::time_left_text(10, 0).empty());
  CHECK(cli::time_left_text(10, 1).empty());
  CHECK(cli::time_left_text(12, 0.75) == "4 s left");
  CHECK(cli::time_left_text(11, 0.25) == "35 s left");
  CHECK(cli::time_left_text(60, 0.25) == "3 min left");
}

TEST_CASE("a large source counts for more of a run than a small one") {
  const Project project;
  project.write_tga("art/large.tga", noise({64, 64}));
  project.write_tga("art/small.tga", noise({4, 4}));
  pipeline::BakeRequest request{{project / "art"}, project / "out"};
  request.settings.analysis = {.method = Method::filter, .scale = 1};
  std::vector<double> shares(3);
  const auto note = [&](const pipeline::Progress& now) {
    shares.at(now.finished) = now.share_done;
  };
  REQUIRE(pipeline::bake(request, {.threads = 1, .on_progress = note}).passed());
  CHECK(shares[0] == 0);
  CHECK(shares[1] > 0.7);
  CHECK(shares[2] == 1);
}

}  // namespace
}  // namespace sunbake::test
