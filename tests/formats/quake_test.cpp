// The archives and sprites of Quake and Half-Life.
#include "formats/old_samples.hpp"
#include "sunbake/archive.hpp"
#include "sunbake/read.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace sunbake::test::quake_tests {

// Black, red, and blue at the last index.
Bytes three_colours() {
  Bytes palette(768);
  palette[3] = palette[767] = std::byte{255};
  return palette;
}

TEST_CASE("a sprite of Half-Life has the transparency of its kind") {
  const TempDir folder;
  const auto read_as = [&](int blending) {
    write_file(folder / "a.spr",
               Spr{2, blending, three_colours(), {2, 1}, {{bytes({1, 255})}}}.file());
    return read_stored_picture(folder / "a.spr").picture;
  };
  for (const int solid_or_added : {0, 1}) {
    const Picture picture = read_as(solid_or_added);
    CHECK(picture.image(0, 0) == Rgba{1, 0, 0, 1});
    CHECK(picture.image(1, 0) == Rgba{0, 0, 1, 1});
  }
  const Image indexed = read_as(2).image;
  CHECK(indexed(0, 0)[2] == 1);
  CHECK(indexed(0, 0)[alpha_channel] == Approx(1 / 255.0));
  CHECK(indexed(1, 0) == Rgba{0, 0, 1, 1});
  const Image tested = read_as(3).image;
  CHECK(tested(0, 0) == Rgba{1, 0, 0, 1});
  CHECK(tested(1, 0)[alpha_channel] == 0);
}

TEST_CASE("a sprite of Quake takes the palette of its game, or says that there is none") {
  const TempDir folder;
  const Bytes sprite = Spr{.version = 1, .size = {2, 1}, .frames = {{bytes({1, 255})}}}.file();
  write_file(folder / "mod/progs/a.spr", sprite);
  CHECK_THROWS_WITH(read_stored_picture(folder / "mod/progs/a.spr"),
                    Catch::Matchers::EndsWith("nor in a pak0.pak there"));
  write_file(folder / "id1/pak0.pak",
             pak_of({{"gfx/palette.lmp", three_colours()}, {"progs/b.spr", sprite}}));
  for (const char* name : {"mod/progs/a.spr", "id1/pak0.pak/progs/b.spr"}) {
    const Image image = read_stored_picture(folder / name).picture.image;
    CHECK(image(0, 0) == Rgba{1, 0, 0, 1});
    CHECK(image(1, 0)[alpha_channel] == 0);
  }
}

TEST_CASE("every frame of a sprite is read, in groups too, and one cut short is refused") {
  const TempDir folder;
  const auto red = [](int value) { return bytes({value, 0, 0, 255}); };
  Bytes file = Spr{.frames = {{red(0)}, {red(51), red(102)}}}.file();
  write_file(folder / "a.spr32", file);
  for (int frame = 0; frame < 3; ++frame) {
    const auto [picture, storage] = read_stored_picture(folder / "a.spr32", frame);
    CHECK(storage.frames == 3);
    CHECK(picture.image(0, 0)[0] == Approx(0.2 * frame));
  }
  while (!file.empty()) {
    file.pop_back();
    CHECK_THROWS_AS(decode_picture(file, "a.spr32"), Error);
  }
}

TEST_CASE("a sprite or a PAK that claims more than it holds is refused") {
  const TempDir folder;
  constexpr std::size_t frame_count = 24;
  constexpr std::size_t frame_width = 48;
  for (const std::size_t field : {frame_count, frame_width}) {
    Bytes sprite = Spr{.frames = {{Bytes(4)}}}.file();
    poke(sprite, field, 0x7fffffff);
    CHECK_THROWS_AS(decode_picture(sprite, "a.spr32"), Error);
  }
  const Bytes good = pak_of({{"a", Bytes(5)}});
  write_file(folder / "good.pak", good);
  CHECK(read_file(folder / "good.pak/a") == Bytes(5));
  for (const std::size_t field : {std::size_t{4}, std::size_t{8}, good.size() - 4}) {
    Bytes pak = good;
    poke(pak, field, 0x7fffffc0);
    const auto name = folder / (std::to_string(field) + ".pak");
    write_file(name, pak);
    CHECK_THROWS_AS(read_file(name / "a"), Error);
  }
}

}  // namespace sunbake::test::quake_tests
