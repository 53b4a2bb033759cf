// A sprite must look right whether the game blends it by its alpha, or adds it and ignores that.
#include <cmath>

#include "bake/helpers.hpp"
#include "numeric/colour.hpp"
#include "numeric/pictures.hpp"
#include "support/catch.hpp"

namespace sunbake::test::alpha_tests {

namespace {

/// 64 x 64, from a function of the distance from a point near its middle.
template <typename Function>
Picture round_sprite(Function texel_at) {
  return sprite({64, 64},
                [&](float x, float y) { return texel_at(std::hypot(x - 32.2F, y - 31.7F)); });
}

void check_light(const Rgba& found, const Rgba& wanted) {
  for (int c = 0; c < 4; ++c) CHECK(found[c] == Approx(wanted[c]).epsilon(0.01));
}

Image bake_of(const Picture& source, int scale = default_scale) {
  const Source sprite = prepare(source, {.wrap_x = Wrap::clamp, .wrap_y = Wrap::clamp});
  return level_of(draw_texture(analyse(sprite, {.scale = scale}).model, scale));
}

/// Colours that owe nothing to each other, as in a normal map.
Rgba waves(float x, float y, float alpha) {
  const auto wave = [&](float across, float down) {
    return 0.5F + 0.25F * std::sin(across * x + down * y) + 0.15F * std::sin(down * x - across * y);
  };
  return {wave(0.7F, 0.3F), wave(-0.2F, 0.8F), wave(0.45F, -0.5F), alpha};
}

}  // namespace

TEST_CASE("a brown cut-out gains no hue that it lacks") {
  const int side = GENERATE(5, 7, 12, 20);
  const Picture source = sprite({side, side}, [&](float x, float y) {
    const float r = std::hypot(x - side / 2.0F, y - side / 2.0F) / (side / 2.0F);
    return r < 0.3F    ? bytes(255, 240, 90)
           : r < 0.6F  ? bytes(210, 170, 60)
           : r < 0.85F ? bytes(150, 85, 30)
           : r < 1     ? bytes(120, 90, 60)
                       : Rgba{};
  });
  const Image picture = bake_of(source);
  float worst = 0;
  for (const Rgba& texel : picture.values())
    worst = std::max({worst, texel[1] - texel[0], texel[2] - texel[1]});
  CAPTURE(side);
  CHECK(worst * 255 < 4);
}

TEST_CASE("colour stays near the range of the texels around it, whatever the alpha is") {
  const float hardness = GENERATE(0.5F, 3.0F, 100.0F);
  const int scale = GENERATE(3, 8);
  const Picture source = sprite({32, 32}, [&](float x, float y) {
    return waves(x, y, 0.5F + hardness * std::sin(0.5F * x + 1) * std::cos(0.4F * y - 0.2F * x));
  });
  const Image low = baking::min3x3(source.image);
  const Image high = baking::max3x3(source.image);
  const Image picture = bake_of(source, scale);
  float worst = 0;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      const Rgba past = max(low(x / scale, y / scale) - picture(x, y),
                            picture(x, y) - high(x / scale, y / scale));
      worst = std::max(worst, baking::brightest_colour(past));
    }
  }
  CAPTURE(hardness, scale);
  CHECK(worst * 255 <= 16);
}

TEST_CASE("alpha stays solid where a texel and its neighbours are") {
  const float softness = GENERATE(0.1F, 1.0F, 4.0F);
  const Picture source = sprite({32, 32}, [&](float x, float y) {
    return waves(x, y, (12 - std::hypot(x - 16.2F, y - 15.7F)) / softness);
  });
  const Image low = baking::min3x3(source.image);
  const Image picture = bake_of(source);
  int solid = 0;
  int spoilt = 0;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      if (low(x / default_scale, y / default_scale)[alpha_channel] < 1) continue;
      ++solid;
      spoilt += picture(x, y)[alpha_channel] < 1 ? 1 : 0;
    }
  }
  CHECK((solid > 0 && spoilt == 0));
}

TEST_CASE("a cut-out on black keeps its light if it is added, and gets no collar") {
  const Picture source =
      round_sprite([](float r) { return r < 20 ? bytes(250, 120, 30) : Rgba{}; });
  const Image picture = bake_of(source);
  CHECK(baking::mean(picture)[0] == Approx(baking::mean(source.image)[0]).epsilon(0.03));
  check_light(baking::mean(multiplied(picture)), baking::mean(multiplied(source.image)));
}

TEST_CASE("plain colour, colour times alpha, and alpha each keep their light") {
  const int kind = GENERATE(0, 1, 2);
  const float radius = GENERATE(18.0F, 26.0F);
  const Picture source = round_sprite([&](float r) {
    const float fall = baking::square(std::max(0.0F, 1 - r / radius));
    const float colour = std::array{fall, fall * 255 >= 0.5F ? 1.0F : 0.0F, 1.0F}[kind];
    return Rgba{colour, 0.8F * colour, 0.4F * colour, fall};
  });
  const int scale = GENERATE(2, 3, 8);
  CAPTURE(kind, radius, scale);
  const Image picture =
      level_of(draw_texture(analyse(prepare(source), {.scale = scale}).model, scale));
  check_light(baking::mean(picture), baking::mean(source.image));
  check_light(baking::mean(multiplied(picture)), baking::mean(multiplied(source.image)));
}

