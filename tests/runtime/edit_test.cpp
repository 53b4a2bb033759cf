// The editor's changes, without its window.
#include "cli/support/project.hpp"
#include "cli/view/edit/flare_text.hpp"
#include "cli/view/edit/work.hpp"
#include "sunbake/bake.hpp"
#include "sunbake/runtime/flare.hpp"

namespace sunbake::test::edit_tests {

using namespace view;

constexpr Rgba grey(float value) {
  return {value, value, value, 255};
}

/// The first and the last column that are lit, and then the rows.
std::array<int, 4> lit_box(const RingDocument& document) {
  const Image light = as_source(model_of(document)).light;
  std::array box{light.width(), 0, light.height(), 0};
  for (int y = 0; y < light.height(); ++y) {
    for (int x = 0; x < light.width(); ++x) {
      if (light(x, y)[1] > 0.01F)
        box = {std::min(box[0], x), std::max(box[1], x), std::min(box[2], y), std::max(box[3], y)};
    }
  }
  return box;
}

TEST_CASE("a flat ring is repainted from either of its hard edges, and a soft stop by itself") {
  const Rgba red{255, 0, 0, 255};
  const Rgba green{0, 255, 0, 255};
  const Rgba blue{0, 0, 255, 255};
  const Rgba black{0, 0, 0, 255};
  Stops stops{{0, red}, {5, red, green}, {9, green, black}};
  recolour_stop(stops, 2, {9, blue, black});
  CHECK(stops == Stops{{0, red}, {5, red, blue}, {9, blue, black}});
  recolour_stop(stops, 1, {5, black, green});
  CHECK(stops == Stops{{0, black}, {5, black, green}, {9, green, black}});
  recolour_stop(stops, 0, {0, red});
  CHECK(stops[1].colour == red);

  recolour_stop(stops, add_stop(stops, 7), {7, blue});
  CHECK(stops == Stops{{0, red}, {5, red, green}, {7, blue}, {9, green, black}});
}

TEST_CASE("a gesture is one step to undo, and a new one ends what could be redone") {
  History<int> history(0);
  history.commit();
  CHECK_FALSE(history.can_undo());
  for (const int value : {1, 2, 3}) history.draft() = value;
  history.commit();
  history.draft() = 4;
  history.undo();
  CHECK(history.draft() == 3);
  history.undo();
  CHECK(history.draft() == 0);
  history.redo();
  CHECK(history.draft() == 3);
  history.draft() = 5;
  history.commit();
  CHECK_FALSE(history.can_redo());
}

TEST_CASE("a new stop has the colour that was there, and no stop passes its neighbours") {
  Stops stops{{0, grey(200)}, {10, grey(100), grey(40)}, {20, grey(0)}};
  CHECK(add_stop(stops, 15) == 2);
  CHECK(stops[2] == TypedStop{15, grey(20)});
  CHECK(add_stop(stops, 10.001F) == 1);
  CHECK(add_stop(stops, 30) == 4);
  CHECK(stops.size() == 5);
  move_stop(stops, 1, 99);
  CHECK(stops[1].radius == Approx(14.99));
  move_stop(stops, 0, -5);
  CHECK(stops[0].radius == 0);
  set_hard_edge(stops, 2, true);
  CHECK(stops[2].outside == grey(0));
}

TEST_CASE("a round ghost becomes a hexagon that stays in its frame, and can be made to fill it") {
  RingDocument ghost{.whole = {.size = {64, 64}, .rings = {{32, 32}, {{30, grey(200), grey(0)}}}}};
  Drawing& drawing = ghost.whole;
  set_sides(drawing.rings, 6, drawing.adjustment.zoom);
  CHECK(lit_box(ghost) == std::array{6, 57, 2, 61});
  drawing.adjustment.zoom = GENERATE(0.4F, 1.5F);
  drawing.adjustment.zoom = fitting_zoom(ghost);
  CHECK(lit_box(ghost)[2] >= 1);
  CHECK(lit_box(ghost)[2] <= 2);
}

TEST_CASE("layers on the centre move with it, and those set apart stay") {
  Drawing drawing = templates().front().document.whole;
  add_rays(drawing, AlphaMode::opaque);
  add_halo(drawing, AlphaMode::opaque);
  drawing.layers[1].rings.shape.centre_x = 10;
  move_centre(drawing, 50, 40);
  CHECK(drawing.layers[0].rings.shape == Shape{50, 40});
  CHECK(drawing.layers[1].rings.shape == Shape{10, 64});
}

TEST_CASE("every template is saved as it is previewed, and bakes with no warning") {
  const Project project;
  for (const Template& start : templates()) {
    CAPTURE(start.name);
    RingWork(start).save(project / "a.rings.toml");
    CHECK((preview_of(RingWork(project / "a.rings.toml").draft()).levels ==
           preview_of(start.document).levels));
    CHECK(project.expect(0, {"bake", "a.rings.toml", "-o", "out", "--scale", "2"}).err.empty());
  }
}

TEST_CASE("saving tells of another's file, a change made meanwhile, and comments") {
  const Project project;
  const auto file = project / "a.rings.toml";
  project.write("a.rings.toml", "size = 8  # mine\nstops = [{ radius = 1, colour = '#ffffff' }]\n");
  CHECK_THAT(RingWork(templates().front()).losses(file).at(0), says("is there already"));
  RingWork work(file);
  CHECK_THAT(work.losses(file).at(0), says("would lose 1 comment."));
  work.draft().whole.adjustment.zoom = 2;
  CHECK(work.is_modified());
  work.save(file);
  CHECK_FALSE(work.is_modified());
  CHECK(work.losses(file).empty());
  project.write("a.rings.toml", project.read("a.rings.toml") + "\n");
  CHECK_THAT(work.losses(file).at(0), says("changed by another program"));
  // An export must not take it for its own, either.
  project.write_tga("a.tga");
  work.save(file);
  project.expect(2, {"inspect", "a.tga", "--rings", "a.rings.toml"});
}

TEST_CASE("of a sheet, only the changed cells are saved, and all its edits are baked together") {
  const Project project;
  const auto sheet = source_dir() / "testdata/lens/lensghosts.tga";
  for (const int cell : {1, 3}) {
    RingWork work(sheet, Size{2, 2});
    CHECK_THROWS_AS(work.losses(project / "a.rings.toml"), Error);
    work.draft().cells.at(cell).adjustment.rotate = 10;
    const auto own = project / ("a." + std::to_string(cell) + ".rings.toml");
    CHECK(work.save(project / "a.rings.toml") == std::vector{own});
    CHECK(work.files_to_bake().size() == (cell == 1 ? 1 : 2));
  }
}

TEST_CASE("a change to a flare file touches nothing else in it") {
  const std::string first = "# é\n[[element]]\ntexture = 'é'  # glow\nrepeat = { count = 2 }\n";
  const std::string second =
      "[[element]]\ntexture = 'b'\nsize = [\n  1, 2]\n\n[element.repeat]\ncount = 3\n";
  const std::string text = first + "\n" + second;
  const auto replaced = [&](const std::string& old, const std::string& with) {
    return std::string(text).replace(text.find(old), old.size(), with);
  };
  CHECK(with_key(text, 0, "texture", "'x'") == replaced("'é'", "'x'"));
  CHECK(with_key(text, 1, "size", "4") == replaced("[\n  1, 2]", "4"));
  CHECK(with_key(text, 1, "place", "0") == replaced("2]\n", "2]\nplace = 0\n"));
  CHECK(with_key(text, 0, "repeat.to", "-1") == replaced("{ count", "{ to = -1, count"));
  CHECK(with_key(text, 1, "repeat.to", "-1") == text + "to = -1\n");
  CHECK(with_copy_of(text, 1) == text + "\n" + second);
  CHECK(without_element(text, 0) == "# é\n" + second);
  CHECK(with_element_headers(text) == text);
  for (const char* other : {"element = [{ texture = 'a' }]", "[element]\ntexture = 'a'"}) {
    const std::string copied = with_copy_of(with_element_headers(other), 0);
    CHECK(runtime::parse_flare(copied, "a").elements.size() == 2);
  }
}

}  // namespace sunbake::test::edit_tests
