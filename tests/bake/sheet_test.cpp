// A sheet's cells are redrawn, and checked, as if each stood alone.
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <iostream>
#include <numbers>

#include "bake/sheets.hpp"
#include "support/catch.hpp"

namespace sunbake::test {
namespace {

using baking::crop;
using baking::paste;

/// The most that any sprite loses by being baked in a sheet and not alone, in decibels.
double worst_loss(const std::vector<Placed>& sprites) {
  const Picture sheet = sheet_of(sprites);
  const Image together = baked(sheet);
  double worst = 0;
  for (const auto& [frame, original] : sprites) {
    const Image truth = render(original, frame.size, default_scale);
    worst = std::max(worst, psnr(baked({crop(sheet.image, frame)}), truth) -
                                psnr(crop(together, scaled(frame, default_scale)), truth));
  }
  std::cout << sprites.size() << " sprites: the worst loses " << worst << " dB\n";
  return worst;
}

std::vector<Image> unrounded_levels(const Model& model, int scale) {
  const TextureInfo info = texture_info(model, {.scale = scale});
  std::vector<Image> levels(info.levels);
  for (int level = 0; level < info.levels; ++level)
    levels[level] = Image(level_size(info.size, level));
  draw(model, {.scale = scale, .rounded = false, .unrounded = true}, [&](const Strip& strip) {
    std::ranges::copy(strip.unrounded, &levels[strip.level](0, strip.first_row));
  });
  return levels;
}

/// The sum of the squared steps between neighbours, in green.
double sharpness(const Image& picture) {
  double total = 0;
  for (int y = 1; y < picture.height(); ++y) {
    for (int x = 1; x < picture.width(); ++x) {
      total += baking::square(picture(x, y)[1] - picture(x - 1, y)[1]) +
               baking::square(picture(x, y)[1] - picture(x, y - 1)[1]);
    }
  }
  return total;
}

/// Of the green light, across.
double centre_of(const Image& picture) {
  double moment = 0;
  double total = 0;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      moment += x * picture(x, y)[1];
      total += picture(x, y)[1];
    }
  }
  return moment / total;
}

TEST_CASE("a grid's cells come out as well as they do alone") {
  CHECK(worst_loss(grid_of_flares({4, 2}, {32, 32})) < 0.5);
}

TEST_CASE("loose sprites come out nearly as well as they do alone") {
  const double loss =
      worst_loss({any_flare(7, {2, 1, {48, 48}}), any_flare(8, {55, 7, {27, 27}}),
                  any_flare(9, {5, 53, {33, 33}}), any_flare(10, {47, 50, {40, 40}}),
                  any_flare(12, {90, 20, {24, 24}})});
  CHECK(loss < 1);
}

TEST_CASE("no cell bleeds into its neighbour, on any level where they are whole texels") {
  const AlphaMode alpha = GENERATE(AlphaMode::opaque, AlphaMode::straight);
  const Method method = GENERATE(Method::fit, Method::rings, Method::filter);
  constexpr int scale = 4;
  const auto levels_with = [&](const Rgba& middle) {
    Picture sheet = sprite({48, 48}, [&](float x, float y) {
      const bool in_middle = std::max(std::abs(x - 24), std::abs(y - 24)) < 8;
      return in_middle ? middle : Rgba{x / 48, 0.3F, y / 96, std::max(0.0F, x / 24 - 0.8F)};
    });
    const Source source = prepare(sheet, {.alpha = alpha, .grid = Size{3, 3}});
    return unrounded_levels(analyse(source, {.method = method, .scale = scale}).model, scale);
  };
  const std::vector dark = levels_with({});
  std::vector bright = levels_with(Rgba::all(1));
  for (int level = 0, side = 16 * scale; side > 0; ++level, side /= 2) {
    CAPTURE(alpha, method, level);
    const Rect middle{side, side, {side, side}};
    CHECK((crop(bright[level], middle) == Image(middle.size, Rgba::all(1))));
    paste(crop(dark[level], middle), side, side, bright[level]);
    CHECK((bright[level] == dark[level]));
  }
}