TEST_CASE("colour under zero alpha stays the source's, but for the margin that a filter reads") {
  const Rgba hidden = GENERATE(bytes(30, 30, 30, 0), bytes(0, 40, 90, 0));
  const Rgba shown = bytes(255, 200, 120);
  const Picture source = sprite({32, 32}, [&](float x, float y) {
    return std::abs(x - 16) + std::abs(y - 15) / 2 < 5 ? shown : hidden;
  });
  const int scale = GENERATE(3, 8);
  const Texture texture = draw_texture(analyse(prepare(source), {.scale = scale}).model, scale);
  for (int level = 0; level < 4; ++level) {
    CAPTURE(scale, level);
    const Image picture = level_of(texture, level);
    const Image nearby = baking::max3x3(picture);
    const Image wider = baking::max3x3(nearby);
    float fringe = 0;
    int far = 0;
    int changed = 0;
    for (int y = 0; y < picture.height(); ++y) {
      for (int x = 0; x < picture.width(); ++x) {
        // Halfway to a neighbour, half of this colour meets half of that alpha.
        fringe = std::max(fringe, (shown[0] - picture(x, y)[0]) * nearby(x, y)[alpha_channel] / 4);
        const float from_sprite = std::abs((x + 0.5F) * 32 / picture.width() - 16) - 7;
        if (wider(x, y)[alpha_channel] > 0 || from_sprite < 0) continue;
        ++far;
        changed += picture(x, y) != hidden ? 1 : 0;
      }
    }
    CHECK(fringe * 255 < 3);
    CHECK((far > 0 && changed == 0));
  }
}

TEST_CASE("a soft sprite comes out smooth at every scale") {
  // As saved from a premultiplied buffer: the colour grows coarse as the alpha fades.
  const Rgba colour = GENERATE(bytes(0, 110, 255), bytes(200, 0, 0), bytes(120, 10, 190));
  const float peak = GENERATE(12.0F, 90.0F);
  const auto alpha_at = [&](float x, float y) {
    return peak / 255 *
           baking::square(std::max(0.0F, 1 - std::hypot(x - 12, (y - 10) * 1.3F) / 10));
  };
  const Picture source = sprite({24, 20}, [&](float x, float y) {
    const float alpha = std::round(255 * alpha_at(x, y));
    Rgba texel;
    for (int c = 0; c < 4 && alpha > 0; ++c) texel[c] = std::round(colour[c] * alpha) / alpha;
    return baking::with_alpha(texel, alpha / 255);
  });
  const int scale = GENERATE(2, 3, 4, 6, 8);
  CAPTURE(peak, scale);
  const Image picture =
      multiplied(level_of(draw_texture(analyse(prepare(source), {.scale = scale}).model, scale)));
  float worst = 0;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      const Rgba wanted = colour * alpha_at((x + 0.5F) / scale, (y + 0.5F) / scale);
      worst = std::max(worst, baking::largest(baking::abs(picture(x, y) - wanted)));
    }
  }
  CHECK(worst * 255 < 2 + peak / 10);
}

TEST_CASE("fire that shines where its alpha is 0 keeps its colour on every level") {
  const auto puff = [](float x, float y, float middle) {
    return std::max(0.0F, 1 - std::hypot(x - middle, y - middle) / 11);
  };
  const Source source = prepare(sprite({32, 32}, [&](float x, float y) {
    return baking::with_alpha(bytes(255, 160, 60) * puff(x, y, 20), puff(x, y, 12) * 0.6F);
  }));
  const Texture texture = draw_texture(analyse(source).model);
  const Rgba colour = baking::mean(source.light);
  CHECK(source.alpha == AlphaMode::separate);
  for (int level = 0; level < texture.info.levels; ++level)
    CHECK(baking::mean(level_of(texture, level))[0] ==
          Approx(colour[0]).epsilon(0.01).margin(0.5 / 255));
}

TEST_CASE("a sprite whose faint alpha was rounded to 0 is still straight") {
  const Source source = prepare(sprite({32, 32}, [](float x, float y) {
    const float height = std::max(0.0F, 1 - std::hypot(x - 16, y - 16) / 15);
    return baking::with_alpha(Rgba::all(height > 0 ? 1 : 0), std::round(15 * height * height) / 15);
  }));
  CHECK(source.alpha == AlphaMode::straight);
}

TEST_CASE("a blank frame stays blank") {
  const Rgba blank = GENERATE(bytes(0, 0, 0, 0), bytes(255, 255, 255, 0));
  const Source source = prepare({Image({8, 8}, blank), DeclaredAlpha::straight});
  CHECK_FALSE(source.dropped_alpha);
  const Texture texture =
      draw_texture(analyse(source, {GENERATE(Method::fit, Method::rings, Method::filter)}).model);
  for (int level = 0; level < texture.info.levels; ++level) {
    CHECK(level_of(texture, level) == Image(level_size({64, 64}, level), blank));
  }
}

TEST_CASE("separate alpha is a picture of its own, on every level") {
  const Picture source = sprite({32, 32}, [](float x, float y) {
    return Rgba{std::max(0.0F, 1 - std::hypot(x - 16, y - 16) / 15), 0, 0.5F, x < 10 ? 1.0F : 0.0F};
  });
  const Source prepared = prepare(source, {.alpha = AlphaMode::separate});
  const Texture texture = draw_texture(analyse(prepared).model);
  for (int level = 0; level < 6; ++level)
    check_light(baking::mean(level_of(texture, level)), baking::mean(source.image));
  CHECK(check(prepared, texture).passed());

  const Texture blended = draw_texture(analyse(prepare(source)).model);
  CHECK(check(prepare(source), blended).passed());
  CHECK_FALSE(check(prepared, blended).light_passed);
}

}  // namespace sunbake::test::alpha_tests
