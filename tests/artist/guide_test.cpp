// Another upscaler's detail, and less than the whole redraw.
#include <cmath>
#include <functional>
#include <nlohmann/json.hpp>

#include "cli/support/project.hpp"
#include "sunbake/write.hpp"

namespace sunbake::test::guide_tests {

/// `paint` takes a place from -1 to 1 each way, and gives a colour and alpha from 0 to 1.
Pixels picture(int side, const std::function<Rgba(float, float)>& paint) {
  Pixels pixels({side, side});
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const Rgba colour = paint((2.0F * x + 1) / side - 1, (2.0F * y + 1) / side - 1);
      for (int c = 0; c < 4; ++c)
        pixels(x, y)[c] =
            static_cast<std::uint8_t>(std::lround(255 * std::clamp(colour[c], 0.0F, 1.0F)));
    }
  }
  return pixels;
}

float puff(float x, float y) {
  return std::max(0.0F, 0.7F - (x - 0.1F) * (x - 0.1F) * 1.2F - y * y * 2.2F + 0.2F * x * y);
}

/// Finer than a texel of 16, and so in no source.
float ripple(float x) {
  return std::sin(x * 16 * 3.14159F);
}

/// How strongly a row through the middle follows the ripple, of 255.
double ripple_in(const Pixels& pixels, int channel) {
  double total = 0;
  for (int x = 0; x < pixels.width(); ++x)
    total += pixels(x, pixels.height() / 2)[channel] *
             static_cast<double>(ripple((2.0F * x + 1) / pixels.width() - 1));
  return 2 * total / pixels.width();
}

TEST_CASE("a guide gives its detail, and the source its light, alpha and border") {
  const Project project;
  const bool has_alpha = GENERATE(false, true);
  const auto [name, side] = GENERATE(table<std::string, int>(
      {{"fx/Puff.png", 64}, {"puff_upscayl_3x_some-model.png", 48}, {"fx/puff.tga.png", 128}}));
  CAPTURE(has_alpha, name);
  project.write_tga("art/fx/puff.tga",
                    picture(16,
                            [&](float x, float y) {
                              const float light = puff(x, y);
                              return has_alpha ? Rgba{0.4F + 0.6F * light, 0.4F, 0.2F, light}
                                               : Rgba{light, light, light / 2, 1};
                            }),
                    has_alpha ? AlphaMode::straight : AlphaMode::opaque);
  // Too bright, on a grey veil, and with its alpha flattened away.
  const Pixels guide = picture(side, [&](float x, float y) {
    const float light = puff(x, y);
    const Rgba colour = has_alpha ? Rgba{0.4F + 0.6F * light, 0.4F, 0.2F, 0} * light
                                  : Rgba{light, light, light / 2, 0};
    return colour * (1.2F + 0.08F * ripple(x)) + Rgba{0.03F, 0.03F, 0.03F, 1};
  });
  write_file(project / "art/up" / name, encode_png(guide, AlphaMode::opaque));

  const auto result = project.expect_json(
      0, {"bake", "art", "-o", "out", "--guide", "art/up", "--format", "ktx2,png"});
  REQUIRE(result.at("textures").size() == 1);
  CHECK(result.at("textures").at(0).at("redrawn") == "guided");
  project.expect(0, {"check", "art/fx", "out/fx"});
  const Pixels baked = project.level("out/fx/puff.png");
  CHECK(baked(2, 2)[has_alpha ? 3 : 0] == 0);
  project.expect(0, {"bake", "art/fx", "-o", "own", "--format", "png"});
  CHECK(ripple_in(baked, 0) > ripple_in(project.level("own/puff.png"), 0) + 2.5);
}

TEST_CASE("a guide leaves no seam in a tile") {
  const Project project;
  const auto wave = [](float x, float y) {
    return 0.5F + 0.2F * std::sin(3.14159F * x + 1) + 0.2F * std::sin(6.28318F * y);
  };
  project.write_tga("tile.tga",
                    picture(16, [&](float x, float y) { return Rgba::all(wave(x, y)); }));
  write_file(project / "up/tile.png",
             encode_png(picture(64,
                                [&](float x, float y) {
                                  return Rgba::all(wave(x, y) - (x > 0.97F ? 0.3F : 0));
                                }),
                        AlphaMode::opaque));
  project.expect(0, {"bake", "tile.tga", "-o", "out", "--guide", "up", "--wrap", "repeat",
                     "--format", "png", "--scale", "4"});
  const Pixels baked = project.level("out/tile.png");
  for (int y = 0; y < 64; ++y) CHECK(std::abs(baked(63, y)[0] - baked(0, y)[0]) <= 8);
}

