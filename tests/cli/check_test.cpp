// `sunbake check`: what it lets through, and what it must not.
#include <nlohmann/json.hpp>

#include "cli/support/project.hpp"
#include "sunbake/write.hpp"

namespace sunbake::test {
namespace {

namespace fs = std::filesystem;

// A project with art/sun.tga, and its bake in out/.
struct Baked : Project {
  Baked() {
    write_tga("art/sun.tga", glow({.size = {32, 32}, .reach = 0.6F}));
    expect(0, {"bake", "art", "-o", "out", "--scale", "4"});
  }

  void change_bake(const std::function<void(Texture&)>& change) const {
    Texture baked = texture("out/sun.ktx2");
    change(baked);
    write_texture(*this / "out/sun.ktx2", Container::ktx2, baked);
  }

  nlohmann::json measured(int status) const {
    return expect_json(status, {"check", "art/sun.tga", "out/sun.ktx2"})
        .at("/textures/0/outputs/0/check"_json_pointer);
  }

  Names failing_checks() const {
    const auto check = measured(1);
    Names failing;
    for (const std::string name : {"light", "likeness", "border", "mips", "chain"}) {
      if (check.at(name + "_passed") == false) failing.push_back(name);
    }
    return failing;
  }
};

// A glow whose alpha falls with its colour.
Pixels fading_sprite() {
  Pixels pixels = glow({.size = {32, 32}});
  for (Rgba8& texel : pixels.values()) texel[alpha_channel] = texel[0];
  return pixels;
}

TEST_CASE("check shows every level of one file") {
  const Baked project;
  const Finished checked = project.expect(0, {"check", "art/sun.tga", "out/sun.ktx2"});
  CHECK_THAT(checked.out, says("128x128") && says("16x16") && says("1x1") && !says("FAIL"));
  CHECK(checked.err.empty());
}

TEST_CASE("check fails one dim mip unless the tolerance allows it") {
  const Baked project;
  project.change_bake([](Texture& texture) {
    std::vector<std::byte>& level = texture.levels[2];
    for (std::size_t red = 0; red < level.size(); red += 4) {
      level[red] = static_cast<std::byte>(std::to_integer<int>(level[red]) * 95 / 100);
    }
  });
  CHECK(project.failing_checks() == Names{"light"});
  CHECK_THAT(project.expect(1, {"check", "art", "out"}).err, says("level 2 (32x32)"));
  project.expect(0, {"check", "art", "out", "--tolerance", "10"});
}

TEST_CASE("check fails a shifted picture of equal light") {
  const Baked project;
  project.write_tga("art/sun.tga", glow({.size = {32, 32}, .shift = 1, .reach = 0.6F}));
  CHECK(project.failing_checks() == Names{"likeness"});
}

TEST_CASE("check fails one lit texel on the border") {
  const Baked project;
  project.change_bake([](Texture& texture) { texture.levels[1][0] = std::byte{1}; });
  CHECK(project.failing_checks() == Names{"border"});
}

TEST_CASE("check fails a bake of another size") {
  const Baked project;
  project.write_tga("art/sun.tga", glow({.size = {24, 24}}));
  CHECK_THAT(project.expect(1, {"check", "art", "out"}).err, says("is stale"));
  project.write_tga("foreign/sun.tga", glow({.size = {64, 64}}));
  CHECK_THAT(project.expect(1, {"check", "art", "foreign"}).err, says("no whole multiple"));
  project.write_tga("art/sun.tga", glow({.size = {64, 64}, .reach = 0.6F}));
  CHECK_THAT(project.expect(1, {"check", "art", "out"}).err, says("from a source of 32x32"));
}

TEST_CASE("check fails a copy of the source only when told the scale") {
  const Baked project;
  project.expect(0, {"check", "art", "out", "--scale", "4"});
  project.expect(0, {"check", "art/sun.tga", "art/sun.tga"});
  CHECK_THAT(project.expect(1, {"check", "art/sun.tga", "art/sun.tga", "--scale", "4"}).err,
             says("a scale of 1, not 4"));
  project.expect(2, {"check", "art", "out", "--scale", "0"});
}

TEST_CASE("check names a mip that is not the level above it, and the place") {
  const Baked project;
  project.change_bake([](Texture& texture) {
    std::vector<std::byte>& level = texture.levels[2];
    std::rotate(level.begin(), level.begin() + 2 * 32 * 4, level.end());
  });
  CHECK(project.failing_checks() == Names{"mips"});
  const Finished checked = project.expect(1, {"check", "art/sun.tga", "out/sun.ktx2"});
  CHECK_THAT(checked.err, says("level 2 (32x32) is not the level above it halved, around"));
  CHECK_THAT(checked.out, says("FAIL: mip"));
  const auto levels = project.measured(1).at("levels");
  CHECK(levels[1].at("mismatch").is_null());
  CHECK(levels[2].at("mismatch").at("width") == 4);
}

TEST_CASE(
    "BC7 passes where its blocks cannot hold the picture, and fails with a mip out of place") {
  const Project project;
  Pixels confetti = glow({.size = {32, 32}});
  const Pixels colours = noise({32, 32});
  for (int y = 4; y < 12; ++y) std::copy_n(&colours(4, y), 8, &confetti(4, y));
  project.write_tga("a.tga", confetti, AlphaMode::straight);
  project.expect(
      0, {"bake", "a.tga", "-o", "out", "--pixel", "bc7", "--scale", "4", "--method", "filter"});

  Texture baked = project.texture("out/a.ktx2");
  std::vector<std::byte>& level = baked.levels[1];
  std::rotate(level.begin(), level.begin() + 16, level.end());
  write_texture(project / "out/a.ktx2", Container::ktx2, baked);
  CHECK_THAT(project.expect(1, {"check", "a.tga", "out"}).err,
             says("level 1 (64x64) is not the level above"));
}

TEST_CASE("check fails a chain that stops part of the way down") {
  const Baked project;
  project.change_bake([](Texture& texture) { texture.levels.resize(texture.info.levels = 3); });
  CHECK(project.failing_checks() == Names{"chain"});
  CHECK_THAT(project.expect(1, {"check", "art", "out"}).err, says("3 levels of 8"));
}

TEST_CASE("check fails a bake from before a spark was added, and says where") {
  const Baked project;
  Pixels edited = glow({.size = {32, 32}, .reach = 0.6F});
  for (int y = 4; y < 7; ++y) std::fill_n(&edited(24, y), 3, Rgba8{30, 20, 10, 255});
  project.write_tga("art/sun.tga", edited);
  CHECK_THAT(project.expect(1, {"check", "art", "out", "--tolerance", "9"}).err,
             says("around texel (25, 5) of the source"));
  const auto check = project.measured(1);
  CHECK(check.at("worst_patch_at").at("x") == 25);
  CHECK(check.at("worst_patch_percent") > 3);
}

TEST_CASE("check fails an opaque source's bake that is not opaque") {
  const Baked project;
  const int alpha = GENERATE(0, 128);
  project.change_bake([&](Texture& texture) {
    texture.info.alpha = AlphaMode::straight;
    for (std::vector<std::byte>& level : texture.levels) {
      for (std::size_t at = alpha_channel; at < level.size(); at += 4) level[at] = std::byte(alpha);
    }
  });
  CHECK_THAT(project.expect(1, {"check", "art", "out"}).err, says("in alpha"));
}

void expect_premultiplied_to_fail(const std::string& format) {
  const Project project;
  project.write_tga("a.tga", fading_sprite(), AlphaMode::straight);
  project.expect(0, {"bake", "a.tga", "-o", "out", "--alpha", "premultiplied", "--format", format});
  CHECK_THAT(project.expect(1, {"check", "a.tga", "out", "--alpha", "straight"}).err,
             says("marked as premultiplied"));
  project.expect(0, {"check", "a.tga", "out"});
}

TEST_CASE("check fails straight art that was baked as premultiplied") {
  expect_premultiplied_to_fail("ktx2");
}

TEST_CASE("an EXR records that it was baked as premultiplied") {
  expect_premultiplied_to_fail("exr");
}

TEST_CASE("a sprite that no game could add gets no warning about that") {
  const Project project;
  Pixels sprite = glow();
  for (Rgba8& texel : sprite.values())
    texel = texel[0] > 30 ? Rgba8{40, 40, 40, 255} : Rgba8{255, 255, 255, 0};
  project.write_tga("a.tga", sprite, AlphaMode::straight);
  CHECK(project.expect(0, {"bake", "a.tga", "-o", "out"}).err.empty());
}

TEST_CASE("colour under zero alpha is a warning, and a failure if alpha is separate") {
  const Project project;
  project.write_tga("a.tga", fading_sprite(), AlphaMode::straight);
  const auto bake_and_spread_red = [&](const std::string& alpha) {
    CHECK(project.expect(0, {"bake", "a.tga", "-o", "out", "--alpha", alpha}).err.empty());
    CHECK(project.expect(0, {"check", "a.tga", "out"}).err.empty());
    Texture baked = project.texture("out/a.ktx2");
    std::vector<std::byte>& level = baked.levels[0];
    for (std::size_t red = 0; red < level.size(); red += 4) {
      if (level[red + alpha_channel] == std::byte{0}) level[red] = std::byte{255};
    }
    write_texture(project / "out/a.ktx2", Container::ktx2, baked);
  };
  bake_and_spread_red("straight");
  const auto texture = project.expect_json(0, {"check", "a.tga", "out"}).at("textures").at(0);
  CHECK(texture.at("warnings").at(0).at("code") == "plain-colour");
  CHECK(texture.at("/outputs/0/check/plain_colour_error_percent"_json_pointer) > 100);
  project.expect(1, {"check", "a.tga", "out", "--alpha", "separate"});

  bake_and_spread_red("separate");
  CHECK_THAT(project.expect(1, {"check", "a.tga", "out"}).err, says("in red"));
}

TEST_CASE("in folders a source without a bake fails") {
  const Baked project;
  project.write_tga("art/more/new.tga");
  const Finished checked = project.expect(1, {"check", "art", "out"});
  CHECK_THAT(checked.err, says("art/more/new.tga") && !says("sun."));
  CHECK_THAT(checked.out, says("1 checked, 1 missing"));
}

TEST_CASE("a source is not its own bake") {
  const Baked project;
  project.expect(1, {"check", "art", "art"});
}

TEST_CASE("check reads the mips beside a PNG") {
  const Project project;
  project.write_tga("sun.tga");
  project.expect(0, {"bake", "sun.tga", "-o", "out", "--format", "png", "--png-mips"});
  write_file(project / "out/sun.mip3.png", encode_png(glow({.peak = 200}), AlphaMode::opaque));
  CHECK_THAT(project.expect(1, {"check", "sun.tga", "out/sun.png"}).err, says("level 3"));
  fs::remove(project / "out/sun.mip3.png");
  CHECK_THAT(project.expect(2, {"check", "sun.tga", "out/sun.png"}).err, says("sun.mip3.png"));
}

TEST_CASE("mips that a bake at another scale left beside a PNG fail no fresh bake") {
  const std::string scale = GENERATE("1", "3", "8");
  const Project project;
  project.write_tga("sun.tga");
  Arguments bake{"bake", "sun.tga", "-o", "out", "--format", "png", "--scale", scale};
  project.expect(0,
                 {"bake", "sun.tga", "-o", "out", "--format", "png", "--png-mips", "--scale", "4"});

  CHECK(project.expect(0, bake).err.empty());
  CHECK(project.expect(0, {"check", "sun.tga", "out"}).err.empty());

  bake.emplace_back("--png-mips");
  CHECK(project.expect(0, bake).err.empty());
  const Finished checked = project.expect(0, {"check", "sun.tga", "out/sun.png"});
  CHECK_THAT(checked.out, says("1x1"));
  CHECK(checked.err.empty());
}

TEST_CASE("check cannot pass on what it cannot read") {
  const Baked project;
  fs::create_directory(project / "empty");
  CHECK_THAT(project.expect(2, {"check", "empty", "out"}).err, says("empty: "));
  CHECK_THAT(project.expect(2, {"check", "typo", "out"}).err, says("typo: "));
  CHECK_THAT(project.expect(2, {"check", "art", "typo"}).err, says("typo: "));
  CHECK_THAT(project.expect(2, {"check", "art/sun.tga", "typo.dds"}).err, says("typo.dds: "));
  CHECK_THAT(project.expect(2, {"check", "art", "out/sun.ktx2"}).err, says("must be a folder"));
  fs::resize_file(project / "out/sun.ktx2", 5000);
  CHECK_THAT(project.expect(2, {"check", "art", "out"}).err, says("out/sun.ktx2: "));
}

}  // namespace
}  // namespace sunbake::test
