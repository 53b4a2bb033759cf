// The flags that decide an output's size, name and way up.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/support/project.hpp"
#include "pipeline/sizes/resize.hpp"

namespace sunbake::test {
namespace {

// Bakes sun.tga, checks it under the same flags, and gives what the KTX2 says of itself.
TextureInfo baked_with(const Project& project, Arguments flags,
                       const Arguments& for_bake_alone = {}) {
  Arguments bake{"bake", "sun.tga", "-o", "out"};
  bake.insert(bake.end(), flags.begin(), flags.end());
  bake.insert(bake.end(), for_bake_alone.begin(), for_bake_alone.end());
  project.expect(0, bake);
  flags.insert(flags.begin(), {"check", "sun.tga", "out"});
  project.expect(0, flags);
  return project.texture("out/sun.ktx2").info;
}

TEST_CASE("max-size lowers the scale, and shrinks only a source that is past it") {
  const Project project;
  project.write_tga("sun.tga", glow({.size = {18, 12}}));
  CHECK(baked_with(project, {"--max-size", "500"}).size == Size{144, 96});
  CHECK_THAT(project.expect(1, {"check", "sun.tga", "out", "--max-size", "100"}).err,
             says("--max-size"));
  CHECK(baked_with(project, {"--max-size", "100", "--scale", "8"}).size == Size{90, 60});
  CHECK(baked_with(project, {"--max-size", "100"}, {"--pixel", "bc1"}).size == Size{72, 48});
  CHECK(baked_with(project, {"--max-size", "12"}).size == Size{12, 8});
}

TEST_CASE("pow2 stretches a source, and keeps its light and its size on screen") {
  const Project project;
  Pixels sprite = glow({.size = {24, 20}});
  for (Rgba8& texel : sprite.values()) texel[alpha_channel] = texel[1];
  project.write_tga("sun.tga", sprite, GENERATE(AlphaMode::opaque, AlphaMode::straight));
  const std::string space = GENERATE("stored", "srgb");
  const auto light_with = [&](const char* flag) {
    const auto document = project.expect_json(
        0, {"bake", "sun.tga", "-o", "out", "--scale", "2", "--colorspace", space, flag});
    return document.at("/textures/0/outputs/0/check/levels/0/light/0"_json_pointer).get<double>();
  };
  CHECK(light_with("--pow2") == Approx(light_with("--no-pow2")).epsilon(0.002));

  const TextureInfo info = baked_with(project, {"--pow2", "--scale", "3", "--colorspace", space});
  CHECK(info.size == Size{64, 64});
  CHECK(info.source_size == Size{24, 20});
  CHECK(baked_with(project, {"--pow2", "--max-size", "30"}).size == Size{16, 16});
}

TEST_CASE("resizing keeps the light, the range and a slope") {
  const Size size = GENERATE(Size{16, 8}, Size{7, 3}, Size{1, 1}, Size{11, 5});
  Image picture({11, 5});
  const Pixels random = noise(picture.size());
  for (int y = 0; y < 5; ++y) {
    for (int x = 0; x < 11; ++x)
      picture(x, y) = {random(x, y)[0] / 255.0F, x < 4 ? 0.0F : 1.0F, (x + 0.5F) / 11, 1};
  }
  const auto mean = [](const Image& image) {
    Rgba sum;
    for (const Rgba& texel : image.values()) sum += texel * (1.0F / image.size().area());
    return sum;
  };
  const Image result = pipeline::resized(picture, size);
  for (int c = 0; c < 4; ++c) CHECK(mean(result)[c] == Approx(mean(picture)[c]).margin(1e-5));
  CHECK(std::ranges::all_of(result.values(),
                            [](const Rgba& texel) { return texel[1] >= 0 && texel[1] <= 1; }));
  const int middle = size.width / 2;
  CHECK(result(middle, 0)[2] == Approx((middle + 0.5) / size.width).margin(1e-5));
}

TEST_CASE("scale auto stores a soft puff small, and a hard edge large") {
  const Project project;
  project.write_tga("sun.tga", glow({.size = {64, 64}, .peak = 120}));
  CHECK(baked_with(project, {"--scale", "auto"}).size == Size{64, 64});

  Pixels disc = glow();
  for (Rgba8& texel : disc.values())
    std::fill_n(texel.begin(), 3, std::clamp(8 * (texel[0] - 60), 0, 255));
  project.write_tga("sun.tga", disc);
  CHECK(baked_with(project, {"--scale", "auto", "--max-size", "100"}).size == Size{64, 64});
  CHECK(baked_with(project, {"--scale", "auto"}).size == Size{128, 128});
  project.expect(0, {"bake", "sun.tga", "-o", "fixed", "--scale", "8"});
  CHECK((project.texture("fixed/sun.ktx2").levels == project.texture("out/sun.ktx2").levels));

  project.write_tga("sun.tga", Pixels({6, 6}, {9, 9, 9, 255}));
  CHECK(baked_with(project, {"--scale", "auto"}, {"--pixel", "bc7"}).size == Size{12, 12});
}

TEST_CASE("flip turns a picture or a ring file over, and check needs no telling") {
  const Project project;
  Pixels high({16, 32}, {0, 0, 0, 255});
  std::ranges::copy(glow().values(), high.values().begin());
  project.write_tga("high.tga", high);
  project.write("high.rings.toml",
                "size = [16, 32]\ncentre = [8, 8]\nstops = [{ radius = 5, inside = [200, 0, 0], "
                "outside = [0, 0, 0] }]");
  const std::string source = GENERATE("high.tga", "high.rings.toml");
  project.expect(0,
                 {"bake", source, "-o", "out", "--flip", "--format", "ktx2,dds", "--scale", "2"});
  CHECK(project.level("out/high.dds")(16, 16)[0] == 0);
  CHECK(project.level("out/high.dds")(16, 48)[0] >= 200);
  project.expect(0, {"check", source, "out"});
  project.expect(0, {"check", source, "out", "--flip"});
}

TEST_CASE("a suffix lets bakes lie beside their sources, and the run says how they have grown") {
  const Project project;
  project.write_tga("sun.tga");
  const Finished baked =
      project.expect(0, {"bake", "sun.tga", "-o", ".", "--format", "tga", "--suffix", "_hd"});
  CHECK(project.files(".") == Names{"sun.tga", "sun_hd.tga"});
  CHECK_THAT(baked.out,
             says(" became 49.3 kB on disk, and 1.4 kB became 87.4 kB in video memory\n"));
  project.expect(0, {"check", "sun.tga", "."});
  CHECK_THAT(project.expect(2, {"bake", "sun.tga", "-o", "out", "--suffix", "/../x"}).err,
             says("--suffix"));
}

}  // namespace
}  // namespace sunbake::test
