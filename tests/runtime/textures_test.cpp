// Reading the baked textures, and reading them again.
#include "runtime/fixtures.hpp"
#include "sunbake/write.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace sunbake::test {
namespace {

namespace fs = std::filesystem;
using Catch::Matchers::StartsWith;

void write_square(const fs::path& file, int side, Container container = Container::ktx2) {
  write_texture(file, container, texture_of(Grid<Rgba8>({side, side}, white)));
}

TEST_CASE("a missing or damaged texture is an error that names it") {
  const TempDir dir;
  const fs::path file = dir / "sunlayer1.ktx2";
  SECTION("missing") {}
  SECTION("empty") {
    write_text(file, "");
  }
  SECTION("cut short") {
    write_square(file, 16);
    fs::resize_file(file, fs::file_size(file) - 1);
  }
  SECTION("a folder") {
    fs::create_directory(file);
  }
  SECTION("a Git LFS pointer") {
    write_text(file, "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n");
  }
  SECTION("another format") {
    write_square(file, 16, Container::png);
  }
  Textures textures(dir.path());
  CHECK_THROWS_WITH(Backdrop(textures).build({}, {.screen = old_screen}),
                    StartsWith(file.string() + ": "));
}

TEST_CASE("the dome's and the stars' textures must keep their size") {
  const std::string name = GENERATE("starref12", "space");
  Textures textures = plain_textures();
  textures.set(name, texture_of(Grid<Rgba8>({512, 512}, black)));
  CHECK_THROWS_WITH(Backdrop(textures).build({}, {.screen = old_screen}),
                    StartsWith(name + ".ktx2: is 512 x 512 but must be"));
}

TEST_CASE("a supplied texture must be whole") {
  Texture texture = texture_of(Grid<Rgba8>({8, 8}, white));
  SECTION("bytes") {
    texture.levels[0].pop_back();
  }
  SECTION("levels") {
    texture.info.levels = 2;
  }
  CHECK_THROWS_WITH(Textures().set("flare", texture), StartsWith("flare: "));
}

TEST_CASE("a rebaked texture is reloaded and a damaged one is not") {
  const TempDir dir;
  const fs::path file = dir / "flare.ktx2";
  write_square(file, 8);
  Textures textures(dir.path());
  const std::uint64_t first = textures.get("flare").revision;
  CHECK(textures.reload_changed().empty());

  write_text(file, "not a texture");
  const std::vector<Reload> failed = textures.reload_changed();
  REQUIRE(failed.size() == 1);
  CHECK_THAT(failed[0].error.value_or(""), StartsWith(file.string()));
  CHECK(textures.get("flare").revision == first);
  CHECK(textures.reload_changed().empty());

  write_square(file, 16);
  const std::vector<Reload> reloaded = textures.reload_changed();
  REQUIRE(reloaded.size() == 1);
  CHECK(reloaded[0].name == "flare");
  CHECK_FALSE(reloaded[0].error);
  CHECK(textures.get("flare").source_size() == Size{16, 16});
  CHECK(textures.get("flare").revision != first);
}

TEST_CASE("the stars follow a change to their texture") {
  Textures textures = plain_textures();
  Backdrop backdrop(textures);
  CHECK(draws_of(backdrop.build({}, {.screen = old_screen}), Part::stars).empty());
  textures.set("space", texture_of(Grid<Rgba8>({360, 360}, white)));
  CHECK(draws_of(backdrop.build({}, {.screen = old_screen}), Part::stars).size() == 1);
}

}  // namespace
}  // namespace sunbake::test
