// Scene files: reading them, refusing them, and playing them.
#include "cli/support/project.hpp"
#include "cli/view/playback.hpp"
#include "runtime/fixtures.hpp"

namespace sunbake::test {
namespace {

using view::Playback;
using view::read_scene;

const std::filesystem::path sample = source_dir() / "tests/runtime/version-1/scene.toml";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

void check_sample(const view::Scene& scene) {
  CHECK(scene.tick == 20);
  CHECK(
      (scene.parts.has(Part::sun) && !scene.parts.has(Part::dust) && !scene.parts.has(Part::ice)));
  CHECK(scene.detail == runtime::Detail::medium);
  CHECK(scene.viewpoint == Viewpoint::chase);
  CHECK(scene.field_of_view == radians(60));
  CHECK(scene.nebula == 5);
  const Landscape landscape = scene.landscape.value_or(Landscape{});
  CHECK(landscape.tiles == Size{16, 24});
  CHECK(landscape.tile_size == 500);
  CHECK(landscape.origin == Vec3{0, 100, 0});
  CHECK(landscape.tint == Rgb{1, 1, 0.5});
  CHECK(scene.functions.at(0).function.glsl.starts_with("// Every"));

  const PlanetKind& kind = *scene.planet_table.find(0x200);
  CHECK(Vec3{kind.spin, kind.tilt, kind.tilt_heading} == Near{Vec3{10, 20, 90} * radians(1)});
  CHECK(kind.ring_colour == Rgb{0.1F, 0.2F, 0.3F});
  CHECK(Vec2{kind.inner_edge, kind.outer_edge} == Vec2{0.9, 1.2});
  CHECK(kind.shell + kind.haze == "glowscattering");
  CHECK(kind.parameters[3] == 0.01F);
  CHECK(scene.planet_table.find(object_type::jupiter)->spin == -0.07);
  CHECK_FALSE(scene.planet_table.find(object_type::jupiter)->ring_colour);

  const Object& home = scene.planets.at(0).object;
  CHECK(home.base_type == object_type::titan);
  CHECK(home.texture == "venus");
  CHECK(home.reach == 4100);
  CHECK(scene.planets.at(1).object.texture == "jupiter");
  CHECK(scene.events.size() == 9);
}

TEST_CASE("a version 1 scene opens") {
  check_sample(read_scene(sample));
}

TEST_CASE("a scene as Windows saves it means the same") {
  const auto windows = [](const std::string& text) {
    return "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n");
  };
  std::string text = replaced(read_text(sample), "\"shaders/glow.glsl\"", "'shaders\\glow.glsl'");
  text = replaced(replaced(text, "number = 5", "number = 5.0"), "[16, 24]", "[16.0, 24.0]");
  text = replaced(replaced(text, "version = 1", "version = 1.0"), "\"venus\"", "\"venus.ktx2\"");
  const Project project;
  project.write("scène 1.TOML", windows(text));
  project.write("shaders/glow.glsl",
                windows(read_text(sample.parent_path() / "shaders/glow.glsl")));
  check_sample(read_scene(project / "scène 1.TOML"));
}

TEST_CASE("an empty scene has the game's sun and nebula") {
  const Project project;
  project.write("empty.toml", "");
  const Playback playback(read_scene(project / "empty.toml"));
  CHECK(playback.world().sky().sun == Near{Sky{}.sun});
  CHECK(playback.world().sky().wide_nebula.forward == Near{Sky{}.wide_nebula.forward});
}

TEST_CASE("a fault in a scene is given with its file and line") {
  const std::string planet = "[[planet]]\nposition = [0, 0, 1]\nradius = 1\n";
  const auto [text, message] = GENERATE_COPY(table<std::string, std::string>({
      {"[sun\n", "1: "},
      {"version = 2", "1: version 2 needs a newer sunbake"},
      {"\n[camra]", "2: unknown key \"camra\""},
      {"[camera]\n\nfow = 50", "3: unknown key \"fow\""},
      {"[camera]\nfov = 120", "2: fov must be from 34 to 94, not 120"},
      {"[camera]\nheading = nan", "2: heading expects a finite number"},
      {"[camera]\nposition = [1, 2]", "2: position expects a list of 3 numbers"},
      {"[camera]\nposition = [1, 2, '3']", "2: position expects a number"},
      {"[[camera]]", "1: camera expects a table"},
      {"[[camera.path]]\nroll = 1", "1: this table needs the key \"tick\""},
      {"[[sun.path]]\ntick = 5\n[[sun.path]]\ntick = 5", "4: a path's ticks must rise"},
      {"[sun]\nplanet_light = [255, 0, 0]", "2: planet_light must be from 0 to 1"},
      {"[nebula]\nnumber = 1.5", "2: number expects a whole number"},
      {"[nebula]\nnumber = 7", "2: number must be from 0 to 6"},
      {"hide = ['moon']", "1: hide cannot be \"moon\"; it is one of dome, nebula"},
      {"[landscape]\ntiles = [2000, 8]", "2: tiles must be from 1 to 1024"},
      {"[[function]]\nname = 'a'\nfile = 'absent.glsl'", "3: "},
      {"[[function]]\nname = 'a'\nfile = \"glsl\\new.glsl\"", "3: file holds a control character"},
      {"[[planet_kind]]\ntype = 1\nedges = [1.1, 1]", "3: edges are the inner, then a larger"},
      {"[[planet]]\ntype = 'venus'", "1: this table needs the key \"position\""},
      {planet + "type = 'pluto'", "4: type cannot be \"pluto\""},
      {planet + "type = 0x6A", "4: type 0x6a is not a planet's"},
      {planet + "type = 0x3DC", "4: that type is a marker's"},
      {planet + "type = 0x60", "1: this type has no texture of its own"},
      {planet + "type = 'venus'\nname = 'sun'", "5: the name \"sun\" is taken"},
      {"[[event]]\naction = 'destroy'\nobject = 'moon'", "3: object cannot be \"moon\""},
      {"[[event]]\naction = 'jump'\nnumber = 1", "3: unknown key \"number\""},
      {"[[event]]\naction = 'jump'\ntick = -1", "3: tick must be from 0 to 360000"},
      {repeated(planet, 1025), "3073: too many of \"planet\": the limit is 1024"},
      {repeated("[[event]]\n", 10'001), "10001: too many of \"event\": the limit is 10000"},
  }));
  const Project project;
  project.write("bad.toml", text);
  CHECK_THROWS_WITH(read_scene(project / "bad.toml"),
                    Catch::Matchers::StartsWith((project / "bad.toml").string() + ":" + message));
}

TEST_CASE("a path glides from key to key and leaps at a cut") {
  Playback playback(read_scene(sample));
  playback.advance_to(50);
  CHECK(playback.camera().position == Vec3{51, 2, 3});
  CHECK(playback.camera().aim.heading == 20);
  CHECK(playback.camera().aim.elevation == 5);
  playback.advance_to(150);
  CHECK(playback.world().sky().sun == Near{{707.107, 0, 707.107}, 0.001});
  CHECK(playback.camera().aim.elevation == 5);
  CHECK_FALSE(playback.frame(old_screen).cut);
  playback.advance_to(201);
  CHECK(playback.frame(old_screen).cut);
  CHECK(playback.frame(old_screen).camera.orientation.forward ==
        Near{{0.5 * std::cos(radians(5)), std::sin(radians(5)), 0.8627}});
  playback.advance_to(202);
  CHECK_FALSE(playback.frame(old_screen).cut);
  CHECK(playback.last_tick() == 400);
}

TEST_CASE("a scene's script runs by tick") {
  Playback playback(read_scene(sample));
  const World& world = playback.world();
  const auto planets_shown = [&] {
    std::string textures;
    for (const auto& [id, object] : world.objects()) {
      if (!object.disabled) textures += object.texture;
    }
    return textures;
  };
  CHECK(world.lights.back().colour == Rgb{1, 0.5, 0.25});
  playback.advance_to(39);
  CHECK(world.environment().effects_on == 4);
  CHECK(world.environment().nebula_shown == 5);
  CHECK(planets_shown() == "venus");

  playback.advance_to(50);
  CHECK(world.environment().effects_on == 5);
  CHECK(world.environment().nebula_shown == 1);
  CHECK(planets_shown() == "jupiter");
  CHECK(playback.frame(old_screen).jumping_in);

  playback.advance_to(60);
  CHECK(planets_shown().empty());
  CHECK_FALSE(playback.frame(old_screen).jumping_in);

  playback.advance_to(450);
  CHECK(world.now() == 50);
  CHECK(world.environment().effects_on == 0);
  CHECK(world.environment().nebula_shown == 1);
  CHECK(planets_shown() == "venus");
}

}  // namespace
}  // namespace sunbake::test
