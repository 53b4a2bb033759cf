// Drawing, mips, dither and the light step.
#include <cmath>
#include <mutex>

#include "bake/helpers.hpp"
#include "draw/painter.hpp"
#include "light/offset.hpp"
#include "numeric/colour.hpp"
#include "numeric/pictures.hpp"
#include "support/catch.hpp"

namespace sunbake::test::draw_tests {

namespace {

Model flat(const Rgba& colour, Size size = {16, 16}) {
  return {.size = size, .profile = {{0, colour}}};
}

Model disc(const Shape& shape, float radius) {
  return {.size = {32, 32}, .shape = shape, .profile = {{radius, grey(255)}, {radius, grey(0)}}};
}

}  // namespace

TEST_CASE("dither keeps black, white, grey and the mean") {
  const float value = GENERATE(0.0F, 0.25F, 100.0F, 100.6F, 255.0F);
  const Image picture = level_of(draw_texture(flat(grey(value))));
  const auto texels = picture.values();
  CHECK(std::all_of(texels.begin(), texels.end(), [&](const Rgba& texel) {
    return texel[0] == texel[1] && texel[1] == texel[2] &&
           std::abs(texel[0] * 255 - value) < 0.999F;
  }));
  CHECK(baking::mean(picture)[0] * 255 == Approx(value).margin(0.01));
}

TEST_CASE("a hard edge is one output texel wide at any scale, and encloses the right area") {
  const int scale = GENERATE(1, 3, 8);
  const auto [shape, area] = GENERATE(table<Shape, double>({
      {{16.2F, 15.9F}, baking::pi},
      {{16.2F, 15.9F, 0.5F, 2}, 2 * baking::pi},
      {{16.2F, 15.9F, 0.3F, 1, 4, 0}, 4},
      {{16.2F, 15.9F, 0.3F, 1, 4, 0.5F}, 3 + baking::pi / 4},
  }));
  const Image picture = level_of(draw_texture(disc(shape, 7), scale));
  CHECK(baking::mean(picture)[0] * 32 * 32 == Approx(area * 49).epsilon(0.005));
  const auto row = picture.row(16 * scale);
  CHECK(std::count_if(row.begin(), row.end(),
                      [](const Rgba& texel) { return texel[0] > 0 && texel[0] < 1; }) <= 4);
}

TEST_CASE("the drawn rings follow the profile") {
  Model model{.size = {16, 16}, .shape = {5, 9, 0.4F, 1.5F, 6, 0.3F}};
  for (int i = 0; i <= 200; ++i)
    model.profile.push_back({i / 10.0F, grey(128 + 100 * std::cos(i / 10.0F))});
  const Image picture = level_of(draw_texture(model));
  float worst = 0;
  for (int y = 0; y < 128; ++y) {
    for (int x = 0; x < 128; ++x) {
      const float radius = ring_radius(model.shape, (x + 0.5F) / 8, (y + 0.5F) / 8);
      worst = std::max(worst, std::abs(picture(x, y)[0] - colour_at(model.profile, radius)[0]));
    }
  }
  CHECK(worst * 255 < 1.4F);
}

TEST_CASE("Catmull-Rom enlarges a ramp to the same ramp") {
  const int scale = GENERATE(2, 5, 8);
  const int upsampling = GENERATE(1, 2, 4);
  Model model{.size = {16, 2}, .detail = Image({16 * upsampling, 2 * upsampling})};
  for (int y = 0; y < model.detail.height(); ++y) {
    for (int x = 0; x < model.detail.width(); ++x)
      model.detail(x, y) = grey(10 * (x + 0.5F) / upsampling);
  }
  const Image picture = level_of(draw_texture(model, scale));
  for (int x = 2 * scale; x < 14 * scale; ++x)
    CHECK(picture(x, 1)[0] * 255 == Approx(10 * (x + 0.5) / scale).margin(1));
}

TEST_CASE("the filter at scale 1 keeps level 0 exact, hidden colours too") {
  const int side = GENERATE(9, 70);
  Random random(side);
  Picture picture{Image({side, side}), DeclaredAlpha::straight};
  for (Rgba& texel : picture.image.values()) {
    texel = bytes(random.below(256), random.below(256), random.below(256),
                  random.below(2) * random.below(256));
  }
  CHECK(level_of(mips_of(picture, {.colour_space = GENERATE(ColourSpace::stored,
                                                            ColourSpace::srgb)})) == picture.image);
}

TEST_CASE("colour under transparent texels leaves no dark fringe") {
  const Rgba hidden = GENERATE(bytes(0, 0, 0, 0), bytes(255, 0, 90, 0));
  const Picture picture =
      typed({2, 2}, {grey(255), hidden, hidden, hidden}, DeclaredAlpha::straight);
  CHECK(texel_of(mips_of(picture), 1) == Rgba8{255, 255, 255, 64});
}

TEST_CASE("ignored alpha leaves colour alone") {
  const Rgba texel = bytes(200, 100, 50, 0);
  const Picture picture = typed({2, 2}, {texel, texel, texel, texel}, DeclaredAlpha::straight);
  CHECK(texel_of(mips_of(picture, {.alpha = AlphaMode::opaque}), 1) == Rgba8{200, 100, 50, 255});
}

TEST_CASE("mips average stored values, or light") {
  const Picture checker = typed({2, 2}, {grey(0), grey(255), grey(255), grey(0)});
  CHECK(texel_of(mips_of(checker), 1)[0] == Approx(127.5).margin(0.5));
  CHECK(texel_of(mips_of(checker, {.colour_space = ColourSpace::srgb}), 1)[0] ==
        Approx(188).margin(1));
}

TEST_CASE("odd and oblong chains keep their mean") {
  Picture odd{Image({5, 3}, grey(0))};
  for (int y = 0; y < 3; ++y) odd.image(4, y) = grey(255);
  const Texture chain = mips_of(odd);
  REQUIRE(chain.info.levels == 3);
  CHECK(level_of(chain, 1).size() == Size{2, 1});
  for (int level = 0; level < 3; ++level)
    CHECK(baking::mean(level_of(chain, level))[0] * 255 == Approx(51));

  const Texture oblong = mips_of({Image({8, 2}, grey(9))});
  REQUIRE(oblong.info.levels == 4);
  CHECK(level_of(oblong, 1).size() == Size{4, 1});
  CHECK(level_of(oblong, 2).size() == Size{2, 1});
  CHECK(texel_of(oblong, 3)[0] == 9);
}

TEST_CASE("a black border stays black on every level down to the source's size") {
  const int side = GENERATE(7, 16);
  const int scale = GENERATE(3, 6, 8, 9, 20);
  Picture picture{Image({side, side}, grey(0))};
  for (int y = 1; y < side - 1; ++y) {
    for (int x = 1; x < side - 1; ++x) picture.image(x, y) = grey(90);
  }
  const Source source = prepare(picture);
  const Texture texture = draw_texture(
      analyse(source,
              {GENERATE(Method::fit, Method::rings, Method::filter), Detail::automatic, scale})
          .model,
      scale);
  for (int level = 0; level_size(texture.info.size, level).width >= side; ++level) {
    CHECK(baking::border_peak(level_of(texture, level)) == grey(0));
  }
  CHECK(check(source, texture).light_passed);
}

TEST_CASE("strips cover every row once, in whole blocks of four") {
  const Model model =
      flat(grey(7), GENERATE(Size{67, 131}, Size{3, 700}, Size{700, 3}, Size{1, 1}));
  const DrawOptions options{.scale = GENERATE(1, 3, 8), .unrounded = true};
  const TextureInfo info = texture_info(model, options);
  std::vector<std::vector<int>> seen(info.levels);
  for (int level = 0; level < info.levels; ++level)
    seen[level].resize(level_size(info.size, level).height);
  std::mutex mutex;
  bool well_formed = true;
  draw(model, options, [&](const Strip& strip) {
    const std::scoped_lock lock(mutex);
    well_formed &= strip.first_row % 4 == 0 && strip.rounded.size() == strip.size.area() &&
                   strip.unrounded.size() == strip.size.area();
    for (int y = 0; y < strip.size.height; ++y) ++seen[strip.level].at(strip.first_row + y);
  });
  CHECK(well_formed);
  for (const auto& rows : seen) CHECK(std::count(rows.begin(), rows.end(), 1) == std::ssize(rows));
}

TEST_CASE("light is restored by an offset that leaves black and the peak's height alone") {
  Model model{.size = {32, 32},
              .shape = {16, 16},
              .profile = {{0, grey(200)}, {4, grey(20)}, {12, grey(0)}}};
  const Image before = baking::downsample(model, 8);
  Image dimmer = before;
  for (Rgba& texel : dimmer.values()) texel = texel * 0.95F;
  REQUIRE(
      baking::restore_light_gently(model, dimmer, {baking::mean(dimmer), 8, 3e-4F}, Rgba::all(1)));

  const Image after = baking::downsample(model, 8);
  CHECK(baking::mean(after)[0] == Approx(baking::mean(dimmer)[0]).epsilon(1e-4));
  CHECK(after(1, 1) == grey(0));
  CHECK((before(16, 16)[0] - after(16, 16)[0]) * 255 < 1.5F);  // a gain would take 8

  REQUIRE(
      baking::restore_light_gently(model, before, {baking::mean(before), 8, 3e-4F}, Rgba::all(1)));
  CHECK(model.offset.amount == Rgba{});
}

TEST_CASE("values above 1 survive into unrounded strips") {
  Image picture = render(sample_of("glow", 24), {24, 24});
  for (Rgba& texel : picture.values()) texel = texel * 10;
  const Source source =
      prepare({picture, DeclaredAlpha::none, SampleType::floating}, {.keep_hdr = true});
  const Source drawn = as_source(analyse(source).model);
  CHECK(drawn.peak == Approx(source.peak).epsilon(0.01));
  CHECK(baking::mean(drawn.light)[1] == Approx(baking::mean(source.light)[1]).epsilon(0.001));
}

TEST_CASE("a model that breaks the rules is refused") {
  Model model = disc({16, 16}, 7);
  switch (GENERATE(range(0, 5))) {
    case 0:
      model.shape.stretch = 0.5F;
      break;
    case 1:
      model.shape.sides = 2;
      break;
    case 2:
      model.shape.centre_x = std::nanf("");
      break;
    case 3:
      model.profile.push_back({1, {}});
      break;
    default:
      model.detail = Image({5, 5});
  }
  CHECK_THROWS_AS(draw_texture(model), Error);
}

}  // namespace sunbake::test::draw_tests
