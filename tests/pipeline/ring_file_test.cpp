// Reading ring files: what the keys mean, and how mistakes are reported.
#include "pipeline/rings/ring_file.hpp"

#include "sunbake/bake.hpp"
#include "sunbake/pixels.hpp"
#include "sunbake/write.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace sunbake::pipeline {
namespace {

Model read_typed(const test::TempDir& folder, std::string_view text) {
  test::write_text(folder / "a.rings.toml", text);
  return model_of(read_ring_document(folder / "a.rings.toml"));
}

std::string complaint(const test::TempDir& folder, std::string_view text) {
  try {
    read_typed(folder, text);
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

TEST_CASE("a ring file needs only a size and stops") {
  const Model model = read_typed(
      {}, "size = 16\nstops = [{ radius = 5, inside = '#ff8000', outside = '#000000' }]");
  const auto texels = decode_level<Rgba8>(draw_texture(model, 4), 0);
  REQUIRE(texels.size() == Size{64, 64});
  CHECK(texels(32, 32) == Rgba8{255, 128, 0, 255});
  CHECK(texels(32 + 18, 32) == Rgba8{255, 128, 0, 255});
  CHECK(texels(32 + 21, 32) == Rgba8{0, 0, 0, 255});
}

TEST_CASE("a ring file's cells are drawn in their places, each in its own texels") {
  const Model model = read_typed({}, R"(size = [32, 16]
[[cell]]
at = [0, 0]
size = 16
stops = [{ radius = 20, inside = '#ff0000', outside = '#000000' }]
[[cell]]
at = [20, 4]
size = 8
stops = [{ radius = 2, inside = '#00ff00', outside = '#0000ff' }]
)");
  const auto texels = decode_level<Rgba8>(draw_texture(model, 2), 0);
  CHECK(texels(31, 16) == Rgba8{255, 0, 0, 255});
  CHECK(texels(32, 16) == Rgba8{0, 0, 0, 255});
  CHECK(texels(40, 16) == Rgba8{0, 0, 255, 255});
  CHECK(texels(48, 16) == Rgba8{0, 255, 0, 255});
}

TEST_CASE("the version 1 ring file still draws its picture") {
  const auto samples = test::source_dir() / "tests/pipeline/samples";
  const Model model = model_of(read_ring_document(samples / "version1.rings.toml"));
  CHECK(ring_file_pictures(samples / "version1.rings.toml") ==
        std::vector{samples / "version1.detail.png"});
  CHECK(model.shape == Shape{12.5F, 8, 0, 1.5F, 6, 0.25F});
  CHECK(model.clear_border);
  CHECK_FALSE(model.thin_border);

  // Texel (12, 3) lies 4.5 from the centre toward a corner, at the radius 4.5 / 1.116: so its alpha
  // is 127.5 * (6.5 - 4.032) / 3.5, and the offset adds 0.5.
  const Image light = as_source(model).light;
  CHECK(light(12, 3)[alpha_channel] * 255 == Approx(90.4).margin(1));
  CHECK(light(12, 3)[0] * 255 == Approx(90.4 * 200 / 255 + 0.5).margin(1));
  // The detail lies in row 8, which mirrors row 7.
  CHECK((light(18, 8)[0] - light(18, 7)[0]) * 255 == Approx(-15).margin(3));
  CHECK((light(18, 8)[2] - light(18, 7)[2]) * 255 == Approx(15).margin(3));
  CHECK(light(0, 8) == Rgba{});
}

TEST_CASE("colours are typed as a picker shows them") {
  const Model model = read_typed({},
                                 "size = 8\nalpha = 'straight'\ncolorspace = 'srgb'\nstops = [{ "
                                 "radius = 1, colour = [255, 188, 0, 51] }]");
  const Rgba light = model.profile.at(0).colour;
  CHECK(light[0] == Approx(0.2));
  CHECK(light[1] == Approx(0.2 * 0.5029).epsilon(0.001));
  CHECK(light[alpha_channel] == Approx(0.2));
}

TEST_CASE("ring files read the same however they were saved or typed") {
  const test::TempDir folder;
  write_file(folder / "sub dir/é.png",
             encode_png(Grid<Rgba8>({8, 8}, {255, 128, 128, 255}), AlphaMode::opaque));
  const Model clean = read_typed(folder,
                                 "size = [8, 8]\nsides = 6\nstops = [{ radius = 2, colour = [255, "
                                 "171, 0] }]\ndetail = { picture = 'sub dir/é.png' }\n");
  const Model messy =
      read_typed(folder,
                 "\xEF\xBB\xBFversion = 1.0\r\nalpha = 'Ignore'\r\nsize = [8.0, 8]\r\nsides = "
                 "6.0\r\n[[stops]]\r\nradius = "
                 "2.0\r\ncolor = 'FFAB00'\r\n[detail]\r\npicture = 'Sub Dir\\e\u0301.png'");
  CHECK(messy.size == clean.size);
  CHECK(messy.shape == clean.shape);
  CHECK(messy.profile == clean.profile);
  CHECK((messy.detail == clean.detail));
  CHECK(clean.detail(0, 0) == Rgba{1, 0, 0, 0});
}

TEST_CASE("a mistake in a ring file gets its line and its cause") {
  const auto [third_line, cause] = GENERATE(table<std::string, std::string>({
      {"version = 2", "newer sunbake"},
      {"middle = [4, 4]", "unknown key \"middle\""},
      {"zoom = 0", "from 0.05 to 20"},
      {"tint = '#ff000080'", "no alpha"},
      {"source = 3\nstops = []", "text in quotes"},
      {"layer = [{ sides = 5 }]", "stops is missing"},
      {"layer = [{ stops = [], rays = 7 }]", "a table"},
      {"layer = [{ stops = [], rays = { width = 2 } }]", "count is missing"},
      {"layer = [{ stops = [], rays = { count = 257 } }]", "from 1 to 256"},
      {"stops = [{ radius = 1, colour = '#ffffff', color = '#ffffff' }]", "not both"},
      {"centre = [4]", "[x, y]"},
      {"centre = [4, 900]", "from -32 to 40"},
      {"sides = 2", "from 3 to 32"},
      {"sides = 5.5", "whole number"},
      {"stretch = 0.5", "from 1 to 64"},
      {"rounding = nan", "finite"},
      {"alpha = 'yes'", "\"straight\""},
      {"border = true", "text in quotes"},
      {"thin-border = 'yes'", "true or false"},
      {"ground = 'grey'", "#rrggbb"},
      {"wrap = 'auto'", "\"repeat\""},
      {"wrap = []", "[across, down]"},
      {"offset = { amount = [9, 0, 0], fade = 2 }", "from -2 to 2"},
      {"stops = [3]", "a table"},
      {"stops = [{ colour = '#ffffff' }]", "radius is missing"},
      {"stops = [{ radius = -1, colour = '#ffffff' }]", "from 0 to"},
      {"stops = [{ radius = 1 }]", "colour is missing"},
      {"stops = [{ radius = 1, inside = '#ffffff' }]", "outside is missing"},
      {"stops = [{ radius = 1, colour = '#ffffff', inside = '#ffffff' }]", "not both"},
      {"stops = [{ radius = 1, colour = '#fffffg' }]", "#rrggbb"},
      {"stops = [{ radius = 1, colour = [1, 2] }]", "[red, green, blue]"},
      {"stops = [{ radius = 1, colour = [1, 2, 3, 4] }]", "alpha = \"straight\""},
      {"stops = [{ radius = 2, colour = [1, 2, 3] }, { radius = 1, colour = [1, 2, 3] }]",
       "must go outward"},
      {"stops = [{ radius = 2, colour = [1, 2, 3] }, { radius = 2, colour = [0, 0, 0] }]",
       "for a hard edge"},
      {"stops = [{ radius = 1 colour = [1, 2, 3] }]", "parsing"},
      {"detail = { picture = 'gone.png' }", "gone.png"},
      {"detail = { picture = 'odd.png' }", "1, 2 or 4 times"},
      {"detail = { picture = 'odd.png', part = [0, 0, 8] }", "[x, y, width, height]"},
      {"detail = { picture = 'odd.png', part = [17, 0, 8, 8] }", "within the picture"},
      {"cell = [3]", "a table"},
      {"cell = [{ size = 4, stops = [] }]", "at is missing"},
      {"cell = [{ at = [0, 0], size = 4 }]", "stops is missing"},
      {"cell = [{ at = 0, size = 4, stops = [] }]", "[x, y]"},
      {"cell = [{ at = [5, 0], size = 4, stops = [] }]", "leaves the sheet"},
      {"cell = [{ at = [0, 0], size = 4, stops = [] }, { at = [3, 3], size = 4, stops = [] }]",
       "overlaps"},
      {"cell = [{ at = [0, 0], size = 4, stops = [], cell = [] }]", "unknown key \"cell\""},
  }));
  const test::TempDir folder;
  write_file(folder / "odd.png", encode_png(Grid<Rgba8>({24, 24})));
  const std::string message = complaint(folder, "# A flare.\nsize = 8\n" + third_line + "\n");
  CAPTURE(third_line, message);
  CHECK(message.starts_with((folder / "a.rings.toml").string() + ":3: "));
  CHECK(message.find(cause) != std::string::npos);
}

TEST_CASE("a ring file that is empty or past a limit is refused") {
  const test::TempDir folder;
  const auto says = [&](std::string_view text, std::string_view cause) {
    return complaint(folder, text).find(cause) != std::string::npos;
  };
  CHECK(says("", "size is missing"));
  CHECK(says("size = 8", "stops is missing"));
  CHECK(says("size = [4097, 8]\nstops = []", "4096"));

  std::string many = "size = 8\nstops = [\n";
  for (int i = 0; i < max_ring_file_stops; ++i)
    many += "{radius=" + std::to_string(i) + ",colour='000000'},\n";
  CHECK(says(many + "]", "accepted"));
  CHECK(says(many + "{radius=99999,colour='000000'}]", "the limit is 16384"));
}

}  // namespace
}  // namespace sunbake::pipeline
