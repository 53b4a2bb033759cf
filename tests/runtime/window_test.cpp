// sunbake-view's window, worked with keys and the mouse.
#include "runtime/desktop.hpp"
#include "sunbake/write.hpp"

namespace sunbake::test {
namespace {

namespace fs = std::filesystem;

TEST_CASE("the window obeys its keys and reloads a rebaked texture") {
  if (!can_have_desktop()) return;
  const Project project;
  project.write("scene.toml", "[sun]\nheading = 0\nelevation = 0\n");
  fs::copy(baked_dir(), project / "baked", fs::copy_options::recursive);
  const Desktop desktop;
  Process viewer(viewer_with("scene.toml", {"--size", "320x240"}, "baked", desktop.display()),
                 {.folder = project.path()});
  REQUIRE(desktop.title_becomes("scene.toml - enhanced, nebula 0"));
  desktop.xdotool(
      {"search", "--name", "scene.toml", "windowfocus", "--sync", "mousemove", "320", "240"});

  const auto press = [&](const std::string& key, const std::string& title) {
    desktop.xdotool({"key", key});
    REQUIRE(desktop.title_becomes(title));
  };
  press("o", "toml - original, nebula 0");
  press("v", "original . enhanced");
  press("n", "nebula 1");
  press("o", "toml - enhanced, nebula 1");
  press("space", "paused");

  int screenshots = 0;
  const auto middle_pixel = [&] {
    const std::string name = "sunbake-view-00" + std::to_string(++screenshots) + ".png";
    desktop.xdotool({"key", "p"});
    REQUIRE(eventually([&] { return fs::exists(project / name); }));
    return project.level(name)(160, 120);
  };
  CHECK(middle_pixel() == white);
  for (const std::string name : {"sunlayer1", "sunlayer2", "sunlayer3", "sunflare1", "sunflare2",
                                 "sunflare3", "sunflare4"}) {
    write_texture(project / "baked" / (name + ".ktx2"), Container::ktx2,
                  texture_of(Grid<Rgba8>({64, 64}, {0, 255, 0, 255})));
    REQUIRE(eventually([&] { return says("reloaded " + name).match(viewer.err_so_far()); }));
  }
  CHECK(middle_pixel()[0] < 60);

  project.write("scene.toml", "[sun]\nheading = 'north'\n");
  desktop.xdotool({"key", "BackSpace"});
  CHECK(eventually([&] { return says("scene.toml:2: heading").match(viewer.err_so_far()); }));

  const auto drag = [&](const std::string& button, const std::string& x, const std::string& y) {
    desktop.xdotool({"mousedown", button, "mousemove_relative", "--", x, y, "mouseup", button});
  };
  desktop.xdotool({"key", "r"});
  press("n", "nebula 2");
  drag("1", "50", "-20");
  drag("3", "-100", "40");
  desktop.xdotool({"key", "c", "Escape"});
  const Finished finished = viewer.wait();
  CAPTURE(finished);
  CHECK(finished.status == 0);
  CHECK_THAT(finished.out, says("position = [0, -") && says("heading = 5.00\nelevation = 2.00\n") &&
                               says("[sun]\nheading = -10.00\nelevation = -4.00\n"));
}

TEST_CASE("the window steps through pictures and reloads one that is saved") {
  if (!can_have_desktop()) return;
  const Project project;
  project.write_tga("first.tga");
  project.write_tga("second.tga");
  const Desktop desktop;
  Process window(viewer({"first.tga", "second.tga", "--size", "320x240", "--sun", "0.5,0.5"},
                        desktop.display()),
                 {.folder = project.path()});
  REQUIRE(desktop.title_becomes("first.tga - source . bake"));
  desktop.xdotool({"search", "--name", "first.tga", "windowfocus", "--sync", "key", "n", "o"});
  REQUIRE(desktop.title_becomes("second.tga - bake"));

  project.write_tga("second.tga", Pixels({16, 16}, {0, 0, 200, 255}));
  REQUIRE(eventually([&] { return says("reloaded second.tga").match(window.err_so_far()); }));
  desktop.xdotool({"key", "p"});
  REQUIRE(eventually([&] { return fs::exists(project / "sunbake-view-001.png"); }));
  CHECK(project.level("sunbake-view-001.png")(215, 120) == Rgba8{0, 0, 200, 255});
  desktop.xdotool({"key", "Escape"});
  CHECK(window.wait().status == 0);
}

}  // namespace
}  // namespace sunbake::test
