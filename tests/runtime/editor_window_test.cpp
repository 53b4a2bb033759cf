// The editor, worked as a person would. The places are those of its window at 1280 x 720.
#include "pipeline/api/ring_document.hpp"
#include "runtime/desktop.hpp"
#include "sunbake/runtime/flare.hpp"

namespace sunbake::test::editor_window_tests {

struct Place {
  int x;
  int y;
};

/// The first two buttons of a question, such as Glow and Starburst, or Save and Discard.
constexpr Place first_answer{562, 650};
constexpr Place second_answer{625, 650};

class Editor {
 public:
  Editor(const Project& project, Arguments arguments)
      : process_(with_flag(std::move(arguments)), {.folder = project.path()}) {
    REQUIRE(desktop_.title_becomes(" - sunbake-view"));
    desktop_.xdotool({"search", "--name", " - sunbake-view", "windowfocus", "--sync"});
  }

  void click(Place place, const std::string& button = "1") const {
    desktop_.xdotool(
        {"mousemove", std::to_string(place.x), std::to_string(place.y), "click", button});
  }

  void drag(Place from, int to_x) const {
    const std::string y = std::to_string(from.y);
    desktop_.xdotool({"mousemove", std::to_string(from.x), y, "mousedown", "1", "mousemove",
                      std::to_string((from.x + to_x) / 2), y, "mousemove", std::to_string(to_x), y,
                      "mouseup", "1"});
  }

  void press(const std::string& keys) const { desktop_.xdotool({"key", keys}); }

  void type(const std::string& text, const std::string& last_key = "Return") const {
    desktop_.xdotool({"type", "--", text});
    press(last_key);
  }

  /// Into a slider.
  void enter(Place place, const std::string& number) const {
    desktop_.xdotool({"keydown", "ctrl"});
    click(place);
    desktop_.xdotool({"keyup", "ctrl"});
    type(number);
  }

  void expect_title(const std::string& pattern) const { REQUIRE(desktop_.title_becomes(pattern)); }

  void expect_message(const std::string& part) const {
    const bool came = eventually([&] { return says(part).match(process_.err_so_far()); });
    CAPTURE(part, process_.err_so_far());
    REQUIRE(came);
  }

  void expect_end() { CHECK(process_.wait().status == 0); }

 private:
  Arguments with_flag(Arguments arguments) const {
    arguments.emplace_back("--edit");
    return viewer(arguments, desktop_.display());
  }

  Desktop desktop_{"1280x720"};
  Process process_;
};

TEST_CASE("the editor makes a starburst from nothing, with undo, and bakes it") {
  if (!can_have_desktop()) return;
  const Project project;
  Editor editor(project, {});
  editor.click(first_answer);
  editor.expect_message("not yet saved as glow");
  editor.click({40, 232});  // Add rays
  editor.expect_title("glow.rings.toml\\* -");
  editor.press("ctrl+z");
  editor.expect_title("glow.rings.toml -");
  editor.press("ctrl+y");
  editor.click({130, 255});        // its layer
  editor.enter({130, 459}, "12");  // Count
  editor.drag({130, 322}, 170);    // the middle stop
  editor.click({260, 300});        // a new one
  editor.press("ctrl+b");
  editor.type("out");
  editor.type("star");
  editor.expect_message("baked out/star.png");
  editor.press("ctrl+q");
  editor.expect_end();

  const auto layer =
      pipeline::read_ring_document(project / "edits/star.rings.toml").whole.layers.at(0);
  CHECK(layer.rays.value_or(pipeline::RayPattern()).count == 12);
  REQUIRE(layer.rings.stops.size() == 4);
  CHECK(layer.rings.stops[1].radius == Approx(31).margin(2));
  CHECK(project.level("out/star.png").width() == 1024);
}

TEST_CASE("the editor recolours one cell, makes another a hexagon, and puts both in a pack") {
  if (!can_have_desktop()) return;
  const Project project;
  std::filesystem::copy(source_dir() / "testdata/lens/lensghosts.tga", project / "ghosts.tga");
  Editor editor(project, {"ghosts.tga"});
  editor.click({100, 142});  // Tint
  editor.press("ctrl+a");
  editor.type("#00ff00");
  editor.click({65, 74});         // cell 1
  editor.enter({130, 549}, "6");  // Sides
  editor.press("ctrl+b");
  editor.type("hd.pk3", "Tab");
  editor.type("gfx");
  editor.press("Return");
  editor.expect_message("baked hd.pk3/gfx/ghosts.tga");
  editor.press("ctrl+q");
  editor.expect_end();

  const Pixels baked = project.level("hd.pk3/gfx/ghosts.tga");
  const int cell = baked.width() / 2;
  CHECK(baked(cell / 2, cell / 2) == Rgba8{0, 255, 0, 255});
  // The disc's radius is 0.42 of a cell. The hexagon has a corner there, and a side at 0.36.
  CHECK(baked(cell * 3 / 2, cell * 11 / 100)[0] > 100);
  CHECK(baked(cell * 189 / 100, cell / 2)[0] == 0);
  CHECK(baked(cell / 2, cell * 3 / 2)[0] > 100);
}

TEST_CASE("the editor asks before it loses a change or replaces another's file") {
  if (!can_have_desktop()) return;
  const Project project;
  project.write("edits/glow.rings.toml", "mine");
  Editor editor(project, {});
  editor.press("Escape");
  editor.drag({130, 143}, 180);  // Zoom
  editor.expect_title("toml\\* -");
  editor.press("ctrl+q");
  editor.press("Return");  // Save
  editor.press("Return");  // under the name that it offers
  editor.press("Return");  // which answers no question that could lose something
  editor.press("Escape");
  editor.press("ctrl+o");
  editor.type("gone.tga");
  editor.click(second_answer);
  editor.expect_message("gone.tga");
  editor.expect_title("glow.rings.toml\\* -");
  editor.press("ctrl+q");
  editor.click(second_answer);
  editor.expect_end();
  CHECK(project.read("edits/glow.rings.toml") == "mine");
}

TEST_CASE("the editor changes a flare file's element, and keeps its comments") {
  if (!can_have_desktop()) return;
  const Project project;
  project.write("a.flare.toml", "# Mine.\r\n[[element]]\r\ntexture = 'lensburst'\r\n");
  Editor editor(project, {"a.flare.toml"});
  editor.click({25, 74});            // Copy
  editor.enter({130, 316}, "-0.5");  // Place
  editor.press("ctrl+s");
  editor.expect_message("saved");
  CHECK(project.read("a.flare.toml").starts_with("# Mine.\n"));
  CHECK(runtime::read_flare(project / "a.flare.toml").elements.at(1).place == -0.5);
  editor.press("ctrl+q");
  editor.expect_end();
}

TEST_CASE("the editor shows the true original beside the edit, with no display too") {
  const Project project;
  project.write_tga("a.tga", Pixels({16, 16}, {200, 0, 0, 255}));
  project.write("a.rings.toml",
                "source = 'a.tga'\nsize = 16\nstops = [{ radius = 0, colour = '#0000c8' }]");
  REQUIRE(
      run(viewer({"--edit", "a.rings.toml", "--screenshot", "a.png"}), {.folder = project.path()})
          .status == 0);
  const Pixels shot = project.level("a.png");
  for (int y = 90; y < 515; ++y) {
    CHECK(std::ranges::count(shot.row(y).subspan(380, 420), Rgba8{200, 0, 0, 255}) == 420);
    CHECK(std::ranges::count(shot.row(y).subspan(835, 420), Rgba8{0, 0, 200, 255}) == 420);
  }
}

}  // namespace sunbake::test::editor_window_tests
