// Flare files: every key, every way that an editor saves one, and every way that one is wrong.
#include "cli/support/project.hpp"
#include "runtime/fixtures.hpp"
#include "sunbake/runtime/flare.hpp"

namespace sunbake::test {
namespace {

std::filesystem::path sample() {
  return source_dir() / "tests/runtime/version-1/lens.flare.toml";
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string as_utf16(std::u16string text, bool big_endian) {
  text.insert(0, 1, u'\uFEFF');
  std::string bytes;
  for (const char16_t unit : text) {
    for (const bool high : {big_endian, !big_endian}) {
      bytes += static_cast<char>(high ? unit >> 8 : unit & 255);
    }
  }
  return bytes;
}

TEST_CASE("a flare file of version 1 opens whole") {
  const Flare flare = read_flare(sample());
  CHECK(flare.fade_in == 0.25);
  CHECK(flare.fade_out == 0.5);
  CHECK(flare.off_screen);
  CHECK(flare.size_by_distance == Curve{{{10, 1}, {100, 0.5}}});
  CHECK(flare.strength == Fades{{{{0, 1}, {1, 0.5}}}, {{{0.5, 1}, {1, 0}}}, {{{0, 0.75}}}});
  CHECK(flare.strength_by_distance == Curve{{{0, 1}, {200, 0}}});
  REQUIRE(flare.elements.size() == 6);
  CHECK(flare.elements[0] ==
        FlareElement{.texture = "parts/sheet",
                     .cell = 5,
                     .grid = Size{4, 2},
                     .place = -0.5,
                     .axis_angle = radians(90),
                     .travel = {1, 0.5},
                     .across = 0.125,
                     .offset = {0.25, -0.25},
                     .size = {64, 32},
                     .size_unit = SizeUnit::pixels,
                     .keep_aspect = false,
                     .rotation = radians(180),
                     .follow_axis = true,
                     .distortion = Distortion{{2, 3}, {{{0.5, 0}, {1, 1}}}, true},
                     .tint = {2, 0, 0.4F},
                     .radial_tint = {{{1, 0, 0}, {0, 0, 1}}},
                     .angular_tint = {{{0, 1, 0}}},
                     .cutoff = Cutoff{1.5, 0.5},
                     .takes_light_colour = false,
                     .opacity = 0.5,
                     .blend = FlareBlend::over,
                     .layer = FlareLayer::scene,
                     .fades = {{{{1, 2}}}, {{{0, 3}}}, {{{0.5, 0}, {0.5, 1}}}},
                     .by_strength = {{{0, 1}}},
                     .origin = sample().string() + ":14"});

  const FlareElement& middle = flare.elements[2];
  CHECK(middle.rect == Rect{1, 2, {3, 4}});
  CHECK(middle.blend == FlareBlend::screen);
  CHECK(middle.keep_aspect);
  CHECK(middle.place == 0.5);
  CHECK(middle.size == Vec2{0.75, 0.75});
  CHECK(middle.rotation == Approx(radians(45)));
  CHECK(middle.tint == Rgb{0.5, 0.5, 0});
  CHECK(flare.elements[3].place == -1);

  // The Mersenne twister's first six numbers from its usual seed, over 2^32, are 0.814724,
  // 0.135477, 0.905792, 0.835009, 0.126987 and 0.968868.
  const FlareElement& varied = flare.elements[4];
  CHECK(varied.size_unit == SizeUnit::source);
  CHECK(varied.place == Near{{1.629448}});
  CHECK(varied.across == Near{{-0.729046}});
  CHECK(varied.size.x == Near{{2.811584}});
  CHECK(varied.rotation == Near{{radians(60.30162)}});
  CHECK(varied.tint == Near{Vec3{1, 0.968868, 0} * 0.626987});
}

TEST_CASE("a flare file is the same however it was saved") {
  const std::string text = read_text(sample());
  const auto flare_of = [](const std::string& bytes) { return parse_flare(bytes, sample()); };
  const Flare clean = read_flare(sample());
  const std::string windows = replaced(text, "\n", "\r\n");
  CHECK(flare_of("\xEF\xBB\xBF" + windows) == clean);
  CHECK(flare_of(replaced(text, "\n", "\r")) == clean);
  CHECK(flare_of(as_utf16({windows.begin(), windows.end()}, false)) == clean);
  CHECK(flare_of(as_utf16({text.begin(), text.end()}, true)) == clean);
  CHECK(flare_of(replaced(text, "rotation = 180", "rotation\t=\t180.0  # 180\xB0, in Latin-1")) ==
        clean);
  CHECK(flare_of(text + "# caf\xE9") == clean);
  CHECK(flare_of(replaced(text, "\"parts/sheet\"", "'parts\\sheet.TGA'")) == clean);
  CHECK(flare_of(replaced(text, "\"parts/sheet\"", "'parts/sheet.rings.toml'")) == clean);
  CHECK(flare_of(replaced(text, "\"pixels\"", "\"Pixels\"")) == clean);
  CHECK(flare_of(replaced(text, "cell = 5", "cell = 5.0").substr(0, text.size() + 1)) == clean);
  CHECK(
      flare_of(as_utf16(u"[[element]]\ntexture = '\u00E9\U0001F31E'", false)).elements[0].texture ==
      "\xC3\xA9\xF0\x9F\x8C\x9E");
}

TEST_CASE("a bad flare file gives its line and the cause") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"sise = 1", "3: unknown key \"sise\""},
      {"size = 'big'", "3: size expects a number"},
      {"size = -1", "3: size must be from 0 to 100"},
      {"size = nan", "3: size expects a finite number"},
      {"size = 0,5", "3: "},
      {"size = [1, 2, 3]", "3: size expects a list of 2"},
      {"size_unit = 'pixels'", "1: this table needs the key \"size\""},
      {"blend = 'multiply'", "3: blend cannot be \"multiply\"; it is one of add, screen, over"},
      {"tint = '#12345g'", "3: tint expects a colour"},
      {"tint = [255, 128, 0]", "3: tint must be from 0 to 1"},
      {"radial_tint = [1, 0, 0]", "3: each entry of radial_tint expects a colour"},
      {"by_angle = [0, 1]", "3: by_angle expects a number, or points"},
      {"by_angle = [[90, 1]]", "3: a first number in by_angle must be from 0 to 89"},
      {"by_edge = [\n[1, 0],\n[0, 1]]", "5: the points of by_edge must be in rising order"},
      {"grid = [2, 2]", "3: a grid needs a cell"},
      {"cell = 1.5", "3: cell expects a whole number"},
      {"cell = 0\nrect = [0, 0, 1, 1]", "4: give a cell or a rect"},
      {"rect = [0, 0, 0, 1]", "3: rect is [x, y, width, height]"},
      {"repeat = { to = 1 }", "3: this table needs the key \"count\""},
      {"repeat.count = 1e9", "3: count must be from 1 to 1024"},
      {"[[element]]\ntexture = 'b'\nrepeat.count = 1024",
       "5: with its repeats the flare passes 1024"},
      {"[[element]]\nplace = 1", "3: this table needs the key \"texture\""},
      {"[[element]]\ntexture = 'caf\xE9'", "4: texture holds a letter that is not UTF-8"},
      {"[[element]]\ntexture = \"art\\flare\"", "4: texture holds a control character"},
  };
  for (const auto& [lines, message] : cases) {
    CHECK_THROWS_WITH(parse_flare("[[element]]\ntexture = 'a'\n" + lines, "my.flare.toml"),
                      Catch::Matchers::StartsWith("my.flare.toml:" + message));
  }
  CHECK_THROWS_WITH(parse_flare("", "a"), "a:1: a flare needs at least one [[element]]");
  CHECK_THROWS_WITH(parse_flare("\nversion = 2", "a"),
                    says("a:2: version 2 needs a newer sunbake"));
  CHECK_THROWS_WITH(parse_flare(std::string(5 << 20, ' '), "a"), says("the limit is 4 MiB"));
  CHECK_THROWS_WITH(parse_flare(as_utf16({'#', 0xD800, '\n'}, false), "a"),
                    says("a: its text holds half of a letter"));
  CHECK_THROWS_WITH(read_flare("absent.flare.toml"), says("absent.flare.toml: "));
}

TEST_CASE("a flare file that is cut anywhere opens or gives a line") {
  const std::string text = read_text(sample());
  const std::string bytes =
      GENERATE(false, true) ? as_utf16({text.begin(), text.end()}, false) : text;
  int refused = 0;
  for (std::size_t length = 0; length < bytes.size(); length += 3) {
    try {
      parse_flare(bytes.substr(0, length), "cut");
    } catch (const Error& error) {
      refused += 1;
      REQUIRE_THAT(error.what(), Catch::Matchers::StartsWith("cut:") && !says("cut: "));
    }
  }
  CHECK(refused > 100);
}

TEST_CASE("a curve is level past its ends and may step") {
  const Curve curve{{{1, 2}, {3, 4}, {3, 8}, {5, 0}}};
  CHECK(curve.at(-9) == 2);
  CHECK(curve.at(2.5) == 3.5);
  CHECK(curve.at(3) == 8);
  CHECK(curve.at(9) == 0);
  CHECK(Curve{}.at(3) == 1);
}

}  // namespace
}  // namespace sunbake::test
