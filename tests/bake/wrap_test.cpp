// Tiles, beams and mirrored quarters show no seam.
#include <cmath>
#include <numbers>

#include "bake/helpers.hpp"
#include "numeric/colour.hpp"
#include "numeric/pictures.hpp"
#include "support/catch.hpp"

namespace sunbake::test::wrap_tests {

namespace {

constexpr Size size{32, 32};
constexpr float turn = 2 * std::numbers::pi_v<float> / 32;

Rgba caustics(float x, float y) {
  return grey(120 + 50 * std::sin(turn * (3 * x + y) + 1) +
              40 * std::sin(turn * (5 * y - 2 * x) + 2) + 25 * std::sin(turn * (7 * x + 4 * y)));
}

/// Runs on along x, and fades to black along y.
Rgba beam(float x, float y) {
  return bytes(255, 120, 40) *
         (std::exp(-baking::square((y - 16) / 4)) * (0.7F + 0.3F * std::sin(turn * 4 * x + 0.3F)));
}

/// The largest error in the outermost source texels, and in all the others.
std::array<float, 2> worst_errors(const Image& picture, const Image& truth) {
  std::array<float, 2> worst{};
  const int margin = std::max(1, picture.width() / size.width);
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      const bool outermost =
          std::min({x, y, picture.width() - 1 - x, picture.height() - 1 - y}) < margin;
      float& error = worst[outermost ? 0 : 1];
      error = std::max(error, 255 * baking::largest(baking::abs(picture(x, y) - truth(x, y))));
    }
  }
  return worst;
}

void check_seamless(const Original& original, const SourceOptions& options,
                    Method method = Method::fit) {
  const Texture texture =
      draw_texture(analyse(prepare(record(original, size, eight_bits), options), {method}).model);
  const Image truth = render(original, size, 8);
  for (int level = 0; level < texture.info.levels - 2; ++level) {
    CAPTURE(level);
    const auto [at_seam, inside] =
        worst_errors(level_of(texture, level), baking::shrink(truth, 1 << level));
    CHECK(at_seam < inside + 1);
  }
}

}  // namespace

TEST_CASE("a tile and a beam are recognised, and are as true at the seam as anywhere") {
  CHECK(prepare(record(caustics, size)).wrap == Wrapping{Wrap::repeat, Wrap::repeat});
  CHECK(prepare(record(beam, size)).wrap == Wrapping{Wrap::repeat, Wrap::clamp});
  check_seamless(GENERATE(Original(caustics), Original(beam)), {},
                 GENERATE(Method::fit, Method::filter));
}

TEST_CASE("a tile that is clamped shows its seam") {
  const Source source =
      prepare(record(caustics, size, eight_bits), {.wrap_x = Wrap::clamp, .wrap_y = Wrap::clamp});
  const auto [at_seam, inside] =
      worst_errors(level_of(draw_texture(analyse(source).model)), render(caustics, size, 8));
  CHECK(at_seam > 2 * inside);
}

TEST_CASE("a mirrored quarter shows no seam, wherever its centre is") {
  const Original whole = family(GENERATE("glow", "star")).make(1, 0, 0, 30);
  const float inset = GENERATE(0.0F, 1.5F);
  const Original quarter = [&](float x, float y) {
    return whole(std::hypot(x, inset), std::hypot(y, inset));
  };
  const Source source =
      prepare(record(quarter, size, eight_bits), {.wrap_x = Wrap::mirror, .wrap_y = Wrap::mirror});
  const Image picture = unrounded(analyse(source).model, 8);
  // Mirrored, any slope at the edge is a crease.
  for (int i = 0; i < picture.width(); ++i) {
    const float across = std::abs(source.light(1, i / 8)[1] - source.light(0, i / 8)[1]);
    REQUIRE(std::abs(picture(1, i)[1] - picture(0, i)[1]) * 255 < 0.3F + across * 255 / 16);
  }
}

TEST_CASE("no sprite, and no picture cut from a larger one, is taken for a tile") {
  for (const Family& kind : families()) {
    for (unsigned seed = 0; seed < 8; ++seed) {
      CAPTURE(kind.name, seed);
      const float radius = seed % 2 == 0 ? 14 : 24;
      const Original original = kind.make(seed, 16 + 0.1F * seed, 16 - 0.07F * seed, radius);
      CHECK(prepare(record(original, size)).wrap == Wrapping{});
    }
  }
}

}  // namespace sunbake::test::wrap_tests
