// The ring recipe, stage by stage.
#include "rings/recipe.hpp"

#include <cmath>

#include "bake/helpers.hpp"
#include "support/catch.hpp"

namespace sunbake::test::recipe_tests {
namespace recipe = baking::recipe;

namespace {

constexpr baking::Vector centre{16.75F, 14.5F};
constexpr Size size{32, 32};

template <typename Function>
Image by_radius(Function colour) {
  return record([=](float x, float y) { return colour(std::hypot(x - centre.x, y - centre.y)); },
                size)
      .image;
}

Image two_bands() {
  return by_radius([](float r) {
    return r < 5.3F ? grey(255) : r < 11.6F ? bytes(132, 65, 0) : grey(0);
  });
}

}  // namespace

TEST_CASE("the roundest centre is found to a quarter texel") {
  const baking::Vector found = recipe::roundest_centre(two_bands());
  CHECK(found.x == centre.x);
  CHECK(found.y == centre.y);
  CHECK(recipe::roundest_centre(Image(size)).x == 16);
}

TEST_CASE("bins within a band have its exact colour, and those on an edge are mixed") {
  const auto bins = recipe::bin_by_distance(two_bands(), centre);
  for (int bin = 0; bin < 36; ++bin) CHECK((bins[bin].one_colour && bins[bin].colour == grey(255)));
  CHECK(bins[68].colour == bytes(132, 65, 0));
  CHECK(bins[92].colour[0] == Approx(66 / 255.0).margin(0.1));
}

TEST_CASE("edges between flat rings stand where they keep the light") {
  const auto steps = recipe::find_steps(recipe::bin_by_distance(two_bands(), centre));
  REQUIRE(steps.size() == 2);
  CHECK(steps[0].radius == Approx(5.3).margin(0.05));
  CHECK(steps[1].radius == Approx(11.6).margin(0.05));
  CHECK_FALSE(steps[0].smooth);
}

TEST_CASE("a run of one-level steps is drawn as a ramp") {
  const auto bins =
      recipe::bin_by_distance(by_radius([](float r) { return bytes(44 - 3 * r, 0, 0); }), centre);
  const auto steps = recipe::find_steps(bins);
  REQUIRE(steps.size() >= 4);
  for (const auto& step : steps) CHECK(step.smooth);
  const Profile profile = recipe::draw_profile(bins, steps, 0);
  for (int r = 3; r < 12; ++r)
    CHECK(colour_at(profile, r)[0] * 255 == Approx(44 - 3 * r).margin(1));
}

TEST_CASE("bands keep their exact colours") {
  const Texture texture =
      draw_texture(analyse(prepare({two_bands()}), {.method = Method::rings}).model);
  for (int x = 184; x < 220; ++x) CHECK(texel_of(texture, 0, x, 116) == Rgba8{132, 65, 0, 255});
}

TEST_CASE("rays are kept for a star and not for a glow, unless asked") {
  const auto has_rays = [](const std::string& name, Detail detail) {
    return !analyse(prepare(record(sample_of(name, 48), {48, 48})), {Method::rings, detail})
                .model.detail.empty();
  };
  CHECK(has_rays("star", Detail::automatic));
  CHECK_FALSE(has_rays("star", Detail::round));
  CHECK_FALSE(has_rays("glow", Detail::automatic));
  CHECK(has_rays("glow", Detail::rays));
}

TEST_CASE("rays hold what runs along the radius, and no rounding noise") {
  Image picture(size, grey(3));
  for (int x = 0; x < 32; ++x) picture(x, 14) = grey(100);
  const Image rays = recipe::find_rays(picture, centre, {{0, grey(2)}});
  CHECK(rays(26, 14)[0] * 255 == Approx(98));
  CHECK(rays(26, 22) == Rgba{});
}

}  // namespace sunbake::test::recipe_tests
