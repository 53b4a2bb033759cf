// What a ring file's tint, zoom, rotation, layers and rays draw.
#include <cmath>
#include <numbers>

#include "pipeline/api/ring_document.hpp"
#include "pipeline/sources/flip.hpp"
#include "sunbake/bake.hpp"
#include "sunbake/pixels.hpp"
#include "sunbake/write.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace sunbake::pipeline::look_tests {

/// A folder with a detail picture of 32 texels, whose one spot lies 10 right of the middle.
struct Studio {
  Studio() {
    Grid<Rgba8> detail({128, 128}, {128, 128, 128, 255});
    for (int y = 58; y < 70; ++y) std::fill_n(&detail(98, y), 12, Rgba8{255, 255, 255, 255});
    write_file(folder / "spot.png", encode_png(detail, AlphaMode::opaque));
  }

  RingDocument read(const std::string& text) const {
    test::write_text(folder / "a.rings.toml", "size = 32\n" + text);
    return read_ring_document(folder / "a.rings.toml");
  }

  Grid<Rgba8> draw(const std::string& text, int scale = 4) const {
    return decode_level<Rgba8>(draw_texture(model_of(read(text)), scale), 0);
  }

  test::TempDir folder;
};

constexpr Rgba8 black{0, 0, 0, 255};
constexpr Rgba8 white{255, 255, 255, 255};

std::string rays(const std::string& keys) {
  return "[[layer]]\nstops = [{ radius = 15, colour = '#ffffff' }]\nrays = { " + keys + " }\n";
}

double total_light(const Model& model, int scale) {
  const Source source = as_source(model, scale);
  double total = 0;
  for (const Rgba& texel : source.light.values()) total += texel[0];
  return total;
}

TEST_CASE("tint, zoom and rotate take in the detail and the layers") {
  const Studio studio;
  const std::string rest = GENERATE("detail = { picture = 'spot.png' }",
                                    "[[layer]]\ncentre = [26, 16]\nstops = [{ radius = 1.5, inside "
                                    "= [900, 900, 900], outside = '#000000' }]");
  CHECK(studio.draw(rest)(104, 64) == white);
  CHECK(studio.draw("tint = '#ff8000'\n" + rest)(104, 64) == Rgba8{255, 128, 0, 255});
  const auto turned = studio.draw("rotate = 90\nzoom = 0.5\n" + rest);
  CHECK(turned(64, 84) == white);
  CHECK(turned(104, 64) == black);
  CHECK(turned(64, 104) == black);
}

TEST_CASE("with no saturation, any colour takes a tint") {
  const auto texels = Studio().draw(
      "saturation = 0\nbrightness = 5\ntint = '#0000ff'\nstops = [{ radius = 0, color = '#ff0000' "
      "}]");
  CHECK(texels(5, 5) == Rgba8{0, 0, 255, 255});
}

TEST_CASE("a detail follows the shape only if it names the one that it was made for") {
  const Studio studio;
  CHECK(studio.draw("angle = 90\ndetail = { picture = 'spot.png' }")(104, 64) == white);
  const std::string follows = "detail = { picture = 'spot.png', shape = {} }";
  CHECK(studio.draw("angle = 90\n" + follows)(64, 104) == white);
  CHECK(studio.draw("centre = [6, 10]\n" + follows)(64, 40) == white);
}

TEST_CASE("a sheet's tint and zoom take in each cell, about its own centre") {
  const auto texels = Studio().draw(
      "tint = '#00ff00'\nzoom = 0.5\n[[cell]]\nat = [16, 0]\nsize = 16\n"
      "stops = [{ radius = 6, inside = '#ffffff', outside = '#000000' }]");
  CHECK(texels(96 + 10, 32) == Rgba8{0, 255, 0, 255});
  CHECK(texels(96 + 14, 32) == black);
}

TEST_CASE("a layer has as many rays as it asks for") {
  const int count = GENERATE(1, 2, 7, 24);
  const auto texels =
      Studio().draw(rays("width = 0.8, jitter = 0.2, count = " + std::to_string(count)), 16);
  const auto is_lit = [&](int step) {
    const double angle = step * std::numbers::pi / 1000;
    return texels(static_cast<int>(256 + 128 * std::cos(angle)),
                  static_cast<int>(256 + 128 * std::sin(angle)))[0] > 8;
  };
  int found = 0;
  for (int step = 0; step < 2000; step += 4) found += is_lit(step) && !is_lit(step + 4) ? 1 : 0;
  CHECK(found == count);
}

TEST_CASE("a thin ray has the same light at any scale, and is as thin as the scale can show") {
  const Studio studio;
  const std::string text = rays("count = 3, width = 0.2");
  const Model model = model_of(studio.read("rotate = 11\n" + text));
  for (const int scale : {2, 3, 8})
    CHECK(total_light(model, scale) == Approx(total_light(model, 32)).epsilon(0.06));
  const auto fine = studio.draw(text, 32);
  CHECK(fine(512 + 100, 512)[0] > 200);
  CHECK(fine(512 + 100, 512 + 6) == black);
}

TEST_CASE("a seed gives its own rays, and flipping turns them over") {
  const Studio studio;
  CHECK(studio.draw(rays("count = 5, jitter = 1, seed = 1")) !=
        studio.draw(rays("count = 5, jitter = 1, seed = 2")));
  Model model = model_of(studio.read("rotate = 20\n" + rays("count = 5, jitter = 1")));
  const Image upright = as_source(model, 2).light;
  flip(model);
  const Image flipped = as_source(model, 2).light;
  float most = 0;
  for (int y = 0; y < 32; ++y) {
    for (int x = 0; x < 32; ++x)
      most = std::max(most, std::abs(upright(x, y)[0] - flipped(x, 31 - y)[0]));
  }
  CHECK(most < 1e-4F);
}

TEST_CASE("a document is written as it was read") {
  const Studio studio;
  const RingDocument document = studio.read(
      "source = { picture = 'a b/é.tga', part = [32, 0, 32, 32], subdir = 'gfx' }\n"
      "alpha = 'straight'\ncenter = [15, 17.5]\ntint = [300, 2.5, 0]\nzoom = 0.9\nborder = "
      "'clear'\n"
      "stops = [{ radius = 0.0001, color = '#ffffff80' }, { radius = 9, inside = '#ff0000', "
      "outside = [0, 0, 0, 0] }]\n"
      "detail = { picture = 'spot.png', strength = 40, shape = { sides = 5 } }\n" +
      rays("count = 7, length = 9, jitter = 0.5, seed = 3") +
      "stretch = 2\nrotate = -30\nsaturation = 0\n");
  CHECK(document.whole.layers.at(0).rings.shape.centre_y == 17.5F);
  const auto file = studio.folder / "elsewhere/b.rings.toml";
  write_rings(export_rings(document, file), file);
  RingDocument again = read_ring_document(file);
  REQUIRE(again.whole.detail);
  DetailPicture detail = again.whole.detail.value_or(DetailPicture());
  CHECK(std::filesystem::equivalent(detail.file, studio.folder / "spot.png"));
  detail.file = studio.folder / "spot.png";
  detail.values = document.whole.detail.value_or(DetailPicture()).values;
  again.whole.detail = detail;
  CHECK((again == document));
}

}  // namespace sunbake::pipeline::look_tests
