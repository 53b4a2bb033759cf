// Sheets, through the commands.
#include <nlohmann/json.hpp>

#include "cli/support/project.hpp"

namespace sunbake::test {
namespace {

constexpr int side = 16;

// Four columns and two rows of glows, each fainter than the last.
Pixels glows(int first_peak = 240) {
  Pixels sheet({4 * side, 2 * side});
  for (int i = 0; i < 8; ++i) {
    const Pixels cell = glow({.peak = i == 0 ? first_peak : 240 - 20 * i, .shift = 0.1F * i});
    for (int y = 0; y < side; ++y)
      std::ranges::copy(cell.row(y), &sheet(i % 4 * side, i / 4 * side + y));
  }
  return sheet;
}

struct Sheet : Project {
  Sheet() { write_tga("a.tga", glows()); }

  std::size_t cells_baked_with(const std::string& grid) const {
    CHECK(expect(0, {"bake", "a.tga", "-o", "out", "-q", "--grid", grid}).err.empty());
    expect(0, {"check", "a.tga", "out"});
    return texture("out/a.ktx2").info.cells.size();
  }
};

TEST_CASE("a grid is found, named or turned off, and a KTX2 records it") {
  const Sheet project;
  CHECK(project.cells_baked_with("auto") == 8);
  CHECK(project.cells_baked_with("2X1") == 2);
  CHECK(project.cells_baked_with("none") == 0);
  project.write("sunbake.toml", "output = 'built'\n[[texture]]\nsource = 'a.tga'\ngrid = '4x1'\n");
  CHECK(project.build().size() == 1);
  CHECK(project.texture("built/a.ktx2").info.cells.size() == 4);
  project.expect(0, {"build", "--check"});
}

TEST_CASE("a grid that does not divide the picture is an error, and writes nothing") {
  const Sheet project;
  CHECK_THAT(project.expect(2, {"bake", "a.tga", "-o", "out", "--grid", "3x2"}).err,
             says("a.tga: a grid of 3x2 does not divide the picture's 64x32 texels"));
  const std::string typed = GENERATE("4", "0x2", "4x", "4x2x1", "-4x2", "2.5x2");
  CHECK_THAT(project.expect(2, {"bake", "a.tga", "-o", "out", "--grid=" + typed}).err,
             says("grid") && says("expects"));
  CHECK(project.files("out").empty());
}

TEST_CASE("check holds each cell's light, given the grid or finding it recorded") {
  const Sheet project;
  project.expect(0, {"bake", "a.tga", "-o", "out", "--format", "ktx2,dds"});
  project.expect(0, {"check", "a.tga", "out", "--grid", "4x2"});

  project.write_tga("a.tga", glows(233));
  const auto names_the_cell = says("in the source's cell of 16x16 at (0, 0)");
  CHECK_THAT(project.expect(1, {"check", "a.tga", "out/a.ktx2"}).err, names_the_cell);
  CHECK_THAT(project.expect(1, {"check", "a.tga", "out/a.dds", "--grid", "4x2"}).err,
             names_the_cell);
  CHECK_THAT(project.expect(1, {"check", "a.tga", "out/a.ktx2", "--grid", "none"}).err,
             says("is stale") && !names_the_cell);
}

TEST_CASE("a sheet passes in every pixel format") {
  const Sheet project;
  const std::string pixel = GENERATE("rgba8", "rgba16", "rgba16f", "bc1", "bc2", "bc3", "bc7");
  const std::string scale = GENERATE("1", "3", "8");
  project.expect(0, {"bake", "a.tga", "-o", "out", "--pixel", pixel, "--scale", scale});
  project.expect(0, {"check", "a.tga", "out"});
}

TEST_CASE("in blocks, a cell's faint channel does not pay for its neighbour's bright one") {
  const Project project;
  Pixels sheet = glows();
  for (int y = 0; y < sheet.height(); ++y) {
    for (int x = 0; x < sheet.width(); ++x) {
      const std::uint8_t bright = sheet(x, y)[0];
      const auto faint = static_cast<std::uint8_t>(bright / 40);
      sheet(x, y) =
          x / side % 2 == 0 ? Rgba8{bright, bright, faint, 255} : Rgba8{faint, bright, bright, 255};
    }
  }
  project.write_tga("a.tga", sheet);
  const std::string pixel = GENERATE("bc1", "bc3", "bc7");
  project.expect(0, {"bake", "a.tga", "-o", "out", "--pixel", pixel, "--grid", "4x2"});
}

TEST_CASE("BC7 is held to each cell's light only where its blocks lie within one cell") {
  const Sheet project;
  project.expect(0, {"bake", "a.tga", "-o", "out", "--pixel", "bc7", "--scale", "2"});
  project.write_tga("a.tga", glows(220));
  CHECK_THAT(project.expect(1, {"check", "a.tga", "out"}).err, says("cell of 16x16 at (0, 0)"));

  Pixels stripes({20, 4}, {0, 0, 0, 255});
  for (int y = 0; y < 4; ++y) std::ranges::copy(noise({10, 4}).row(y), &stripes(0, y));
  project.write_tga("b.tga", stripes);
  project.expect(0, {"bake", "b.tga", "-o", "out", "--pixel", "bc7", "--grid", "2x1", "--scale",
                     "1", "--method", "filter", "--likeness", "100"});
}

TEST_CASE("a sheet that was baked whole, with nothing to say so, still passes") {
  const Sheet project;
  project.expect(0, {"bake", "a.tga", "-o", "out", "--format", "dds", "--grid", "none"});
  project.expect(0, {"check", "a.tga", "out"});
}

TEST_CASE("inspect and the report show the cells") {
  const Sheet project;
  CHECK_THAT(project.expect(0, {"inspect", "a.tga", "--plot", "a.svg"}).out,
             says("8, each redrawn by itself") && says("16x16 at (48, 16)"));
  CHECK_THAT(project.read("a.svg"), says("cell at (0, 0)"));

  const auto cells = project.expect_json(0, {"inspect", "a.tga"}).at("cells");
  REQUIRE(cells.size() == 8);
  CHECK(cells[5].at("x") == 16);
  CHECK(cells[5].at("y") == 16);
  CHECK(cells[5].at("centre").at("x").get<double>() == Approx(8.5).margin(0.05));
  CHECK(project.expect_json(0, {"inspect", "a.tga", "--grid", "none"}).at("cells").empty());

  project.expect(0, {"report", "a.tga", "-o", "r.html"});
  CHECK_THAT(project.read("r.html"), says("8, each redrawn by itself") && says(R"("cells":[{)"));
}

TEST_CASE("a sheet's ring file bakes to the same sheet") {
  const Sheet project;
  project.expect(0, {"inspect", "a.tga", "--detail", "rays", "--rings", "art/a.rings.toml"});
  project.expect(0, {"bake", "art", "-o", "out"});
  CHECK(project.files("out") == Names{"a.ktx2"});
  CHECK(project.texture("out/a.ktx2").info.cells.size() == 8);
  project.expect(0, {"check", "art", "out"});
  project.expect(0, {"check", "a.tga", "out"});
}

TEST_CASE("every real effect and atlas bakes and passes", "[slow]") {
  if (const auto shared = shared_dir())
    Project().expect(0, {"bake", *shared / "corpus/effects", "-o", "out", "--scale", "2"});
}

}  // namespace
}  // namespace sunbake::test
