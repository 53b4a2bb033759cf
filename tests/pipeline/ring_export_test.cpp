// Exported ring files draw the texture that they came from.
#include <cmath>
#include <iostream>

#include "pipeline/api/inspect.hpp"
#include "pipeline/jobs/jobs.hpp"
#include "sunbake/pixels.hpp"
#include "sunbake/read.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace sunbake::pipeline {
namespace {

namespace fs = std::filesystem;

struct RoundTrip {
  Model model;
  std::size_t stops = 0;  ///< Of the drawing that has the most.
};

RoundTrip round_trip(const Model& model, const std::string& name = "a") {
  const test::TempDir folder;
  const fs::path file = folder / (name + ".rings.toml");
  write_rings(export_rings(document_of(model), file), file);
  const RingDocument document = read_ring_document(file);
  std::size_t stops = document.whole.rings.stops.size();
  for (const Drawing& cell : document.cells) stops = std::max(stops, cell.rings.stops.size());
  return {model_of(document), stops};
}

/// Between two dithered bakes, in dB. Colour counts times straight alpha, as it does on screen.
double psnr(const Model& first, const Model& second, int scale) {
  const auto a = decode_level<Rgba>(draw_texture(first, scale), 0);
  const auto b = decode_level<Rgba>(draw_texture(second, scale), 0);
  const auto seen = [&](Rgba texel) {
    const float weight = first.alpha == AlphaMode::straight ? texel[alpha_channel] : 1;
    return texel * Rgba{weight, weight, weight, 1};
  };
  double squares = 0;
  for (std::size_t i = 0; i < a.size().area(); ++i) {
    for (const float error : (seen(a.values()[i]) - seen(b.values()[i])).channels)
      squares += error * error;
  }
  const int channels = first.alpha == AlphaMode::opaque ? 3 : 4;
  return -10 * std::log10(squares / static_cast<double>(a.size().area() * channels) + 1e-10);
}

/// The largest change in any channel's light, as a share of the brightest colour channel's.
double light_change(const Model& first, const Model& second) {
  const auto light = [](const Model& model) {
    std::array<double, 3> sums{};
    const Source source = as_source(model, 2);
    for (const Rgba& texel : source.light.values()) {
      for (int c = 0; c < 3; ++c) sums[c] += texel[c];
    }
    return sums;
  };
  const auto before = light(first);
  const auto after = light(second);
  double change = 0;
  for (int c = 0; c < 3; ++c) change = std::max(change, std::abs(after[c] - before[c]));
  return change / std::ranges::max(before);
}

void check_round_trip(const InspectRequest& job, int scale) {
  const Model model = inspect(job).findings.analysis.model;
  const RoundTrip back = round_trip(model);
  const double decibels = psnr(model, back.model, scale);
  const double change = light_change(model, back.model);
  std::cout << job.input.filename().string() << ": " << decibels << " dB, " << back.stops
            << " stops, light " << 100 * change << "%\n";
  CAPTURE(job.input);
  CHECK(decibels >= 48);
  CHECK(change < 0.005);
  CHECK(back.stops <= 24);
}

Model glow(AlphaMode alpha, ColourSpace colour_space) {
  Model model{.size = {40, 32},
              .alpha = alpha,
              .colour_space = colour_space,
              .shape = {19.3F, 16.4F, 0.4F, 1.2F, 5, 0.3F},
              .black_border = true,
              .clear_border = alpha != AlphaMode::opaque,
              .offset = {{0.004F, -0.003F, 0.002F, 0}, 0.008F}};
  for (int i = 0; i <= 600; ++i) {
    const float radius = i / 50.0F;
    const float value = std::exp(-radius * radius / 30) * (1 - radius / 12);
    model.profile.push_back(
        {radius, {value, 0.6F * value, 0.3F * value, alpha == AlphaMode::opaque ? 1 : value}});
  }
  return model;
}

TEST_CASE("the stand-ins come back from short ring files") {
  InspectRequest job;
  job.input = test::source_dir() / "testdata" /
              GENERATE("sunlayer1.tga", "sunlayer2.tga", "sunlayer3.tga", "sunflare1.tga",
                       "sunflare2.tga", "sunflare3.tga", "sunflare4.tga");
  check_round_trip(job, 4);
}

TEST_CASE("every real flare comes back from its ring file", "[slow]") {
  const auto shared = test::shared_dir();
  if (!shared) return;
  Settings settings;
  settings.analysis.scale = 1;
  const Inputs inputs = gather_inputs(std::array{*shared / "corpus/flares"}, settings);
  REQUIRE(!inputs.jobs.empty());
  for (const Job& job : inputs.jobs)
    check_round_trip({.input = job.source, .settings = job.settings}, 1);
}

TEST_CASE("a ring file carries every part of a model") {
  const auto alpha = GENERATE(AlphaMode::opaque, AlphaMode::straight, AlphaMode::premultiplied,
                              AlphaMode::separate);
  const Model model = glow(alpha, GENERATE(ColourSpace::stored, ColourSpace::srgb));
  const RoundTrip back = round_trip(model);
  CHECK(texture_info(back.model) == texture_info(model));
  CHECK(back.model.black_border);
  CHECK_FALSE(back.model.thin_border);
  CHECK(back.model.clear_border == model.clear_border);
  CHECK(back.model.offset.amount[1] == Approx(model.offset.amount[1]));
  CHECK(back.stops <= 12);
  CHECK(psnr(model, back.model, 8) > 52);
  CHECK(light_change(model, back.model) < 0.002);
}

TEST_CASE("a ring file carries a thin border, a ground and a wrap") {
  Model model = glow(GENERATE(AlphaMode::straight, AlphaMode::separate), ColourSpace::stored);
  model.thin_border = true;
  model.ground = Rgba{0.04F, 0.08F, 0.12F, 0.2F};
  model.profile.back().colour = *model.ground;
  model.wrap = {Wrap::mirror, Wrap::repeat};
  const Model back = round_trip(model).model;
  CHECK(back.thin_border);
  CHECK(back.wrap == model.wrap);
  for (int c = 0; c < 4; ++c) CHECK(back.ground.value_or(Rgba{})[c] == Approx((*model.ground)[c]));
}

TEST_CASE("a signed detail layer survives as a picture, whatever its name") {
  Model model{.size = {40, 32}, .alpha = AlphaMode::straight};
  const int factor = GENERATE(1, 4);
  model.detail = Image({40 * factor, 32 * factor});
  model.detail(5, 6) = {0.7F, -0.9F, 0.0003F, -0.25F};
  const Image detail = round_trip(model, "it's \"é\" #1").model.detail;
  REQUIRE(detail.size() == model.detail.size());
  for (int c = 0; c < 4; ++c) CHECK(detail(5, 6)[c] == Approx(model.detail(5, 6)[c]).margin(2e-5));
  CHECK(detail(6, 6) == Rgba{});
}

TEST_CASE("a ring file carries a sheet's cells, and all their layers in one picture") {
  Model sheet{.size = {90, 40}, .alpha = AlphaMode::straight, .detail = Image({90, 40})};
  sheet.detail(42, 1) = Rgba::all(0.02F);
  for (const int factor : {1, 4}) {
    Model cell = glow(sheet.alpha, sheet.colour_space);
    cell.profile = {cell.profile.front(), cell.profile.back()};
    cell.shape.sides = 2 + factor;
    cell.detail = Image({40 * factor, 32 * factor});
    cell.detail(15, 16) = Rgba::all(0.1F * factor);
    sheet.cells.push_back({factor == 1 ? 0 : 47, factor, cell});
  }
  const Model back = round_trip(sheet).model;
  REQUIRE(texture_info(back) == texture_info(sheet));
  CHECK(back.detail(42, 1)[0] == Approx(0.02F).margin(2e-5));
  CHECK(back.cells[0].model.detail(15, 16)[0] == Approx(0.1F).margin(2e-5));
  CHECK(back.cells[1].model.detail(15, 16)[0] == Approx(0.4F).margin(2e-5));
  CHECK(back.cells[1].model.shape.sides == 6);
  CHECK(psnr(sheet, back, 4) > 52);
}

TEST_CASE("values above 1 survive in a ring file") {
  const Model model{.size = {16, 16},
                    .shape = {8, 8},
                    .profile = {{0, {6, 3, 1, 1}}, {7, {0, 0, 0, 1}}},
                    .ceiling = 5};
  const Model back = round_trip(model).model;
  CHECK(back.ceiling == 5);
  CHECK(back.profile == model.profile);
}

}  // namespace
}  // namespace sunbake::pipeline
