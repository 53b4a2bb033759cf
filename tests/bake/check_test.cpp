// The gate: what it passes, and what it must not.
#include <cmath>

#include "bake/helpers.hpp"
#include "bake/quality/storage.hpp"
#include "support/catch.hpp"

namespace sunbake::test::check_tests {

namespace {

constexpr Size size{48, 48};

Texture bake(const Original& original) {
  return draw_texture(analyse(prepare(record(original, size)), {.scale = 4}).model, 4);
}

std::span<Rgba8> texels_of(Texture& texture, int level) {
  return {reinterpret_cast<Rgba8*>(texture.levels[level].data()), texture.levels[level].size() / 4};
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

TEST_CASE("a noisy source is like its clean original, but not like a shifted or sparked one") {
  const Original original = sample_of("halo", 48);
  const Image texels = render(original, size);
  const bool in_blocks = GENERATE(true, false);
  CAPTURE(in_blocks);
  const Source source = prepare(in_blocks ? through_dxt1(texels) : in_palette(texels, 8));
  CHECK(bake_and_check(source, {}).passed());
  const Original shifted = [&](float x, float y) { return original(x + 1, y); };
  CHECK_FALSE(check(source, bake(shifted)).likeness_passed);
  const Original sparked = [&](float x, float y) {
    return std::abs(x - 9.5F) < 1.5F && std::abs(y - 24.5F) < 1.5F ? grey(255) : original(x, y);
  };
  CHECK_FALSE(check(source, bake(sparked)).patch_passed);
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

TEST_CASE("a level that is mirrored, scrambled or another's fails, and is named") {
  const Original original = family(GENERATE("glow", "star")).make(1, 25, 23, 21);
  const int level = GENERATE(1, 2, 3);
  Texture texture = bake(original);
  const auto texels = texels_of(texture, level);
  const int width = level_size(texture.info.size, level).width;
  switch (GENERATE(0, 1, 2)) {
    case 0:
      for (auto row = texels.begin(); row != texels.end(); row += width)
        std::reverse(row, row + width);
      break;
    case 1:
      std::rotate(texels.begin(), texels.begin() + 2 * width, texels.end());
      break;
    default:
      texture.levels[level] = bake([&](float x, float y) { return original(y, x); }).levels[level];
  }
  CAPTURE(level);
  const CheckResult result = check(prepare(record(original, size)), texture);
  CHECK((result.light_passed && result.likeness_passed));
  CHECK(result.levels[level].mismatch);
  CHECK_FALSE(result.levels[level - 1].mismatch);
  CHECK_FALSE(result.passed());
}

TEST_CASE("a chain that stops part of the way down fails") {
  const Original original = sample_of("glow", 48);
  Texture texture = bake(original);
  texture.info.levels = GENERATE(1, 3, 7, 8);
  CHECK(check(prepare(record(original, size)), texture).passed() ==
        (texture.info.levels == 1 || texture.info.levels == 8));
}

TEST_CASE("an opaque source's bake must be opaque") {
  const Original original = sample_of("glow", 48);
  Texture texture = bake(original);
  const auto alpha = static_cast<std::uint8_t>(GENERATE(0, 128));
  for (Rgba8& texel : texels_of(texture, 0)) texel[alpha_channel] = alpha;
  const LevelResult level = check(prepare(record(original, size)), texture).levels[0];
  CHECK((!level.light_passed && level.channel == alpha_channel));
}

TEST_CASE("speckle within the source's texels fails, though it averages away") {
  const Original dim = [](float x, float y) { return grey(127.5F + (x + y > 48 ? 0.5F : -0.5F)); };
  Texture texture = bake(dim);
  texture.info.levels = 1;
  int index = 0;
  for (Rgba8& texel : texels_of(texture, 0)) {
    for (int c = 0; c < 3; ++c) texel[c] += (index + index / 192) % 2 == 0 ? 120 : -120;
    ++index;
  }
  const CheckResult result = check(prepare(record(dim, size)), texture);
  CHECK((result.light_passed && result.likeness_passed));
  CHECK_FALSE(result.patch_passed);
}

TEST_CASE("one magenta source texel fails, and is found") {
  const Original original = sample_of("glow", 48);
  const int place = GENERATE(5, 17, 24);
  Texture texture = bake(original);
  texture.info.levels = 1;
  for (int y = 0; y < 4; ++y)
    std::fill_n(&texels_of(texture, 0)[(4 * 22 + y) * 192 + 4 * place], 4, Rgba8{255, 0, 255, 255});
  const CheckResult result = check(prepare(record(original, size)), texture, {.tolerance = 0.1});
  CHECK_FALSE(result.patch_passed);
  CHECK(result.worst_patch_at == Rect{place, 22, {1, 1}});
}

TEST_CASE(
    "a bake is stale once a ray or a spark is added or taken away, and the check says where") {
  const Original plain = sample_of(GENERATE("glow", "star"), 48);
  const Rect part = GENERATE(Rect{30, 12, {12, 1}}, Rect{12, 33, {3, 3}});
  const Original edited = [&](float x, float y) {
    return plain(x, y) +
           grey(x > part.x && x < part.right() && y > part.y && y < part.bottom() ? 50 : 0);
  };
  const bool added = GENERATE(true, false);
  CAPTURE(part.x, added);
  const CheckResult result =
      check(prepare(record(added ? edited : plain, size)), bake(added ? plain : edited));
  CHECK_FALSE(result.patch_passed);
  const Rect& place = result.worst_patch_at;
  CHECK((place.x >= part.x && place.x < part.right() && place.y >= part.y &&
         place.y < part.bottom()));
}

TEST_CASE("a fresh bake of a glow with sparkles passes") {
  for (unsigned seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Picture picture =
        record(sample_of("glow", 48, seed), size, seed % 2 == 0 ? eight_bits : Recording{});
    for (Rgba& texel : picture.image.values()) texel = random.below(100) == 0 ? grey(255) : texel;
    CHECK(bake_and_check(prepare(picture), {.scale = 4}).passed());
  }
}

TEST_CASE("the check takes no word of the source's depth") {
  const Original original = sample_of("glow", 48);
  const Texture shifted = bake([&](float x, float y) { return original(x - 1, y); });
  Source source = prepare(record(original, size, eight_bits));
  const CheckResult honest = check(source, shifted);
  source.depth = {.bits = {3, 3, 2, 8}, .widening = Widening::repeated};
  CHECK(check(source, shifted).unlikeness == honest.unlikeness);
  CHECK_FALSE(honest.likeness_passed);
}

TEST_CASE("plain colour that is off under straight alpha is noted, and does not fail") {
  const Source source = prepare(sprite({48, 48}, [](float x, float y) {
    return Rgba::all(std::max(0.0F, 1 - std::hypot(x - 24, y - 24) / 16));
  }));
  Texture texture = draw_texture(analyse(source).model);
  CHECK(check(source, texture).plain_colour_held);
  for (Rgba8& texel : texels_of(texture, 0)) texel[0] = texel[alpha_channel] == 0 ? 255 : texel[0];
  const CheckResult result = check(source, texture);
  CHECK((result.passed() && !result.plain_colour_held && result.plain_colour_error > 1));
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

}  // namespace sunbake::test::check_tests
