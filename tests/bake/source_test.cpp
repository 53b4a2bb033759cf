// Picture -> Source: alpha, depth, range and border.
#include <cmath>
#include <limits>

#include "bake/helpers.hpp"
#include "source/rounding.hpp"
#include "support/catch.hpp"

namespace sunbake::test::source_tests {

TEST_CASE("the real depth and its widening are read off the texels") {
  const auto bits = GENERATE(std::array{5, 6, 5}, std::array{5, 5, 5}, std::array{4, 4, 4});
  const Widening widening = GENERATE(Widening::repeated, Widening::scaled, Widening::shifted);
  const Depth depth = prepare(record(sample_of("glow", 32), {32, 32}, {bits, widening})).depth;
  CHECK(depth.bits == std::array{bits[0], bits[1], bits[2], 8});
  // At four bits, scaling and repeating are the same thing.
  CHECK(depth.widening ==
        (bits[0] == 4 && widening == Widening::scaled ? Widening::repeated : widening));
  CHECK(depth.truncated == (widening == Widening::shifted));
  CHECK_FALSE(depth.grey);
}

TEST_CASE("full depths are not mistaken for fewer bits") {
  const Original glow = sample_of("glow", 32);
  CHECK(prepare(record(glow, {32, 32}, eight_bits)).depth.widening == Widening::none);
  CHECK(
      prepare({render(glow, {32, 32}), DeclaredAlpha::none, SampleType::floating}).depth.bits[0] ==
      32);
  CHECK(prepare(typed({2, 1}, {grey(0), grey(255)})).depth.bits[0] == 8);
}

TEST_CASE("a palette's uneven terraces are noticed") {
  Image picture = render(sample_of("cone", 96), {96, 96});
  for (Rgba& texel : picture.values()) {
    texel = grey(std::round(255 * std::pow(std::round(texel[0] * 24) / 24, 1.3F)));
  }
  CHECK(prepare({picture}).depth.widening == Widening::palette);
}

TEST_CASE("each texel's range holds the value that it was rounded from") {
  const std::string name = GENERATE("glow", "cone");
  const Image exact = render(sample_of(name, 24), {24, 24});
  const Source source = prepare(round_picture(exact));
  CHECK(source.depth.grey == (name == "cone"));
  const baking::Rounding rounding(source);
  float widest = 0;
  for (int y = 0; y < 24; ++y) {
    for (int x = 0; x < 24; ++x) {
      const baking::Range range = rounding(x, y);
      REQUIRE(std::abs(range.middle[0] - exact(x, y)[0]) <= range.half_step[0] + 1e-6F);
      widest = std::max(widest, range.half_step[0]);
    }
  }
  // Grey is known to green's six bits in red too.
  CHECK(widest == Approx(source.depth.grey ? 0.5 / 63 : 0.5 / 31));
}

TEST_CASE("alpha is read by the file's word, unless it is empty or overruled") {
  const auto picture = [](float alpha, DeclaredAlpha declared) {
    return typed({2, 1}, {bytes(200, 100, 50, alpha), bytes(200, 100, 50, 0)}, declared);
  };
  const Source straight = prepare(picture(51, DeclaredAlpha::straight));
  CHECK(straight.alpha == AlphaMode::straight);
  CHECK(straight.light(0, 0)[0] * 255 == Approx(40));
  CHECK(prepare(picture(51, DeclaredAlpha::premultiplied)).light(0, 0)[0] * 255 == Approx(200));
  CHECK(prepare(picture(51, DeclaredAlpha::undefined)).dropped_alpha);
  CHECK(prepare(picture(0, DeclaredAlpha::straight)).dropped_alpha);
  CHECK(prepare(picture(51, DeclaredAlpha::undefined), {.alpha = AlphaMode::straight}).alpha ==
        AlphaMode::straight);
}

TEST_CASE("floats outside the range are clipped and noted, and NaN is refused") {
  Picture picture = typed({2, 1}, {{4, -1, 0.5F, 1}, grey(0)});
  picture.samples = SampleType::floating;
  const Source clipped = prepare(picture);
  CHECK(clipped.light(0, 0) == Rgba{1, 0, 0.5F, 1});
  CHECK((clipped.clipped_high && clipped.clipped_low));
  CHECK(prepare(picture, {.keep_hdr = true}).peak == 4);

  picture.image(1, 0)[2] =
      GENERATE(std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity());
  CHECK_THROWS_WITH(prepare(picture), "texel (1, 0) is NaN or infinite");
}

TEST_CASE("sizes past the limits are refused") {
  CHECK_THROWS_AS(prepare({}), Error);
  CHECK_THROWS_AS(prepare({Image({max_source_side + 1, 1})}), Error);
  CHECK(output_size({2048, 1}, 8) == Size{16384, 8});
  CHECK_THROWS_AS(output_size({2049, 1}, 8), Error);
  CHECK_THROWS_AS(output_size({1, 1}, 0), Error);
}

TEST_CASE("a source that a caller built wrongly is refused") {
  Source source{.light = Image({4, 4}, grey(9))};
  CHECK_NOTHROW(analyse(source));
  switch (GENERATE(range(0, 6))) {
    case 0:
      source.alpha = AlphaMode::straight;
      break;
    case 1:
      source.light(1, 1)[0] = std::nanf("");
      break;
    case 2:
      source.light(1, 1)[0] = -1;
      break;
    case 3:
      source.depth.bits[1] = 0;
      break;
    case 4:
      source.cells = {{2, 2, {4, 4}}};
      break;
    default:
      source.light = {};
  }
  CHECK_THROWS_AS(analyse(source), Error);
  CHECK_THROWS_AS(Checker(source, {8, 8}, 1), Error);
}

TEST_CASE("fading a lit border reaches black without a new step") {
  const Original glow = family("glow").make(1, 8, 8, GENERATE(6.0F, 12.0F));
  const Picture picture =
      record([&](float x, float y) { return glow(x, y) + grey(2); }, {16, 16}, eight_bits);
  const Source lit = prepare(picture);
  const Source faded = prepare(picture, {.fade_border = true});
  CHECK(lit.border_light >= 2 / 255.0F);
  CHECK(faded.border_light == 0);
  CHECK(faded.faded_light > 0);
  CHECK(faded.light(8, 8)[0] == Approx(lit.light(8, 8)[0]).margin(2.01 / 255));
  const auto steepest = [](const Image& image) {
    float step = 0;
    for (int x = 1; x < 16; ++x)
      step = std::max(step, std::abs(image(x, 8)[1] - image(x - 1, 8)[1]));
    return step;
  };
  CHECK(steepest(faded.light) <= steepest(lit.light) * 1.01F);
  CHECK(faded.light(1, 8)[1] <= lit.light(1, 8)[1] / 2);
}

}  // namespace sunbake::test::source_tests
