// The gate: what it passes, and what it must not.
#include <cmath>

#include "bake/helpers.hpp"
#include "support/catch.hpp"

using namespace sunbake;
using namespace sunbake::test;

namespace {

constexpr Size size{48, 48};

Texture bake(const Original& original) {
  return draw_texture(analyse(prepare(record(original, size)), {.scale = 4}).model, 4);
}

}  // namespace

TEST_CASE("a bake passes against its own source") {
  const Original original = sample_of(GENERATE("glow", "star", "atlas"), 48);
  const CheckResult result =
      check(prepare(record(original, size)), bake(original), {.tolerance = 0.001});
  CHECK(result.passed());
  CHECK(result.levels.size() == 8);
}

TEST_CASE("one level that is too bright fails, and it alone") {
  const Original original = sample_of("cone", 48);
  const Source source = prepare(record(original, size));
  Texture texture = bake(original);
  for (std::size_t i = 0; i < texture.levels[2].size(); i += 4) {
    std::byte& red = texture.levels[2][i];
    if (red != std::byte{0}) red = std::byte(std::min(255, std::to_integer<int>(red) + 4));
  }
  const CheckResult result = check(source, texture);
  CHECK_FALSE(result.light_passed);
  for (int level = 0; level < 8; ++level) CHECK(result.levels[level].light_passed == (level != 2));
  CHECK(result.levels[2].error > 0.01);
  CHECK(check(source, texture, {.tolerance = 0.05}).light_passed);
}

TEST_CASE("a small level may be off by one step over its shorter side") {
  const Source source = prepare(typed({2, 2}, {grey(10), grey(10), grey(10), grey(11)}));
  const auto passes = [&](const Picture& other, int level) {
    return check(source, mips_of(other)).levels[level].light_passed;
  };
  CHECK(passes({Image({2, 2}, grey(10))}, 0));
  CHECK_FALSE(passes({Image({2, 2}, grey(11))}, 0));
  CHECK(passes({Image({2, 2}, grey(11))}, 1));
  CHECK_FALSE(passes({Image({2, 2}, grey(12))}, 1));
}

TEST_CASE("a shifted picture of equal light is not alike") {
  const Original original = sample_of(GENERATE("glow", "bands", "star"), 48);
  const CheckResult result = check(prepare(record(original, size)),
                                   bake([&](float x, float y) { return original(x - 1, y); }));
  CHECK(result.light_passed);
  CHECK_FALSE(result.likeness_passed);
}

TEST_CASE("a different picture of equal light is not alike") {
  const Original original = sample_of("star", 48);
  const CheckResult result = check(prepare(record(original, size)),
                                   bake([&](float x, float y) { return original(y, x); }));
  CHECK(result.light_passed);
  CHECK_FALSE(result.likeness_passed);
}

TEST_CASE("a blurred picture of equal light is not alike") {
  const Original original = sample_of(GENERATE("halo", "bands"), 48);
  const CheckResult result = check(prepare(record(original, size)), bake([&](float x, float y) {
                                     return (original(x - 1, y - 1) + original(x + 1, y - 1) +
                                             original(x - 1, y + 1) + original(x + 1, y + 1)) *
                                            0.25F;
                                   }));
  CHECK_FALSE(result.likeness_passed);
}

TEST_CASE("a stair-stepped disc is like its round redraw, but not like a shifted one") {
  const float radius = GENERATE(6.0F, 12.0F, 20.0F);
  const auto disc_at = [&](float centre) -> Original {
    return
        [=](float x, float y) { return grey(std::hypot(x - centre, y - 24) < radius ? 255 : 0); };
  };
  const Source source = prepare(record(disc_at(24), size, {.point_sampled = true}));
  CHECK(bake_and_check(source, {.scale = GENERATE(2, 8)}).passed());
  CHECK_FALSE(check(source, bake(disc_at(25))).likeness_passed);
}

TEST_CASE("sharp art is like its enlargement, and not like other art") {
  const auto pixel_art = [](unsigned seed, int one_in) {
    Random random(seed);
    Image image({32, 32});
    for (Rgba& texel : image.values()) texel = grey(random.below(one_in) == 0 ? 255 : 0);
    return prepare({image});
  };
  const int one_in = GENERATE(2, 40);
  const AnalysisOptions options{.method = GENERATE(Method::fit, Method::filter),
                                .scale = GENERATE(1, 2, 8)};
  CAPTURE(one_in, options.method, options.scale);
  const Texture texture = draw_texture(analyse(pixel_art(1, one_in), options).model, options.scale);
  CHECK(check(pixel_art(1, one_in), texture).passed());
  CHECK_FALSE(check(pixel_art(2, one_in), texture).likeness_passed);
}

TEST_CASE("the channel that is named is one that fails") {
  const Source source = prepare({Image({8, 8}, bytes(2, 200, 0))});
  Image tinted({8, 8}, bytes(2, 200, 0));
  for (int x = 0; x < 6; ++x) tinted(x, 0) = bytes(3, 200, 0);  // 5% more red, within rounding
  CHECK(check(source, mips_of({tinted})).levels[0].light_passed);
  for (int x = 0; x < 8; ++x) tinted(x, 1) = bytes(2, 200, 2);
  const LevelResult level = check(source, mips_of({tinted})).levels[0];
  CHECK_FALSE(level.light_passed);
  CHECK(level.channel == 2);
}

TEST_CASE("a lit border fails down to the source's size, and not below") {
  const Original original = sample_of("glow", 48);
  const int level = GENERATE(0, 2, 3);
  Texture texture = bake(original);
  texture.levels[level][4 * 5 * level_size(texture.info.size, level).width] = std::byte{1};
  CHECK(check(prepare(record(original, size)), texture).border_passed == (level == 3));
}

TEST_CASE("a texture of the wrong size, or with rows missing, is an error") {
  const Source source = prepare({Image({4, 4}, grey(1))});
  CHECK_THROWS_AS(Checker(source, {8, 12}, 1), Error);
  CHECK_THROWS_AS(Checker(source, {8, 8}, 5), Error);
  CHECK_THROWS_AS(Checker(source, {8, 8}, 1).finish(), Error);
}