TEST_CASE("a flipbook's frames neither jump in sharpness nor shake") {
  // `time` runs from 0 to 1.
  using Film = float (*)(float radius, float time);
  const Film swelling_disc = [](float radius, float time) {
    return (0.9F - 0.4F * time) * std::clamp((5 + 8 * time - radius) * 8, 0.0F, 1.0F);
  };
  const Film softening_disc = [](float radius, float time) {
    return 0.8F * baking::smoothstep((9 - radius) / (0.2F + 3 * time) + 0.5F);
  };
  const Film shock_wave = [](float radius, float time) {
    return (1 - 0.7F * time) * std::exp(-baking::square((radius - 3 - 9 * time) / 0.9F));
  };
  const int film = GENERATE(0, 1, 2);
  const Film brightness = std::array{swelling_disc, softening_disc, shock_wave}[film];

  std::vector<Placed> frames;
  frames.reserve(16);
  for (int i = 0; i < 16; ++i) {
    frames.push_back(
        {{i % 4 * 32, i / 4 * 32, {32, 32}}, [=](float x, float y) {
           return Rgba{1, 0.8F, 0.5F, 1} * brightness(std::hypot(x - 16.3F, y - 15.8F), i / 15.0F);
         }});
  }
  const Image bake = baked(sheet_of(frames));
  double drift = 0;
  double jump = 0;
  std::optional<double> last_ratio;
  for (const auto& [frame, original] : frames) {
    const Image drawn = crop(bake, scaled(frame, default_scale));
    const Image truth = render(original, frame.size, default_scale);
    drift = std::max(drift, std::abs(centre_of(drawn) - centre_of(truth)) / default_scale);
    const double ratio = std::sqrt(sharpness(drawn) / sharpness(truth));
    jump = std::max(jump, std::abs(ratio / last_ratio.value_or(ratio) - 1));
    last_ratio = ratio;
  }
  std::cout << "film " << film << ": " << drift << " texels, " << 100 * jump << "%\n";
  CHECK(drift < 0.05);
  CHECK(jump < 0.2);
}

TEST_CASE("each cell of a named grid repeats within itself") {
  const auto waves = [](float x, float y) {
    constexpr float pitch = std::numbers::pi_v<float> / 8;
    return grey(128 + 50 * std::sin(pitch * (2 * x + y) + 1) + 40 * std::sin(pitch * (x - y)));
  };
  const Picture sheet = sheet_of({{{0, 0, {16, 16}}, waves}, any_flare(1, {16, 0, {16, 16}})});
  SourceOptions options{.wrap_x = Wrap::repeat, .wrap_y = Wrap::repeat};
  const auto enlarged = [&](const Picture& picture) {
    return unrounded(analyse(prepare(picture, options), {.method = Method::filter}).model, 8);
  };
  const Image alone = enlarged({crop(sheet.image, {0, 0, {16, 16}})});
  options.grid = Size{2, 1};
  CHECK((crop(enlarged(sheet), {0, 0, alone.size()}) == alone));
}

TEST_CASE("a cell that was pasted in keeps its own depth, and a grey one stays grey") {
  const auto glow = [](float x, float y) {
    return Rgba::all(0.6F * std::max(0.0F, 1 - std::hypot(x - 16, y - 16) / 14));
  };
  Picture sheet = sheet_of(grid_of_flares({3, 1}, {32, 32}), GENERATE(Recording{}, eight_bits));
  const Picture coarse = record(glow, {32, 32});
  paste(coarse.image, 32, 0, sheet.image);
  const SourceOptions options{.colour_space = GENERATE(ColourSpace::stored, ColourSpace::srgb)};
  const Model model = analyse(prepare(sheet, options)).model;
  REQUIRE(model.cells.size() == 3);
  CHECK(model.cells[1].model.profile == analyse(prepare(coarse, options)).model.profile);
}

