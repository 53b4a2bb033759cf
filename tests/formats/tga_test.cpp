// The TGA reader, on files typed in here and on the public test files.
#include "formats/refusal.hpp"
#include "formats/samples.hpp"
#include "sunbake/pixels.hpp"
#include "sunbake/read.hpp"
#include "support/files.hpp"

namespace sunbake::test {
namespace {

using Colours = std::vector<Rgba8>;

Colours colours_of(const Tga& tga) {
  const auto grid = decode_level<Rgba8>(decode_texture(tga.file(), "a.tga"), 0);
  return {grid.values().begin(), grid.values().end()};
}

AlphaMode alpha_of(const Tga& tga) {
  return detect_alpha(decode_picture(tga.file(), "a.tga"));
}

TEST_CASE("all four TGA origins give the same picture, raw and run-length encoded") {
  const auto [descriptor, stored] =
      GENERATE(table<int, Bytes>({{0x20, bytes({1, 2, 3, 4, 5, 6})},
                                  {0x30, bytes({3, 2, 1, 6, 5, 4})},
                                  {0x00, bytes({4, 5, 6, 1, 2, 3})},
                                  {0x10, bytes({6, 5, 4, 3, 2, 1})}}));
  const Tga tga{.type = 3, .bits = 8, .size = {3, 2}, .descriptor = descriptor, .texels = stored};
  Colours expected;
  for (std::uint8_t grey = 1; grey <= 6; ++grey) expected.push_back({grey, grey, grey, 255});
  CHECK(colours_of(tga) == expected);
  CHECK(colours_of(tga.run_length_encoded()) == expected);
}

TEST_CASE("every kind of TGA reads the same raw and run-length encoded") {
  const auto kinds = every_kind_of_tga();
  for (std::size_t raw = 0; raw < kinds.size(); raw += 2) {
    CAPTURE(kinds[raw].type, kinds[raw].bits, kinds[raw].palette_bits);
    CHECK(colours_of(kinds[raw]) == colours_of(kinds[raw + 1]));
  }
}

TEST_CASE("a TGA packet may cross rows, and may run past the last texel") {
  const Tga tga{.type = 11, .bits = 8, .size = {2, 2}, .texels = bytes({0x82, 7, 0xFF, 9})};
  CHECK(colours_of(tga) == Colours{{7, 7, 7, 255}, {7, 7, 7, 255}, {7, 7, 7, 255}, {9, 9, 9, 255}});
}

TEST_CASE("a 32-bit TGA keeps its alpha even if it declares no alpha bits") {
  const Tga tga{.bits = 32, .size = {2, 1}, .texels = bytes({1, 2, 3, 64, 4, 5, 6, 192})};
  CHECK(colours_of(tga) == Colours{{3, 2, 1, 64}, {6, 5, 4, 192}});
  CHECK(alpha_of(tga) == AlphaMode::straight);
}

TEST_CASE("a 16-bit TGA is five bits a colour, or grey and alpha") {
  CHECK(colours_of({.bits = 16, .texels = bytes({0x00, 0x7C})}) == Colours{{255, 0, 0, 255}});
  CHECK(colours_of({.bits = 15, .texels = bytes({0x10, 0x00})}) == Colours{{0, 0, 132, 255}});
  CHECK(colours_of({.type = 3, .bits = 16, .texels = bytes({9, 77})}) == Colours{{9, 9, 9, 77}});
}

TEST_CASE("a TGA's extension area says what its alpha means") {
  using enum AlphaMode;
  const auto [type, of_32_bits, of_16_bits] =
      GENERATE(table<int, AlphaMode, AlphaMode>({{-1, straight, opaque},
                                                 {0, straight, opaque},
                                                 {1, opaque, opaque},
                                                 {2, opaque, opaque},
                                                 {3, straight, straight},
                                                 {4, premultiplied, premultiplied}}));
  CHECK(alpha_of({.bits = 32, .texels = bytes({1, 2, 3, 64}), .alpha_type = type}) == of_32_bits);
  CHECK(alpha_of(
            {.bits = 16, .size = {2, 1}, .texels = bytes({1, 0, 1, 0x80}), .alpha_type = type}) ==
        of_16_bits);
}

TEST_CASE("a TGA's palette starts at its first index and keeps its alpha") {
  Tga tga{.type = 1,
          .bits = 8,
          .size = {2, 1},
          .palette_first = 10,
          .palette_bits = 32,
          .palette = bytes({1, 2, 3, 4, 5, 6, 7, 8}),
          .texels = bytes({11, 10})};
  CHECK(colours_of(tga) == Colours{{7, 6, 5, 8}, {3, 2, 1, 4}});
  for (const int outside : {9, 12}) {
    tga.texels = bytes({10, outside});
    CHECK_THAT(refusal(tga.file(), "a.tga"), mentions("not in its palette"));
  }
}

TEST_CASE("a TGA that is cut short anywhere is refused") {
  for (const Tga& tga : every_kind_of_tga()) check_every_truncation(tga.file(), "a.tga");
}

TEST_CASE("a TGA's header is checked before anything is allocated") {
  CHECK_THAT(refusal(Tga{.size = {65535, 65535}}.file(), "a.tga"), mentions("limit of 4096"));
  CHECK_THAT(refusal(Tga{.size = {0, 4}}.file(), "a.tga"), mentions("empty"));
  CHECK_THAT(refusal(Tga{.type = 10, .size = {4096, 4096}}.file(), "a.tga"), mentions("cut short"));
  CHECK_THAT(refusal(Tga{.descriptor = 0x40}.file(), "a.tga"), mentions("interleaved"));
  CHECK_THAT(refusal(Tga{.bits = 13, .texels = Bytes(9)}.file(), "a.tga"), mentions("depth is 13"));
}

TEST_CASE("the public TGA test files decode to their expected pictures") {
  const auto shared = shared_dir();
  if (!shared) return;
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(*shared / "corpus/tga")) {
    auto file = entry.path();
    if (file.extension() != ".tga") continue;
    CAPTURE(file);
    const Picture got = read_picture(file);
    const Picture expected = read_picture(file.replace_extension(".expected.png"));
    REQUIRE(got.image.size() == expected.image.size());
    const bool opaque = detect_alpha(expected) == AlphaMode::opaque;
    CHECK((detect_alpha(got) == AlphaMode::opaque) == opaque);
    CHECK(largest_difference(got.image, expected.image, opaque ? 3 : 4) < 1.01F / 255);
    ++count;
  }
  CHECK(count >= 51);
}

}  // namespace
}  // namespace sunbake::test
