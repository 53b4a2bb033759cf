// What the fit finds out from the texels alone, and what the eye would catch.
#include <cmath>
#include <map>

#include "bake/helpers.hpp"
#include "numeric/colour.hpp"
#include "numeric/pictures.hpp"
#include "support/catch.hpp"

namespace sunbake::test::fit_tests {

namespace {

constexpr Size size{48, 48};

Analysis fit(const Original& original, const Recording& recording = {}, Size frame = size) {
  return analyse(prepare(record(original, frame, recording)));
}

Original disc(const Shape& shape, float radius, float width = 1e-4F) {
  return [=](float x, float y) {
    return bytes(206, 162, 82) *
           std::clamp(0.5F + (radius - ring_radius(shape, x, y)) / width, 0.0F, 1.0F);
  };
}

}  // namespace

TEST_CASE("the centre is found to a small fraction of a texel, wherever it is") {
  const auto [x, y] =
      GENERATE(table<float, float>({{24.37F, 23.21F}, {33.8F, 12.45F}, {3.3F, 44.1F}}));
  const Shape shape = fit(family(GENERATE("glow", "bands", "halo")).make(2, x, y, 21)).model.shape;
  CHECK(shape.centre_x == Approx(x).margin(0.05));
  CHECK(shape.centre_y == Approx(y).margin(0.05));
  CHECK((shape.sides == 0 && shape.stretch == 1));
}

TEST_CASE("a hard edge is found at its radius, averaged or point-sampled") {
  const bool point_sampled = GENERATE(false, true);
  const Analysis found = fit(disc({24.3F, 23.6F}, 15.27F), {.point_sampled = point_sampled});
  CHECK(found.point_sampled == point_sampled);
  REQUIRE(found.edges.size() == 1);
  CHECK(found.edges[0].radius == Approx(15.27).margin(point_sampled ? 0.04 : 0.01));
  CHECK(found.edges[0].width == 0);
  CHECK(found.model.detail.empty());
}

TEST_CASE("a soft edge stays soft, and a thin ring has no edge") {
  const Analysis soft = fit(disc({24.3F, 23.6F}, 15, 0.6F), eight_bits);
  REQUIRE(soft.edges.size() == 1);
  CHECK(soft.edges[0].width == Approx(0.6).margin(0.15));
  CHECK(fit(disc({24.3F, 23.6F}, 15, 2.5F)).edges.empty());
  CHECK(fit(sample_of("halo", 48)).edges.empty());
}

TEST_CASE("a flat disc keeps its exact colour, with no ringing beside its edge") {
  const Image picture = baked(record(disc({24.3F, 23.6F}, 15.27F), size, eight_bits));
  int wrong = 0;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      const float outside = std::hypot((x + 0.5F) / 8 - 24.3F, (y + 0.5F) / 8 - 23.6F) - 15.27F;
      if (std::abs(outside) > 0.1F &&
          picture(x, y) != (outside < 0 ? bytes(206, 162, 82) : grey(0)))
        ++wrong;
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("a disc comes out clean however a paint program blended its edge") {
  using Coverage = std::function<float(float, float)>;
  const auto depth = [](float x, float y) { return 15.27F - std::hypot(x - 24.3F, y - 23.6F); };
  const auto ramp = [&](float x, float y, float width) {
    return std::clamp(0.5F + depth(x, y) / width, 0.0F, 1.0F);
  };
  const std::map<std::string, Coverage> programs{
      {"by distance", [&](float x, float y) { return ramp(x, y, 1); }},
      {"eased", [&](float x, float y) { return baking::smoothstep(ramp(x, y, 1.5F)); }},
      {"in linear light", [&](float x, float y) { return std::sqrt(ramp(x, y, 1)); }},
      {"from four samples", [&](float x, float y) {
         float covered = 0;
         for (const float dy : {-0.25F, 0.25F}) {
           for (const float dx : {-0.25F, 0.25F}) covered += depth(x + dx, y + dy) > 0 ? 0.25F : 0;
         }
         return covered;
       }}};
  for (const auto& program : programs) {
    CAPTURE(program.first);
    const Image picture =
        baked(record([&](float x, float y) { return bytes(255, 200, 120) * program.second(x, y); },
                     size, {.bits = {8, 8, 8}, .point_sampled = true}));
    float burrs = 0;
    float tint = 0;
    for (int y = 0; y < picture.height(); ++y) {
      for (int x = 0; x < picture.width(); ++x) {
        const float inside = depth((x + 0.5F) / 8, (y + 0.5F) / 8);
        const Rgba texel = picture(x, y) * 255;
        if (std::abs(inside) > 0.75F)
          burrs = std::max(burrs, std::abs(texel[0] - (inside > 0 ? 255 : 0)));
        tint = std::max(tint, std::abs(texel[0] * 200 / 255 - texel[1]));
      }
    }
    CHECK(burrs < 1.5F);
    CHECK(tint < 5);
  }
}

TEST_CASE("a polygon's sides, turn and corners are found") {
  const int sides = GENERATE(3, 4, 5, 6, 8);
  const float rounding = GENERATE(0.1F, 0.4F);
  const Shape shape =
      fit(disc({24.3F, 23.6F, 0.2F, 1, sides, rounding}, sides == 3 ? 10 : 15)).model.shape;
  REQUIRE(shape.sides == sides);
  CHECK(std::remainder(shape.angle - 0.2, 2 * std::numbers::pi / sides) == Approx(0).margin(0.005));
  CHECK(shape.rounding == Approx(rounding).margin(0.08));
}

TEST_CASE("an ellipse's stretch and turn are found") {
  const float stretch = GENERATE(1.1F, 2.0F, 5.0F);
  const Shape shape = fit(disc({24.3F, 23.6F, -0.5F, stretch}, 20 / stretch, 3)).model.shape;
  CHECK(shape.stretch == Approx(stretch).epsilon(0.01));
  CHECK(std::remainder(shape.angle + 0.5, std::numbers::pi) == Approx(0).margin(0.01));
}

TEST_CASE("a faint cone has no terraces") {
  const auto cone = [](float radius) { return std::max(0.0F, 8 * (1 - radius / 30)); };
  const Image picture =
      baked(record([&](float x, float y) { return grey(cone(std::hypot(x - 32, y - 32))); },
                   {64, 64}, eight_bits));
  std::array<double, 60> errors{};
  std::array<int, 60> counts{};
  for (int y = 0; y < 512; ++y) {
    for (int x = 0; x < 512; ++x) {
      const float radius = std::hypot(x - 255.5F, y - 255.5F) / 8;
      if (radius >= 30) continue;
      errors[static_cast<int>(radius * 2)] += picture(x, y)[0] * 255 - cone(radius);
      ++counts[static_cast<int>(radius * 2)];
    }
  }
  for (int ring = 0; ring < 60; ++ring) CHECK(errors[ring] / counts[ring] == Approx(0).margin(0.3));
}

TEST_CASE("a glow falls without ripples, and needs no detail") {
  const Analysis found =
      fit(sample_of("glow", 48, GENERATE(1, 2, 3)), {.dithered = GENERATE(false, true)});
  CHECK(found.model.detail.empty());
  const Profile& profile = found.model.profile;
  Rgba lowest = profile.front().colour;
  for (const Stop& stop : profile) {
    REQUIRE(baking::largest(stop.colour - lowest) * 255 < 0.1F);
    lowest = min(lowest, stop.colour);
  }
}

TEST_CASE("dither is told from detail") {
  CHECK(fit(sample_of("glow", 48), {.dithered = true}).dithered);
  CHECK_FALSE(fit(sample_of("glow", 48)).dithered);
  CHECK_FALSE(fit(sample_of("star", 48)).dithered);
}

TEST_CASE("grey stays grey") {
  const Original star = sample_of("star", 48);
  const bool full_depth = GENERATE(true, false);
  const Image picture = baked(record([&](float x, float y) { return Rgba::all(star(x, y)[0]); },
                                     size, full_depth ? eight_bits : Recording{}));
  float cast = 0;
  for (const Rgba& texel : picture.values())
    cast = std::max({cast, std::abs(texel[0] - texel[1]), std::abs(texel[0] - texel[2])});
  // RGB565 tints the source by up to 4 steps, and leaves green more light, which must be kept.
  CHECK(cast * 255 <= (full_depth ? 0 : 2.01F));
}

TEST_CASE("there are no specks in black") {
  const Picture source =
      record(sample_of(GENERATE("atlas", "star", "aperture"), 48), size, eight_bits);
  const Image picture = baked(source);
  int specks = 0;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      if (picture(x, y) == grey(0)) continue;
      bool near_light = false;
      for (int dy = -3; dy <= 3 && !near_light; ++dy) {
        for (int dx = -3; dx <= 3; ++dx)
          near_light |= source.image.clamped(x / 8 + dx, y / 8 + dy) != grey(0);
      }
      specks += near_light ? 0 : 1;
    }
  }
  CHECK(specks == 0);
}

