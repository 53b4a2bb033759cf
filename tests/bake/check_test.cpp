// The gate: what it passes, and what it must not.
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
