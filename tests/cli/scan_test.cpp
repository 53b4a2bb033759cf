// Finding a game's effects, and the grids in them.
#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/support/project.hpp"
#include "formats/old_samples.hpp"
#include "pipeline/scan/effect_pixels.hpp"
#include "sunbake/bake.hpp"
#include "sunbake/read.hpp"
#include "sunbake/write.hpp"

namespace sunbake::test::scan_tests {

Pixels tiled(Size grid, Size cell, const std::function<Pixels(int)>& paint_cell) {
  Pixels sheet({grid.width * cell.width, grid.height * cell.height});
  for (int i = 0; i < grid.width * grid.height; ++i) {
    const Pixels one = paint_cell(i);
    for (int y = 0; y < cell.height; ++y) {
      for (int x = 0; x < cell.width; ++x)
        sheet(i % grid.width * cell.width + x, i / grid.width * cell.height + y) = one(x, y);
    }
  }
  return sheet;
}

Pixels painted(Size size, const std::function<double(double x, double y)>& brightness) {
  Pixels pixels(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const double value =
          brightness((2.0 * x + 1) / size.width - 1, (2.0 * y + 1) / size.height - 1);
      const auto byte = static_cast<std::uint8_t>(255 * std::clamp(value, 0.0, 1.0));
      pixels(x, y) = {byte, byte, byte, 255};
    }
  }
  return pixels;
}

std::size_t cells_in(const Pixels& pixels) {
  const Project project;
  project.write_tga("a.tga", pixels, AlphaMode::straight);
  return prepare(read_stored_picture(project / "a.tga").picture).cells.size();
}

TEST_CASE("scan finds the effects that a game loads, and build packs them to load last") {
  const Project project;
  const auto tga = [&](const Pixels& pixels) {
    project.write_tga("scratch.tga", pixels);
    return read_file(project / "scratch.tga");
  };
  const Pixels atlas = tiled({4, 2}, {16, 16}, [](int i) { return glow({.peak = 100 + 20 * i}); });
  write_file(project / "game/pak0.pak", pak_of({{"misc/a, [b].tga", tga(glow())},
                                                {"misc/patched.tga", tga(glow())},
                                                {"particles/font.tga", tga(atlas)},
                                                {"textures/x.tga", tga(noise({32, 32}))},
                                                {"menu/dot.tga", tga(glow())}}));
  write_file(project / "game/pak1.pak",
             pak_of({{"misc/patched.tga", tga(glow({.size = {24, 16}}))}}));
  for (const char* frame : {"1", "2", "3"})
    project.write_tga(std::string("game/fx/boom") + frame + ".tga");

  const auto found =
      project.expect_json(0, {"scan", "game", "-o", "sunbake.toml", "--for", "darkplaces"});
  CHECK_THAT(project.read("sunbake.toml"),
             says("grid = \"4x2\"") && says("3 frames") && !says("x.tga") && !says("dot"));
  CHECK(project.build({"--budget", "2M"}).size() == 6);
  const std::filesystem::path pack = found.at("output").get<std::string>();
  CHECK(pack.filename().string() > "pak1.pak");
  const Size patched = project.level(pack / "misc/patched.tga").size();
  CHECK(2 * patched.width == 3 * patched.height);
  project.expect(0, {"build", "--check", "--budget", "2M"});
}

TEST_CASE("a border's usual colour is its ground, though another there is as bright") {
  const Rect blue_side = GENERATE(Rect{0, 0, {32, 1}}, Rect{0, 31, {32, 1}}, Rect{0, 0, {1, 32}},
                                  Rect{31, 0, {1, 32}});
  Picture picture{.image = Image({32, 32}, {0.25F, 0, 0, 1})};
  for (int y = 8; y < 24; ++y) std::ranges::fill(picture.image.row(y).subspan(8, 16), Rgba::all(1));
  for (int y = blue_side.y; y < blue_side.bottom(); ++y) {
    for (int x = blue_side.x; x < blue_side.right(); ++x) picture.image(x, y) = {0, 0, 0.25F, 1};
  }
  CHECK(pipeline::look_of(picture) > pipeline::Look::filled);
}

