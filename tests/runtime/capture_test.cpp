// sunbake-view with no display: screenshots, frame sequences, and all that can go wrong with them.
#include <csignal>

#include "runtime/viewer.hpp"

namespace sunbake::test {
namespace {

namespace fs = std::filesystem;

Finished view(const Project& project, int status, const Arguments& command,
              ProcessOptions options = {}) {
  options.folder = project.path();
  Finished finished = run(command, options);
  CAPTURE(command, finished);
  REQUIRE(finished.status == status);
  return finished;
}

Pixels shot(const std::string& scene, Arguments more = {}) {
  const Project project;
  more.insert(more.end(), {"--size", "160x90", "--screenshot", "out/shot.png"});
  const Finished finished = view(project, 0, viewer_with(scene, more));
  CHECK(finished.out == "out/shot.png\n");
  CHECK_THAT(finished.err, !says("sunbake:"));
  return project.level("out/shot.png");
}

TEST_CASE("every scene renders in both modes") {
  int scenes = 0;
  for (const fs::path& file : fs::directory_iterator(source_dir() / "testdata/scenes")) {
    if (file.extension() != ".toml") continue;
    CAPTURE(file);
    const Pixels pixels = shot(file, {"--split"});
    CHECK(std::ranges::count(pixels.values(), black) < 160 * 90 * 2 / 3);
    ++scenes;
  }
  CHECK(scenes >= 8);
  CHECK(shot(source_dir() / "tests/runtime/version-1/scene.toml").size() == Size{160, 90});
}

TEST_CASE("a screenshot is the same on each run") {
  CHECK(shot(scene_file("sun")) == shot(scene_file("sun")));
}

TEST_CASE("a split screenshot is half of each mode") {
  const Pixels original = shot(scene_file("sun"), {"--original"});
  const Pixels enhanced = shot(scene_file("sun"));
  const Pixels split = shot(scene_file("sun"), {"--split"});
  const auto in_five_bits = [](const Rgba8& pixel) {
    return pixel[0] == std::lround(std::round(pixel[0] * 31 / 255.0) * 255 / 31);
  };
  CHECK(std::ranges::all_of(original.values(), in_five_bits));
  CHECK_FALSE(std::ranges::all_of(enhanced.values(), in_five_bits));
  for (int y = 0; y < 90; ++y) {
    CHECK(std::ranges::all_of(split.row(y).first(80), in_five_bits));
    CHECK(std::ranges::equal(split.row(y).last(80), enhanced.row(y).last(80)));
  }
}

TEST_CASE("a sequence runs to the last key and matches the screenshots") {
  const Project project;
  view(project, 0,
       viewer_with(scene_file("flight"),
                   {"--size", "160x90", "--frames", "film", "--tick", "150", "--fps", "4"}));
  REQUIRE(project.files("film").size() == 5);
  CHECK(project.level("film/frame-00001.png") != project.level("film/frame-00000.png"));
  CHECK(project.level("film/frame-00002.png") ==
        shot(scene_file("flight"), {"--tick", "200", "--fps", "4"}));
}

TEST_CASE("bad usage is explained and gives status 2") {
  const std::vector<std::pair<Arguments, std::string>> cases{
      {{"--screenshot", "a.png", "--size", "9000x10"}, "each from 1 to 8192"},
      {{"--screenshot", "a.png", "--size", "640"}, "--size is WxH"},
      {{"--screenshot", "a.png", "--tick", "nan"}, "must be from 0 to 360000"},
      {{"--screenshot", "a.png", "--frames", "b"}, "excludes"},
      {{"--screenshot", "a.png", "--orignal"}, "--orignal"},
      {{"--screenshot", "sunflare1.tga"}, "must end in .png"},
      {{"--frames", "b", "--count", "100001"}, "must be from 1 to 100000"},
      {{}, "--screenshot and --frames need no display"},
  };
  const Project project;
  for (const auto& [more, message] : cases) {
    CHECK_THAT(view(project, 2, viewer_with(scene_file("sun"), more)).err, says(message));
  }
  CHECK(project.files(".").empty());
}

TEST_CASE("no picture takes the place of the scene or a texture") {
  const std::string input = GENERATE("scene.toml", "baked/far/sun.ktx2");
  const Project project;
  project.write("scene.toml", "");
  project.write("baked/far/sun.ktx2", "a bake");
  std::filesystem::create_symlink(input, project / "frame-00000.png");
  const auto before = project.contents("");
  for (const Arguments& more :
       {Arguments{"--screenshot", "frame-00000.png"}, Arguments{"--frames", "."}}) {
    CHECK_THAT(view(project, 2, viewer_with("scene.toml", more, "baked")).err,
               says("would be overwritten"));
    CHECK((project.contents("") == before));
  }
}

TEST_CASE("a screenshot replaces an earlier one, and no other file") {
  const Project project;
  project.write("mine.png", "my picture");
  project.write("scene.toml", "");
  const auto shoot = [&](int status, const std::string& file) {
    const Arguments more{"--size", "64x48", "--screenshot", file};
    return view(project, status, viewer_with("scene.toml", more, baked_dir())).err;
  };
  CHECK_THAT(shoot(2, "mine.png"), says("mine.png: sunbake did not write this"));
  CHECK(project.read("mine.png") == "my picture");
  shoot(0, "shot.png");
  shoot(0, "shot.png");
}

TEST_CASE("bad input is named and the old screenshot stays") {
  const Project project;
  project.write("old.png", "the old picture");
  project.write("scene.toml", "");
  fs::copy(baked_dir(), project / "baked", fs::copy_options::recursive);
  std::string message;
  SECTION("a missing texture") {
    fs::remove(project / "baked/neb01.ktx2");
    project.write("scene.toml", "[camera]\nheading = -90");
    message = "baked/neb01.ktx2: ";
  }
  SECTION("a cut texture") {
    fs::resize_file(project / "baked/original/sunflare3.ktx2", 1000);
    message = "baked/original/sunflare3.ktx2: ";
  }
  SECTION("a planet's texture out of sight") {
    project.write("scene.toml",
                  "[[planet]]\ntype = 0x60\ntexture = 'moon'\nposition = [0, 0, -999]\nradius = 9");
    message = "baked/moon.ktx2: ";
  }
  SECTION("no folder of textures") {
    fs::remove_all(project / "baked");
    message = "baked: no such folder";
  }
  SECTION("no scene") {
    fs::remove(project / "scene.toml");
    message = "scene.toml: ";
  }
  SECTION("a function that does not compile") {
    project.write("scene.toml", "[[function]]\nname = 'air'\nfile = 'air.glsl'");
    project.write("air.glsl", "vec3 surface(Surface s) {\n  return s.colour;\n}");
    message = "air.glsl: surface function \"air\" does not compile: 0:2(";
  }
  const Arguments more{"--split", "--size", "64x48", "--screenshot", "old.png", "--overwrite"};
  CHECK_THAT(view(project, 2, viewer_with("scene.toml", more, "baked")).err,
             says("error: " + message));
  CHECK(project.read("old.png") == "the old picture");
}

TEST_CASE("an unknown function is a warning") {
  const Project project;
  project.write("scene.toml",
                "[[planet_kind]]\ntype = 'venus'\nshell = 'scatering'\n"
                "[[planet]]\ntype = 'venus'\nposition = [0, 0, 999]\nradius = 99");
  CHECK_THAT(
      view(project, 0, viewer_with("scene.toml", {"--size", "64x48", "--screenshot", "a.png"})).err,
      says("warning: scene.toml: no surface function is named \"scatering\""));
}

TEST_CASE("a failed write leaves the old screenshot and nothing else") {
  const Project project;
  project.write("out/old.png", "the old picture");
  ProcessOptions options;
  SECTION("no room") {
    options.file_size = 2000;
  }
  SECTION("a read-only folder") {
    fs::permissions(project / "out", fs::perms::owner_read | fs::perms::owner_exec);
    options.unprivileged = true;
  }
  const Arguments more{"--size", "160x90", "--screenshot", "out/old.png"};
  const Finished finished = view(project, 2, viewer_with(scene_file("sun"), more), options);
  fs::permissions(project / "out", fs::perms::owner_all);
  CHECK_THAT(finished.err, says("error: out/old.png: "));
  CHECK(project.contents("out") ==
        std::map<std::string, std::string>{{"old.png", "the old picture"}});
}

TEST_CASE("a frame too large for the memory is a message") {
  if (!can_cap_addresses()) return;
  const Project project;
  Arguments command =
      viewer_with(scene_file("sun"), {"--size", "8192x8192", "--screenshot", "large.png"});
  // Mesa draws in the process's own memory, and its threads' stacks count too.
  command.insert(command.begin(), {"env", "LIBGL_ALWAYS_SOFTWARE=1", "LP_NUM_THREADS=1"});
  CHECK_THAT(view(project, 2, command, {.address_space = 2U << 30}).err, says("smaller"));
  CHECK(project.files(".").empty());
}

TEST_CASE("an interrupted sequence leaves only whole frames") {
  const Project project;
  Process process(viewer_with(scene_file("flight"), {"--size", "160x90", "--frames",
                                                     project / "film", "--count", "99999"}));
  REQUIRE(eventually([&] { return fs::exists(project / "film/frame-00002.png"); }));
  process.send(SIGINT);
  CHECK(process.wait().signal == SIGINT);
  for (const std::string& name : project.files("film")) {
    CHECK(name.starts_with("frame-"));
    CHECK(project.level("film/" + name).size() == Size{160, 90});
  }
}

TEST_CASE("the embedding example draws the sun") {
  const Project project;
  // It unloads Mesa as it ends, which makes what Mesa still holds look leaked.
  const Finished finished = view(project, 0,
                                 {"env", "SDL_VIDEODRIVER=offscreen", "LSAN_OPTIONS=detect_leaks=0",
                                  binary_dir() / "examples/embed_runtime", baked_dir(), "3"});
  CHECK(finished.out == "the sun is 100% visible\n");
}

TEST_CASE("the street example's sun and lamps flare unless a house hides them") {
  const Project project;
  const Finished finished = view(
      project, 0,
      {"env", "SDL_VIDEODRIVER=offscreen", "LSAN_OPTIONS=detect_leaks=0",
       binary_dir() / "examples/street_flares", baked_dir(), source_dir() / "runtime/flares", "8"});
  CHECK(finished.out == "1\n1\n1\n1\n0\n");
}

TEST_CASE("the manual's code is the examples' code") {
  const std::string manual = read_text(source_dir() / "docs/runtime/runtime.md") +
                             read_text(source_dir() / "docs/runtime/flares.md");
  const std::string examples = read_text(source_dir() / "runtime/example/embed.cpp") +
                               read_text(source_dir() / "runtime/example/lens_flare.cpp") +
                               read_text(source_dir() / "runtime/example/street_flares.cpp");
  constexpr std::string_view fence = "```cpp\n";
  int blocks = 0;
  for (std::size_t at = 0; (at = manual.find(fence, at)) != std::string::npos; ++blocks) {
    at += fence.size();
    CHECK_THAT(examples, says(manual.substr(at, manual.find("```", at) - at)));
  }
  CHECK(blocks > 0);
}

}  // namespace
}  // namespace sunbake::test
