// Pictures that a redraw could easily spoil. Values are in 8-bit steps.
#include <cmath>

#include "bake/helpers.hpp"
#include "draw/painter.hpp"
#include "numeric/colour.hpp"
#include "numeric/pictures.hpp"
#include "support/catch.hpp"

namespace sunbake::test::harm_tests {
using baking::shrink;

namespace {

constexpr Size size{64, 64};
constexpr Recording points{.bits = {8, 8, 8}, .point_sampled = true};

float gauss(float distance, float width) {
  return std::exp(-baking::square(distance / width));
}

float from_middle(float x, float y) {
  return std::hypot(x - 32, y - 32);
}

/// The largest of `measure(x, y)` over a picture, with x and y in source texels.
template <typename Measure>
float worst_over(const Image& picture, Measure measure) {
  const float step = static_cast<float>(size.width) / picture.width();
  float worst = 0;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      worst =
          std::max(worst, measure((x + 0.5F) * step, (y + 0.5F) * step, picture(x, y)[1] * 255));
    }
  }
  return worst;
}

float worst_error(const Image& picture, const Original& original) {
  return worst_over(picture, [&](float x, float y, float value) {
    return std::abs(value - 255 * original(x, y)[1]);
  });
}

/// Green, summed over the source texels that `counts`.
template <typename Counts>
double light_where(const Image& picture, Counts counts) {
  double total = 0;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) total += counts(x, y) ? picture(x, y)[1] : 0;
  }
  return total;
}

}  // namespace

TEST_CASE("a hard disc with no antialiasing is drawn round") {
  const float radius = GENERATE(10.0F, 16.0F, 20.0F, 24.0F);
  const float centre = GENERATE(32.0F, 32.5F);
  CAPTURE(radius, centre);
  const auto depth = [&](float x, float y) { return radius - std::hypot(x - centre, y - centre); };
  const Picture source =
      record([&](float x, float y) { return grey(depth(x, y) >= 0 ? 255 : 0); }, size, points);
  CHECK_FALSE(analyse(prepare(source)).fell_back);
  CHECK(worst_over(baked(source), [&](float x, float y, float value) {
          return std::abs(depth(x, y)) < 0.25F ? 0 : std::abs(value - (depth(x, y) > 0 ? 255 : 0));
        }) < 1);
}

TEST_CASE("no small hard disc is taken for a polygon") {
  int without_rings = 0;
  for (const float centre : {16.0F, 16.5F}) {
    for (int halves = 6; halves < 27; ++halves) {
      CAPTURE(centre, halves);
      const auto disc = [&](float x, float y) {
        return grey(2 * std::hypot(x - centre, y - centre) <= halves ? 255 : 0);
      };
      const Model model = analyse(prepare(record(disc, {32, 32}, points))).model;
      CHECK(model.shape.sides == 0);
      without_rings += model.profile.empty() ? 1 : 0;
    }
  }
  CHECK(without_rings <= 1);  // one whose circle passes right through the middles of texels
}

TEST_CASE("a hard sun far above white is round at normal exposure") {
  const float radius = GENERATE(4.0F, 6.0F);
  const Image fine = baking::tabulate({512, 512}, [&](int x, int y) {
    const float r = from_middle((x + 0.5F) / 8, (y + 0.5F) / 8);
    return Rgba::all(r < radius ? 50 : 0.6F * gauss(r, 12));
  });
  const Source source =
      prepare({shrink(fine, 8), DeclaredAlpha::none, SampleType::floating}, {.keep_hdr = true});
  const Image picture = unrounded(analyse(source).model, default_scale);
  const float outermost_white = worst_over(
      picture, [](float x, float y, float value) { return value >= 255 ? from_middle(x, y) : 0; });
  const float innermost_grey = 64 - worst_over(picture, [](float x, float y, float value) {
                                 return value < 255 ? 64 - from_middle(x, y) : 0;
                               });
  CAPTURE(radius);
  CHECK(outermost_white - innermost_grey < 0.6F);
}

TEST_CASE("a hard disc that slowly turns into a blot never jumps", "[slow]") {
  const auto frame = [](float blot) {
    return [=](float x, float y) {
      const float angle = std::atan2(y - 19.6F, x - 20.3F);
      const float rim = 11 + blot * (std::sin(2 * angle + 1) + 0.6F * std::sin(5 * angle));
      return grey(230 *
                  std::clamp(0.5F + 8 * (rim - std::hypot(x - 20.3F, y - 19.6F)), 0.0F, 1.0F));
    };
  };
  std::array<Image, 2> last;
  for (int i = 0; i < 40; ++i) {
    const std::array now{render(frame(0.05F * i), {40, 40}, default_scale),
                         baked(record(frame(0.05F * i), {40, 40}, eight_bits))};
    CAPTURE(i);
    if (i > 0) CHECK(psnr(now[0], last[0]) - psnr(now[1], last[1]) < 20 * std::log10(3));
    last = now;
  }
}

TEST_CASE("smoke gets no line that its source lacks") {
  const unsigned seed = GENERATE(1, 2, 3, 4);
  CAPTURE(seed);
  const Original clouds = sample_of("clouds", 64, seed);
  const Original smoke = [&](float x, float y) {
    return clouds(x, y) * gauss(from_middle(x, y), 14);
  };
  const Picture source = record(smoke, size, eight_bits);
  CHECK(worst_error(baked(source), smoke) <= worst_error(lanczos(source.image, 8), smoke) + 1);
}

TEST_CASE("a second glow gets no scratch") {
  const float row = GENERATE(32.0F, 32.5F);
  const float second = GENERATE(200.0F, 120.0F);
  const Original glows = [&](float x, float y) {
    return grey(230 * gauss(std::hypot(x - 20, y - row), 6) +
                second * gauss(std::hypot(x - 46, y - row), 4));
  };
  CHECK(worst_error(baked(record(glows, size, eight_bits)), glows) < 6);
}