TEST_CASE("scan takes an animation whole, and leaves the signs that lie among walls") {
  const Project project;
  for (const char* frame : {"1", "2", "3"})
    project.write_tga(std::string("game/a/b") + frame + ".tga");
  project.write_tga("game/a/b4.tga", noise({16, 16}));
  const Pixels sign = painted({32, 32}, [](double x, double y) {
    return std::max(std::abs(x - 0.4), std::abs(y)) < 0.5 ? 0.2 + 0.6 * std::pow(std::cos(9 * x), 8)
                                                          : 0;
  });
  project.write_tga("game/c/flame.tga", sign);
  const auto effects = [&] {
    return project.expect_json(0, {"scan", "game"}).at("effects").size();
  };
  CHECK(effects() == 5);
  for (const char* wall : {"d", "e", "f", "g"})
    project.write_tga(std::string("game/c/") + wall + ".tga", noise({16, 16}));
  CHECK(effects() == 4);
}

TEST_CASE("a texture that a pack leaves out is not held against the bake of its namesake") {
  const Project project;
  project.write_tga("a.tga", glow({.reach = 0.5F}));
  const Bytes flat = encode_png(Pixels({16, 16}, {90, 90, 90, 255}), AlphaMode::opaque);
  write_file(project / "pak0.pak", pak_of({{"fx/a.png", flat}}));
  write_file(project / "pak1.pak", pak_of({{"fx/a.tga", read_file(project / "a.tga")}}));
  const Arguments flags{"pak0.pak", "pak1.pak", "--format", "same", "--scale", "auto", "-o"};
  const auto with = [&](const std::string& command, const Arguments& rest) {
    Arguments all{command};
    all.insert(all.end(), flags.begin(), flags.end());
    all.insert(all.end(), rest.begin(), rest.end());
    return all;
  };
  CHECK_THAT(project.expect_json(0, with("bake", {"hd.pk3"})).dump(), says("left-out"));
  project.expect(0, with("report", {"review", "--baked", "hd.pk3"}));
}

TEST_CASE("scan replaces its own manifest, but not once it is edited") {
  const Project project;
  project.write_tga("game/a.tga");
  const Arguments command{"scan", "game", "-o", "sunbake.toml"};
  project.expect(0, command);
  project.expect(0, command);
  const std::string edited = project.read("sunbake.toml") + "scale = 2\n";
  project.write("sunbake.toml", edited);
  CHECK_THAT(project.expect(2, command).err, says("--overwrite"));
  CHECK(project.read("sunbake.toml") == edited);
}

TEST_CASE("an atlas is cut, though some cells are added, some blended and some premultiplied") {
  CHECK(cells_in(tiled({4, 4}, {16, 16}, [](int i) {
          Pixels cell = glow({.peak = 150 + 5 * i});
          for (Rgba8& texel : cell.values()) {
            if (i / 4 == 0) texel[3] = texel[0];
            if (i / 4 == 2) texel = {255, 255, 255, texel[0]};
          }
          return cell;
        })) == 16);
}

TEST_CASE("a strip of flames whose feet touch the next frame is cut") {
  CHECK(cells_in(tiled({1, 6}, {24, 24}, [](int i) {
          return painted({24, 24}, [&](double x, double y) {
            return (y + 0.8) * 0.6 - std::abs(x + 0.1 * std::sin(3 * y + i));
          });
        })) == 6);
}

TEST_CASE("one starburst is not cut, though its quarters mirror each other") {
  for (const int rays : {4, 8, 12}) {
    CAPTURE(rays);
    CHECK(cells_in(painted({64, 64}, [&](double x, double y) {
            return std::pow(std::sin(rays * std::atan2(y, x) / 2), 8) * (1 - std::hypot(x, y));
          })) == 0);
  }
}

TEST_CASE("a lit floor in one cell of a sheet is warned of, as it is alone") {
  const Project project;
  project.write_tga("a.tga",
                    tiled({2, 2}, {16, 16}, [](int i) { return glow({.floor = i == 3 ? 8 : 0}); }));
  CHECK_THAT(project.expect_json(0, {"bake", "a.tga", "-o", "hd", "--grid", "2x2"}).dump(),
             says("lit-border"));
}

}  // namespace sunbake::test::scan_tests
