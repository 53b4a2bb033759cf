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

TEST_CASE("the network's answers do not depend on how the picture is cut") {
  const Wrap wrap = GENERATE(Wrap::clamp, Wrap::repeat, Wrap::mirror);
  const Source source =
      prepare(record(sample_of("clouds", 40), size), {.wrap_x = wrap, .wrap_y = wrap});
  const baking::Rounding rounding(source);
  const baking::Residual residual =
      find_residual(source, rounding, {{.size = size, .wrap = source.wrap}});
  const baking::Rays no_rays{.averaged = Grid<float>(size)};
  const baking::Evidence evidence(source, rounding, residual, no_rays, false);
  const auto answers_in = [&](std::initializer_list<baking::Region> regions) {
    Image corrections(size);
    for (const baking::Region& region : regions) {
      run_network(evidence, region, [&](int x, int y, const baking::Answers& answers) {
        corrections(x, y) = answers[5].correction;
      });
    }
    return corrections;
  };
  using Runs = std::vector<baking::Run>;
  const Image whole = answers_in({{0, Runs(size.height, {0, size.width})}});
  CHECK(whole != Image(size));

  // A ragged cut from top to bottom, and one across the right of it.
  Runs left;
  Runs right;
  for (int y = 0; y < size.height; ++y) {
    const int cut = y * 7 % (size.width + 1);
    left.push_back({0, cut});
    right.push_back({cut, size.width});
  }
  CHECK(answers_in({{0, left},
                    {0, {right.begin(), right.begin() + 3}},
                    {3, {right.begin() + 3, right.end()}}}) == whole);
}

}  // namespace sunbake::test::learned_tests