TEST_CASE("a thin cross between the texels has one ridge along each ray") {
  const float width = GENERATE(0.5F, 0.9F);
  const Image picture = baked(record(
      [&](float x, float y) {
        const float r = from_middle(x, y);
        return grey(120 * gauss(r, 5) + 200 * std::max(gauss(x - 32, width), gauss(y - 32, width)) *
                                            std::max(0.0F, 1 - r / 30));
      },
      size, eight_bits));
  for (int x = 38 * 8; x < 62 * 8; ++x) {
    float crest = 0;
    for (int y = 28 * 8; y < 36 * 8; ++y) crest = std::max(crest, picture(x, y)[1]);
    REQUIRE((crest - picture(x, 32 * 8)[1]) * 255 < 2.5F);
  }
}

TEST_CASE("a hard square sun has no dark moat in its glow") {
  const float half = GENERATE(5.0F, 8.0F, 6.4F);
  const auto glow = [](float x, float y) { return 150 * gauss(from_middle(x, y), 15); };
  const Image picture = baked(record(
      [&](float x, float y) {
        return grey(std::max(std::abs(x - 32), std::abs(y - 32)) < half ? 255 : glow(x, y));
      },
      size, eight_bits));
  CAPTURE(half);
  CHECK(worst_over(picture, [&](float x, float y, float value) { return glow(x, y) - value; }) < 8);
}

TEST_CASE("a faint glow keeps its light under sparkles or a thin cross") {
  const bool cross = GENERATE(false, true);
  Picture source = record([](float x, float y) { return grey(4 * gauss(from_middle(x, y), 18)); },
                          size, eight_bits);
  Random random(5);
  for (int y = 2; y < 62; ++y) {
    for (int x = 2; x < 62; ++x) {
      if (cross ? x == 32 || y == 32 : random.below(100) == 0) source.image(x, y) = grey(255);
    }
  }
  const Image nearby = baking::max3x3(source.image);
  const auto away_from_white = [&](int x, int y) { return nearby(x, y)[1] < 1; };
  const int scale = GENERATE(2, 3, 8);
  CAPTURE(cross, scale);
  const Source prepared = prepare(source);
  const CheckResult result = bake_and_check(prepared, {.scale = scale});
  CAPTURE(result.unlikeness, result.worst_patch, result.light_passed, result.mips_passed);
  CHECK(result.passed());
  CHECK(light_where(result.drawn_back, away_from_white) ==
        Approx(light_where(source.image, away_from_white)).epsilon(0.1));
}

TEST_CASE("a hot sun keeps its halo, with no black ring") {
  const auto halo = [](float r) { return std::max(0.0F, 1 - r / 30) * gauss(r, 16); };
  const int samples = GENERATE(1, 8);
  const float centre = GENERATE(32.0F, 32.3F);
  const int scale = GENERATE(3, 8);
  CAPTURE(samples, centre, scale);
  Image fine({64 * samples, 64 * samples});
  for (int y = 0; y < fine.height(); ++y) {
    for (int x = 0; x < fine.width(); ++x) {
      const float r = std::hypot((x + 0.5F) / samples - centre, (y + 0.5F) / samples - centre);
      fine(x, y) = Rgba::all(r < 3 ? 300 : halo(r));
    }
  }
  const Source source = prepare({shrink(fine, samples), DeclaredAlpha::none, SampleType::floating},
                                {.keep_hdr = true});
  const Image picture = unrounded(analyse(source, {.scale = scale}).model, scale);
  const auto in_halo = [](int x, int y) { return from_middle(x + 0.5F, y + 0.5F) > 5; };
  CHECK(light_where(shrink(picture, scale), in_halo) ==
        Approx(light_where(source.light, in_halo)).epsilon(0.03));
  CHECK(baking::mean(picture)[1] == Approx(baking::mean(source.light)[1]).epsilon(0.002));
  CHECK(worst_over(picture, [&](float x, float y, float value) {
          const float r = std::hypot(x - centre, y - centre);
          return r < 10 ? 1 - value / 255 / halo(std::max(r, 4.0F)) : 0;
        }) < 0.25F);
}

TEST_CASE("a glow that ends in the outermost texels is still round") {
  const Original cone = [](float x, float y) {
    return grey(255 * std::max(0.0F, 1 - from_middle(x, y) / 31.5F));
  };
  const Source source = prepare(record(cone, size, points));
  REQUIRE(source.border_light == 0);
  const Texture texture = draw_texture(analyse(source).model);
  CHECK(worst_over(level_of(texture), [&](float x, float y, float value) {
          return from_middle(x, y) > 28 ? std::abs(value - 255 * cone(x, y)[1]) : 0;
        }) < 2);
  for (int level = 0; level <= 3; ++level)
    CHECK(baking::border_peak(level_of(texture, level)) == grey(0));
  CHECK(check(source, texture).passed());
}

TEST_CASE("an even border keeps its exact colour") {
  const Original spot = sample_of(GENERATE("glow", "star", "ragged"), 64);
  const Picture decal = record(
      [&](float x, float y) { return bytes(128, 128, 131) - spot(x, y) * 0.4F; }, size, eight_bits);
  const int scale = GENERATE(3, 8);
  const Texture texture = draw_texture(analyse(prepare(decal), {.scale = scale}).model, scale);
  for (int level = 0; level_size(texture.info.size, level).width >= 64; ++level) {
    CHECK(baking::even_border(level_of(texture, level)) == bytes(128, 128, 131));
  }
}

}  // namespace sunbake::test::harm_tests