TEST_CASE("each cell's border is faded by itself") {
  Picture sheet = sheet_of(grid_of_flares({2, 2}, {32, 32}), eight_bits);
  for (Rgba& texel : sheet.image.values()) texel = max(texel, grey(3));
  const Source source = prepare(sheet, {.fade_border = true});
  REQUIRE(source.cells.size() == 4);
  const Texture texture = draw_texture(analyse(source).model);
  for (const Rect& cell : source.cells)
    CHECK(baking::even_border(crop(level_of(texture), scaled(cell, default_scale))) == grey(0));
  CHECK(source.faded_light > 0.01F);
  CHECK(check(source, texture).passed());
}

TEST_CASE("one hot cell keeps its values above white") {
  Picture sheet = sheet_of(grid_of_flares({2, 1}, {32, 32}), eight_bits);
  sheet.samples = SampleType::floating;
  for (int y = 0; y < 32; ++y) {
    for (Rgba& texel : sheet.image.row(y).first(32)) texel = baking::with_alpha(texel * 40, 1);
  }
  const Source source = prepare(sheet, {.keep_hdr = true});
  REQUIRE(source.cells.size() == 2);
  const Image bake = unrounded(analyse(source, {.scale = 2}).model, 2);
  for (const Rect& cell : source.cells) {
    CHECK(baking::mean(crop(bake, scaled(cell, 2)))[1] ==
          Approx(baking::mean(crop(source.light, cell))[1]).epsilon(0.005));
  }
}

TEST_CASE("any sheet passes the check, at any scale") {
  for (unsigned seed = 1; seed <= 24; ++seed) {
    Random random(seed);
    const Size grid{1 + random.below(4), 1 + random.below(3)};
    const Size cell{9 + random.below(16), 9 + random.below(16)};
    Picture sheet = sheet_of(grid_of_flares(grid, cell, seed), eight_bits);
    sheet.alpha = DeclaredAlpha::straight;
    for (Rgba& texel : sheet.image.values()) texel[alpha_channel] = baking::brightest_colour(texel);
    constexpr std::array modes{AlphaMode::opaque, AlphaMode::straight, AlphaMode::premultiplied,
                               AlphaMode::separate};
    const Source source = prepare(
        sheet,
        {.alpha = modes[seed % 4], .grid = seed % 3 > 0 ? std::optional(grid) : std::nullopt});
    CAPTURE(seed);
    CHECK(bake_and_check(source, {.scale = 1 + random.below(8)}).passed());
  }
}

TEST_CASE("a sheet's bytes are the same for any number of threads") {
  const Source source = prepare(sheet_of(grid_of_flares({4, 3}, {16, 16})));
  const auto bake_on = [&](int threads) {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    return tbb::task_arena(threads).execute(
        [&] { return draw_texture(analyse(source, {.scale = 4}).model, 4).levels; });
  };
  CHECK((bake_on(1) == bake_on(5)));
}

TEST_CASE("the check fails one dim cell that the whole would hide, and names it") {
  const Picture sheet = sheet_of(grid_of_flares({4, 4}, {16, 16}), eight_bits);
  const Source source = prepare(sheet);
  REQUIRE(source.cells.size() == 16);
  Picture dimmed = sheet;
  const Rect cell = source.cells[7];
  for (int y = cell.y; y < cell.bottom(); ++y) {
    for (Rgba& texel : dimmed.image.row(y).subspan(cell.x, cell.size.width)) texel[1] *= 0.96F;
  }
  const Texture texture = draw_texture(analyse(prepare(dimmed)).model);
  CHECK(check(prepare(sheet, {.grid = Size{1, 1}}), texture).light_passed);

  const LevelResult level = check(source, texture).levels.front();
  CHECK_FALSE(level.light_passed);
  CHECK(level.cell == cell);
  CHECK(level.error == Approx(-0.04).margin(0.005));
}

TEST_CASE("the safe way is taken for every cell when none fails alone") {
  const Source source = prepare(sheet_of(grid_of_flares({3, 1}, {24, 24})));
  const Model model = analyse(source, {.safe = true}).model;
  REQUIRE(model.cells.size() == 3);
  for (const Cell& cell : model.cells) CHECK(cell.model.profile.empty());
  CHECK(check(source, draw_texture(model)).passed());
}

}  // namespace
}  // namespace sunbake::test