TEST_CASE("rays on black leave no veil between them") {
  const Original spokes = [](float x, float y) {
    const float radius = std::hypot(x - 24, y - 24);
    const float spoke = std::max(0.0F, std::cos(6 * std::atan2(y - 24, x - 24)) - 0.6F);
    return Rgba::all(spoke * std::max(0.0F, 1 - radius / 22) + std::exp(-radius));
  };
  const Image picture = baked(record(spokes, size));
  for (int y = 36 * 8; y < 44 * 8; ++y) REQUIRE(picture(24 * 8, y) == grey(0));
}

TEST_CASE("a ray thinner than a texel is drawn evenly along its length") {
  // A plain filter makes such a ray pulse as it crosses the rows.
  const Original original = [](float x, float y) {
    const float across = (y - 24) - 0.2F * (x - 24);
    return Rgba::all(0.6F * std::exp(-std::hypot(x - 24, y - 24) / 3) +
                     (x > 24 ? 0.4F * std::exp(-8 * across * across) : 0));
  };
  const auto pulse = [](const Image& picture) {
    std::vector<float> crests;
    for (int x = 36 * 8; x < 44 * 8; ++x) {
      float crest = 0;
      for (int y = 0; y < picture.height(); ++y) crest = std::max(crest, picture(x, y)[1]);
      crests.push_back(crest);
    }
    const auto [low, high] = std::minmax_element(crests.begin(), crests.end());
    return (*high - *low) / *high;
  };
  const Picture source = record(original, size);
  CHECK(pulse(baked(source)) < pulse(lanczos(source.image, 8)) / 2);
}

