// The network that fills in what rings leave. Values are in 8-bit steps.
#include <cmath>
#include <map>

#include "bake/helpers.hpp"
#include "detail/learned/network.hpp"
#include "numeric/pictures.hpp"
#include "support/catch.hpp"

namespace sunbake::test::learned_tests {

namespace {

constexpr Size size{40, 40};

Original a_flame() {
  return flame(1, 20.3F, 19.6F, 17);
}

float distance(const Image& a, const Image& b) {
  return static_cast<float>(255 * std::pow(10, -psnr(a, b) / 20));
}

Image baked_with(const Picture& picture, Enlarge enlarge) {
  return level_of(draw_texture(analyse(prepare(picture), {.enlarge = enlarge}).model));
}

}  // namespace

TEST_CASE("a flare that slowly turns ragged changes no faster in the bake than in its source",
          "[slow]") {
  const float softness = GENERATE(0.3F, 2.0F);
  const Recording recording = GENERATE(Recording{}, eight_bits);
  const auto frame = [&](float raggedness) {
    return [=](float x, float y) {
      const float angle = std::atan2(y - 19.6F, x - 20.3F);
      const float wobble =
          std::sin(3 * angle) + 0.7F * std::sin(7 * angle + 1) + 0.5F * std::sin(16 * angle + 2);
      const float depth = 11 + raggedness * wobble - std::hypot(x - 20.3F, y - 19.6F);
      return bytes(240, 170, 90) * (0.5F + 0.5F * std::tanh(depth / softness));
    };
  };
  constexpr int frames = 40;
  constexpr float step = 0.08F;  // texels
  Image last_truth = render(frame(0), size, default_scale);
  Image last_bake = baked(record(frame(0), size, recording));
  for (int i = 1; i <= frames; ++i) {
    CAPTURE(softness, recording.bits, i);
    Image truth = render(frame(i * step), size, default_scale);
    Image bake = baked(record(frame(i * step), size, recording));
    CHECK(distance(bake, last_bake) < 1.25F * distance(truth, last_truth) + 0.5F);
    last_truth = std::move(truth);
    last_bake = std::move(bake);
  }
}

TEST_CASE("black stays black, grey stays grey, and flat stays flat") {
  const Original fire = a_flame();
  const Original grey_fire = [&](float x, float y) {
    return x > 46 && x < 62 && y > 8 && y < 32 ? grey(100) : Rgba::all(fire(x, y)[1]);
  };
  const Picture source = record(grey_fire, {72, 40}, eight_bits);
  const Image picture = baked(source);
  const Image least = baking::min3x3(baking::min3x3(source.image));
  const Image greatest = baking::max3x3(baking::max3x3(source.image));
  int tinted = 0;
  std::map<float, int> flat;
  int roughened = 0;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      const Rgba& pixel = picture(x, y);
      tinted += pixel[0] != pixel[1] || pixel[2] != pixel[1] ? 1 : 0;
      const Rgba& around = least(x / default_scale, y / default_scale);
      if (around != greatest(x / default_scale, y / default_scale)) continue;
      ++flat[around[1]];
      roughened += pixel != around ? 1 : 0;
    }
  }
  CHECK(tinted == 0);
  CHECK(flat.size() == 2);
  CHECK(roughened == 0);
}

