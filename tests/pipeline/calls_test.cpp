// The pipeline as a C++ caller sees it.
#include <algorithm>
#include <thread>

#include "cli/support/project.hpp"
#include "formats/platform/folder_lock.hpp"
#include "sunbake/pipeline.hpp"
#include "sunbake/read.hpp"

namespace sunbake::test {
namespace {

using namespace pipeline;

struct Art : Project {
  Art() {
    write_tga("art/a.tga");
    write_tga("art/far/b.tga", glow({.floor = 20}));
    write("sunbake.toml", "[[texture]]\nsource = 'art'\nscale = 2");
  }

  BakeRequest bake_request() const {
    return {
        .inputs = {*this / "art"}, .output = *this / "out", .settings = {.analysis = {.scale = 2}}};
  }
};

std::vector<OutputState> states_of(const Results& results) {
  std::vector<OutputState> states;
  for (const Outcome& outcome : results.outcomes) {
    for (const Output& output : outcome.outputs) states.push_back(output.state);
  }
  return states;
}

TEST_CASE("a fit that fails the check is baked again the safe way, if that does better") {
  // A disc without antialiasing: the fit draws it round, and so strays farther from its texels.
  Pixels disc = glow({.size = {32, 32}, .reach = 0.7F});
  for (Rgba8& texel : disc.values()) texel = texel[0] > 0 ? Rgba8{250, 250, 250, 255} : texel;
  const Project project;
  project.write_tga("a.tga", disc);
  const auto bake_into = [&](const std::string& folder, const Settings& settings) {
    return bake({.inputs = {project / "a.tga"}, .output = project / folder, .settings = settings})
        .outcomes.at(0);
  };
  const auto distance = [](const Outcome& outcome) {
    const CheckResult check = outcome.outputs.at(0).check.value_or(CheckResult{});
    return std::max(check.unlikeness, check.worst_patch);
  };
  const double fitted = distance(bake_into("fitted", {}));
  const Source source = prepare(read_picture(project / "a.tga"));
  const Model bounded = analyse(source, {.safe = true}).model;
  const Encoding as_drawn{texture_info(bounded)};
  const CheckResult of_bounded = draw_and_check(source, bounded, {}, {&as_drawn, 1}).front();
  const double safe = std::max(of_bounded.unlikeness, of_bounded.worst_patch);
  REQUIRE(fitted > safe);

  const Settings strict{.limits = {.likeness = (fitted + safe) / 2}};
  CHECK(bake_into("strict", strict).warnings.at(0).code == "baked-safely");
  CHECK((project.texture("strict/a.ktx2").levels == draw_texture(bounded).levels));
  CHECK(check({.source = project / "a.tga", .baked = project / "strict", .settings = strict})
            .passed());

  bake_into("impossible", {.limits = {.likeness = -1}});
  CHECK((project.texture("impossible/a.ktx2").levels == project.texture("fitted/a.ktx2").levels));
}

TEST_CASE("one call bakes a folder as the program does, and returns its warnings") {
  const Art art;
  const Results results = bake(art.bake_request());
  CHECK(results.passed());
  REQUIRE(results.outcomes.size() == 2);
  CHECK(results.outcomes[0].outputs.at(0).file == art / "out/a.ktx2");
  CHECK(results.outcomes[0].warnings.empty());
  CHECK(results.outcomes[1].warnings.at(0).code == "lit-border");

  art.expect(0, {"bake", "art", "-o", "program", "--scale", "2"});
  CHECK((art.contents("out") == art.contents("program")));
  CHECK(check({.source = art / "art", .baked = art / "out"}).passed());
  CHECK(check({.source = art / "art/a.tga", .baked = art / "out/far/b.ktx2"}).status() ==
        Status::check_failed);
}

TEST_CASE("one call builds a manifest, or says that it is not built") {
  using enum OutputState;
  const Art art;
  CHECK(states_of(build({.manifest = art.path(), .check_only = true})) ==
        std::vector{missing, missing});
  CHECK(states_of(build({.manifest = art.path()})) == std::vector{baked, baked});
  CHECK(states_of(build({.manifest = art / "sunbake.toml"})) ==
        std::vector{up_to_date, up_to_date});
}

TEST_CASE("a bad source is a value, and stops no other") {
  const Art art;
  art.write("art/a.tga", "");
  const Results results = bake(art.bake_request());
  CHECK(results.status() == Status::error);
  CHECK_THAT(results.outcomes.at(0).error, says("a.tga: the file is empty"));
  CHECK(results.outcomes.at(1).status() == Status::fine);
}

TEST_CASE("a request that no command line could make is an error, and writes nothing") {
  const Art art;
  BakeRequest request = art.bake_request();
  SECTION("a repeated format") {
    request.settings.formats = {Container::png, Container::png};
  }
  SECTION("no output") {
    request.output.clear();
  }
  SECTION("a scale of 0") {
    request.settings.analysis.scale = 0;
  }
  SECTION("too high a level") {
    request.settings.zstd_level = max_zstd_level + 1;
  }
  CHECK(bake(request).status() == Status::error);
  CHECK(art.files("out").empty());
}

TEST_CASE("progress counts every source up to the total") {
  const Art art;
  std::vector<Progress> seen;
  bake(art.bake_request(),
       {.threads = GENERATE(0, 1, 5),
        .on_progress = [&](const Progress& progress) { seen.push_back(progress); }});
  REQUIRE(seen.size() == 4);
  CHECK(std::ranges::is_sorted(seen, {}, &Progress::finished));
  CHECK(seen.front().finished == 0);
  CHECK(seen.back().finished == 2);
  CHECK(std::ranges::count(seen, 2, &Progress::total) == 4);
}

TEST_CASE("a cancelled build keeps what it finished, and the next does the rest") {
  const Art art;
  std::stop_source stop;
  const auto stop_after_one = [&](const Progress& progress) {
    if (progress.finished == 1) stop.request_stop();
  };
  const Results cancelled =
      build({.manifest = art.path()},
            {.threads = 1, .on_progress = stop_after_one, .stop = stop.get_token()});
  CHECK(cancelled.status() == Status::error);
  CHECK_THAT(cancelled.outcomes.at(0).error + cancelled.outcomes.at(1).error, says(": cancelled"));
  CHECK(art.files("baked").size() == 2);  // One bake, and the lock.
  CHECK(art.build().size() == 1);
}

TEST_CASE("a bake that is cancelled while it draws leaves no file") {
  const Project project;
  project.write_tga("sun.tga", glow({.size = {128, 128}}));
  // Far more work than can pass between seeing its first file and asking it to stop.
  const BakeRequest request{
      .inputs = {project / "sun.tga"},
      .output = project / "out",
      .settings = {.pixel = PixelFormat::bc7,
                   .analysis = {.method = Method::filter, .scale = max_scale}}};
  Results results;
  {
    const std::jthread baker([&](const std::stop_token& stop) {
      results = bake(request, {.threads = 1, .stop = stop});
    });
    REQUIRE(eventually([&] { return !project.files("out").empty(); }));
  }
  CHECK_THAT(results.outcomes.at(0).error, says("sun.tga: cancelled"));
  CHECK(project.files("out").empty());
}

TEST_CASE("a build that waits for its turn can be cancelled") {
  using platform::FolderLock;
  const Art art;
  art.build();
  const auto other = FolderLock::try_to_take(art / "baked", FolderLock::Access::write);
  std::stop_source stop;
  const Results results =
      build({.manifest = art.path()},
            {.on_wait = [&](const auto&) { stop.request_stop(); }, .stop = stop.get_token()});
  CHECK(results.errors == Names{"cancelled"});
}

}  // namespace
}  // namespace sunbake::test