TEST_CASE("it falls back, and says so, only where rings do not fit") {
  for (const Family& kind : families()) {
    CAPTURE(kind.name);
    const Analysis found = fit(sample_of(kind.name, 48));
    CHECK(found.fell_back == (kind.name == "clouds"));
    CHECK(found.model.profile.empty() == (found.fell_back || kind.name == "atlas"));
  }
}

TEST_CASE("parallel stripes are not taken for a shape") {
  const Analysis found = fit([](float /*x*/, float y) {
    return grey(128 + 60 * std::sin(y * y / 20) + 40 * std::sin(y));
  });
  CHECK(found.fell_back);
}

TEST_CASE("rings alone are drawn when asked") {
  const Analysis found =
      analyse(prepare(record(sample_of("star", 48), size)), {.detail = Detail::round});
  CHECK(found.model.detail.empty());
  CHECK(found.not_round > 0.01F);
}

TEST_CASE("empty space gets no veil") {
  const Texture texture =
      draw_texture(analyse(prepare({Image({8, 8}, grey(0))}),
                           {GENERATE(Method::fit, Method::rings, Method::filter)})
                       .model);
  for (int level = 0; level < texture.info.levels; ++level)
    CHECK(baking::mean(level_of(texture, level)) == grey(0));
}

}  // namespace sunbake::test::fit_tests