TEST_CASE("a guide that is missing, doubled or of another picture is an error that names it") {
  const Project project;
  project.write_tga("a.tga");
  const auto error = [&] {
    return project.expect(2, {"bake", "a.tga", "-o", "out", "--guide", "up"}).err;
  };
  CHECK_THAT(error(), says("its guide is missing") && says("up/a"));
  project.write_tga("up/a.tga", glow({.size = {64, 64}, .shift = 12}));
  CHECK_THAT(error(), says("up/a.tga: it shows another picture"));
  project.write_tga("up/a.tga", glow({.size = {64, 32}}));
  CHECK_THAT(error(), says("up/a.tga") && says("not the shape"));
  project.write_tga("up/a_upscayl_4x_x.tga");
  CHECK_THAT(error(), says("two guides"));
  CHECK(project.files("out").empty());
}

TEST_CASE("build bakes again when a guide changes, from whatever folder it is run") {
  const Project project;
  project.write_tga("p/a.tga");
  project.write_tga("p/up/a.tga", glow({.size = {64, 64}}));
  project.write("p/sunbake.toml", "[[texture]]\nsource = 'a.tga'\nguide = 'up'\n");
  CHECK(project.build({"p"}).size() == 1);
  project.expect(0, {"build", "--check"}, {.folder = project / "p"});
  project.write_tga("p/up/a.tga", glow({.size = {32, 32}}));
  CHECK(project.build({"p"}).size() == 1);
}

TEST_CASE("strength goes evenly from a plain enlargement to the whole redraw") {
  const Project project;
  project.write("disc.rings.toml",
                "size = 16\nstops = [{ radius = 5, inside = '#c0c0c0', outside = '#000000' }]");
  project.expect(0, {"bake", "disc.rings.toml", "-o", ".", "--format", "tga", "--scale", "1"});
  const auto baked = [&](const std::string& flag, const std::string& value) {
    project.expect(0, {"bake", "disc.tga", "-o", "out", "--format", "png", flag, value});
    return project.level("out/disc.png");
  };
  const Pixels plain = baked("--method", "filter");
  const Pixels whole = baked("--strength", "1");
  const auto farthest_from = [&](double share, const Pixels& found) {
    double most = 0;
    for (std::size_t at = 0; at < found.size().area(); ++at)
      most =
          std::max(most, std::abs(found.values()[at][0] -
                                  std::lerp(plain.values()[at][0], whole.values()[at][0], share)));
    return most;
  };
  CHECK(farthest_from(0, whole) > 60);
  CHECK(farthest_from(0, baked("--strength", "0")) <= 6);
  CHECK(farthest_from(0.3, baked("--strength", "0.3")) <= 16);  // each has its light restored
  CHECK_THAT(project.expect(2, {"bake", "disc.tga", "-o", "out", "--strength", "50"}).err,
             says("from 0 to 1"));
}

TEST_CASE("a guide is not for an edit, and a source that is named is never taken for a guide") {
  const Project project;
  project.write_tga("art/sun.tga");
  project.write_tga("up/sun.tga", glow({.size = {64, 64}}));
  project.write_tga("red.tga", picture(16, [](float x, float) { return Rgba{x, 0, 0, 1}; }));
  project.write("sunbake.toml",
                "[[texture]]\nsource = 'art/sun.tga'\nguide = 'up'\nedit = 'red.tga'\n");
  CHECK(project.build() == Names{"baked/sun.ktx2"});

  project.write_tga("up/moon.tga");
  project.expect(0, {"bake", "art", "up/moon.tga", "-o", "out", "--guide", "up"});
  CHECK(project.files("out") == Names{"moon.ktx2", "sun.ktx2"});
}

TEST_CASE("a depfile names the folder of guides, so that a new one runs the step") {
  const Project project;
  project.write_tga("sun.tga");
  project.write_tga("upscaled/other.tga");
  project.write("sunbake.toml", "[[texture]]\nsource = 'sun.tga'\nguide = 'upscaled'\n");
  project.expect(2, {"build", "--depfile", "a.d"});
  CHECK_THAT(project.read("a.d"), says("upscaled"));
}

}  // namespace sunbake::test::guide_tests
