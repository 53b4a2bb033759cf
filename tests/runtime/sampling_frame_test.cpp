// Real frames that show how textures are read: filters, mips, pixel formats and alpha.
#include "runtime/studio.hpp"
#include "sunbake/write.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace sunbake::test {
namespace {

/// A white column of texels, drawn four pixels a texel. Pixel 16 is at its middle.
Image impulse_response(Magnify magnify, std::uint8_t background) {
  Studio studio;
  Grid<Rgba8> texels({8, 8}, {background, background, background, 255});
  for (int y = 0; y < 8; ++y) texels(4, y) = white;
  studio.textures.set("impulse", texture_of(texels));
  const Vec2 shift{0.375 / 8, 0};
  return studio.draw_over(0,
                          textured_screen({32, 32}, "impulse", magnify, shift, shift + Vec2{1, 1}));
}

// A GPU's bilinear taps have weights of eight bits.
constexpr double tap_error = 0.006;

TEST_CASE("the nebula's filter is a cubic B-spline") {
  const Image image = impulse_response(Magnify::b_spline, 0);
  const auto weights = [&](int pixel, const std::array<double, 4>& expected) {
    for (int texel = 0; texel < 4; ++texel) {
      CHECK(image(pixel + 4 - 4 * texel, 9)[0] == Approx(expected[texel]).margin(tap_error));
    }
  };
  weights(16, {1.0 / 6, 2.0 / 3, 1.0 / 6, 0});
  weights(17, {0.07031, 0.61198, 0.31510, 0.00260});
}

TEST_CASE("other textures are magnified by Catmull-Rom or bilinearly") {
  const Image cubic = impulse_response(Magnify::catmull_rom, 51);
  CHECK(cubic(16, 9)[0] == Approx(1).margin(tap_error));
  CHECK(cubic(18, 9)[0] == Approx(0.2 + 0.8 * 0.5625).margin(tap_error));
  CHECK(cubic(22, 9)[0] == Approx(0.2 - 0.8 * 0.0625).margin(tap_error));
  CHECK(impulse_response(Magnify::catmull_rom, 0)(22, 9)[0] == 0);
  CHECK(impulse_response(Magnify::bilinear, 0)(17, 9)[0] == Approx(0.75).margin(tap_error));
}

TEST_CASE("minifying uses the baked mips") {
  Studio studio;
  // No filter could make one of these levels from the one before.
  Texture texture{{.size = {64, 64}, .levels = 3}};
  for (int level = 0; level < 3; ++level) {
    Rgba8 colour = black;
    colour[level] = 255;
    texture.levels.push_back(texture_of(Grid<Rgba8>({64 >> level, 64 >> level}, colour)).levels[0]);
  }
  studio.textures.set("mips", texture);
  const auto colour = [&](int side, Mode mode) {
    const Magnify magnify = mode == Mode::enhanced ? Magnify::catmull_rom : Magnify::bilinear;
    DrawList list = textured_screen({side, side}, "mips", magnify);
    list.mode = mode;
    return total_light(studio.draw_over(0, list)) * (1.0 / side / side);
  };
  CHECK(colour(128, Mode::enhanced) == Near{{1, 0, 0}, 0.01});
  CHECK(colour(32, Mode::enhanced) == Near{{0, 1, 0}, 0.01});
  CHECK(colour(4, Mode::enhanced) == Near{{0, 0, 1}, 0.01});
  CHECK(colour(26, Mode::original) == Near{{0, 1, 0}, 0.01});
  CHECK(colour(26, Mode::enhanced) == Near{{0, 0.7, 0.3}, 0.1});
}

TEST_CASE("every pixel format and colour space and alpha mode adds the same light") {
  const PixelFormat pixel = GENERATE(PixelFormat::rgba8, PixelFormat::rgba16f, PixelFormat::bc7);
  const TempDir dir;
  Studio studio{Textures(dir.path())};
  int files = 0;
  for (const ColourSpace space : {ColourSpace::stored, ColourSpace::srgb}) {
    for (const AlphaMode alpha :
         {AlphaMode::opaque, AlphaMode::straight, AlphaMode::premultiplied}) {
      CAPTURE(pixel, space, alpha);
      const std::uint8_t gain = alpha == AlphaMode::straight ? 2 : 1;
      const Rgba8 stored{std::uint8_t(102 * gain), std::uint8_t(51 * gain), 0,
                         std::uint8_t(alpha == AlphaMode::opaque ? 255 : 128)};
      Rgba value{stored[0] / 255.0F, stored[1] / 255.0F, 0, stored[3] / 255.0F};
      if (space == ColourSpace::srgb) {
        for (const int channel : {0, 1}) value[channel] = srgb_to_linear(value[channel]);
      }

      const std::string name = std::to_string(++files);
      const Size size{8, 12};
      TextureWriter writer(studio.textures.file(name), Container::ktx2,
                           {size, 1, pixel, space, alpha}, {.zstd_level = files % 2});
      writer.write({0, 0, size, Grid<Rgba8>(size, stored).values(), Image(size, value).values()});
      writer.commit();
      const Image image =
          studio.draw_over(0, textured_screen({16, 16}, name, Magnify::catmull_rom));
      CHECK(total_light(image) * (1.0 / 256) == Near{{0.4, 0.2, 0}, 0.005});
    }
  }
}

TEST_CASE("the renderer takes up a texture that has changed") {
  Studio studio;
  const DrawList list = textured_screen({4, 4}, "planet", Magnify::bilinear);
  CHECK(studio.draw_over(0, list)(1, 1) == Rgba{1, 1, 1, 1});
  studio.textures.set("planet", texture_of(Grid<Rgba8>({2, 2}, {0, 255, 0, 255})));
  CHECK(studio.draw_over(0, list)(1, 1) == Rgba{0, 1, 0, 1});
}

}  // namespace
}  // namespace sunbake::test
