// The committed stand-ins: that they are the generator's, and fit for what the runtime does to
// them.
#include "generator/stand_ins.hpp"

#include "sunbake/read.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace sunbake::stand_ins {
namespace {

Texels committed(const std::string& path) {
  const Image image = read_picture(test::source_dir() / "testdata" / path).image;
  Texels texels(image.size());
  std::ranges::transform(image.values(), texels.values().begin(), [](const Rgba& texel) {
    return round_colour({texel[0], texel[1], texel[2]}, rgb888);
  });
  return texels;
}

bool is_lit(const Rgba8& texel) {
  return texel[0] + texel[1] + texel[2] > 0;
}

bool has_black_border(const Texels& texels) {
  bool lit = std::ranges::any_of(texels.row(0), is_lit) ||
             std::ranges::any_of(texels.row(texels.height() - 1), is_lit);
  for (int y = 0; y < texels.height(); ++y)
    lit = lit || is_lit(texels.row(y).front()) || is_lit(texels.row(y).back());
  return !lit;
}

TEST_CASE("the committed stand-ins are what the generator makes") {
  const StandIns made = all();
  CHECK(made.size() == 26);
  for (const StandIn& stand_in : made) {
    INFO(stand_in.path << " is stale: build the target stand-ins");
    CHECK((committed(stand_in.path) == stand_in.texels));
  }
}

TEST_CASE("sun and flare stand-ins are RGB565 with black borders") {
  const auto [name, side] = GENERATE(table<std::string, int>({{"sunlayer1", 64},
                                                              {"sunlayer2", 256},
                                                              {"sunlayer3", 128},
                                                              {"sunflare1", 64},
                                                              {"sunflare2", 64},
                                                              {"sunflare3", 128},
                                                              {"sunflare4", 256}}));
  CAPTURE(name);
  const Texels texels = committed(name + ".tga");
  CHECK(texels.size() == Size{side, side});
  CHECK(has_black_border(texels));
  CHECK(std::ranges::all_of(texels.values(), [](const Rgba8& texel) {
    return (texel[0] & 7) == texel[0] >> 5 && (texel[1] & 3) == texel[1] >> 6 &&
           (texel[2] & 7) == texel[2] >> 5;
  }));
}

TEST_CASE("sky stand-ins show no seams") {
  for (int nebula = 1; nebula <= 7; ++nebula)
    CHECK(has_black_border(committed("sky/neb0" + std::to_string(nebula) + ".tga")));
  CHECK(has_black_border(committed("sky/pbang.tga")));
  CHECK(has_black_border(committed("sky/farast2.tga")));

  const Texels dome = committed("sky/starref12.tga");
  REQUIRE(dome.size() == Size{256, 256});
  CHECK(std::ranges::none_of(dome.row(0), is_lit));
  CHECK(std::ranges::none_of(dome.row(255), is_lit));
  for (int y = 0; y < 256; ++y) CHECK(dome(0, y) == dome(255, y));
}

}  // namespace
}  // namespace sunbake::stand_ins