TEST_CASE("a hard rectangle gets no halo, and is not taken for noise") {
  const Image picture = baked(
      record([](float x, float y) { return grey(x > 4 && x < 20 && y > 4 && y < 28 ? 100 : 0); },
             {24, 32}, eight_bits));
  int wrong = 0;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      const float outside = std::max(std::abs((x + 0.5F) / default_scale - 12) - 8,
                                     std::abs((y + 0.5F) / default_scale - 16) - 12);
      wrong += std::abs(outside) > 1 && picture(x, y) != grey(outside < 0 ? 100 : 0) ? 1 : 0;
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE(
    "the network draws a flame better than the plain way, and that is no worse than a filter") {
  const Picture source = record(a_flame(), size, eight_bits);
  const Image truth = render(a_flame(), size, default_scale);
  const double plain = psnr(baked_with(source, Enlarge::plain), truth);
  CHECK(psnr(baked_with(source, Enlarge::learned), truth) > plain + 1);
  CHECK(plain > psnr(baked(source, Method::filter), truth) - 0.1);
}

TEST_CASE("grain in a clean picture is kept, in colour too") {
  const int side = GENERATE(48, 96);
  const bool is_grey = GENERATE(false, true);
  Random random(3);
  const Picture source = sprite({side, side}, [&](float, float) {
    const auto grain = [&] { return 116.0F + random.below(25); };
    // One by one, since compilers work out arguments in different orders.
    const float blue = grain();
    if (is_grey) return grey(blue);
    const float green = grain();
    return bytes(grain(), green, blue);
  });
  const Image back = baking::shrink(baked(source), default_scale);
  CHECK(baking::variance(back) > 0.7F * baking::variance(source.image));
  CHECK(distance(back, source.image) < 2.5F);
}

TEST_CASE("a thin straight line is as bright all along") {
  const float slope = GENERATE(0.08F, 0.3F, 0.6F);
  const auto middle = [&](float x) { return 18.3F + slope * (x - 20); };
  const Image picture = baked(
      record([&](float x,
                 float y) { return grey(230 * std::exp(-baking::square((y - middle(x)) / 0.5F))); },
             size, eight_bits));
  float dimmest = 1;
  float brightest = 0;
  for (int x = 6 * default_scale; x < 34 * default_scale; ++x) {
    const auto y = static_cast<int>(middle((x + 0.5F) / default_scale) * default_scale);
    const float crest = std::max({picture(x, y - 1)[1], picture(x, y)[1], picture(x, y + 1)[1]});
    dimmest = std::min(dimmest, crest);
    brightest = std::max(brightest, crest);
  }
  CAPTURE(slope);
  CHECK(dimmest > 0.8F * brightest);
}

TEST_CASE("the network's answers do not depend on how the picture is cut") {
  const Wrap wrap = GENERATE(Wrap::clamp, Wrap::repeat, Wrap::mirror);
  const int side = GENERATE(40, 70);  // for the deep head, and the shallow one
  const Size whole{side, side};
  const Source source =
      prepare(record(sample_of("clouds", side), whole), {.wrap_x = wrap, .wrap_y = wrap});
  const baking::Rounding rounding(source);
  const Analysis no_rings{{.size = whole, .wrap = source.wrap}};
  const baking::Proposals proposals(source, rounding.typical_half_step(), no_rings.model,
                                    find_residual(source, rounding, no_rings), 4, Enlarge::learned);
  const baking::PictureTraits traits(proposals, rounding.typical_half_step(), false);
  const auto answers_in = [&](int upsampling, std::initializer_list<Rect> tiles) {
    Image corrections({side * upsampling, side * upsampling});
    for (const Rect& tile : tiles) {
      const baking::PaddedTile area =
          proposals.padded(tile, baking::Network::support(whole) + baking::FeatureMaps::support);
      const baking::Run run{area.left(), area.left() + tile.size.width};
      baking::Network network(baking::FeatureMaps(proposals, traits, area),
                              {area.top(), std::vector(tile.size.height, run)}, upsampling);
      for (int v = 0; v < tile.size.height * upsampling; ++v) {
        network.answer(area.top() + v / upsampling, run);
        for (int u = 0; u < tile.size.width * upsampling; ++u) {
          corrections(tile.x * upsampling + u, tile.y * upsampling + v) =
              network.answers(run.left + u / upsampling, v % upsampling)[u % upsampling].correction;
        }
      }
    }
    return corrections;
  };
  const Image finest = answers_in(4, {{0, 0, whole}});
  CHECK(finest != Image(finest.size()));
  CHECK(answers_in(4,
                   {{0, 0, {33, side}}, {33, 0, {side - 33, 3}}, {33, 3, {side - 33, side - 3}}}) ==
        finest);
  for (const int upsampling : {1, 2})
    CHECK(psnr(answers_in(upsampling, {{0, 0, whole}}), baking::shrink(finest, 4 / upsampling)) >
          45);
}

}  // namespace sunbake::test::learned_tests
