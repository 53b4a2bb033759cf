// Lights, markers, the planet table and the environment's state, against their worked examples.
#include "runtime/fixtures.hpp"
#include "support/catch.hpp"

namespace sunbake::test {
namespace {

using Effects = std::pair<std::uint32_t, std::uint32_t>;

Effects on_and_asked(const World& world) {
  return {world.environment().effects_on, world.environment().effects_asked};
}

void show_nebula(World& world, int nebula) {
  world.request_nebula(nebula);
  world.jump();
}

struct LoggedWorld : World {
  LoggedWorld() {
    log = [this](std::string_view message) { messages.emplace_back(message); };
  }
  std::vector<std::string> messages;
};

TEST_CASE("each mask receives its own lights") {
  World world;
  CHECK(world.lights[2].colour == Rgb{0, 0.5F, 1});
  show_nebula(world, 1);
  show_nebula(world, 0);
  for (const Mode mode : {Mode::original, Mode::enhanced}) {
    const auto light = [&](Vec3 normal, unsigned mask) {
      return illumination(world.lights, normal, mask, mode);
    };
    CHECK(light({-1, 0, 0}, light_mask::model_with_components) == Near{{0.3447, 0.5772, 1}});
    CHECK(light({-1, 0, 0}, light_mask::model) == Near{{0.2803, 0.4430, 0.7561}});
    const unsigned mask =
        mode == Mode::original ? light_mask::original_planet : light_mask::enhanced_planet;
    CHECK(light({1, 0, 0}, mask) == Near{{0.8805, 0.8805, 0.7044}});
    CHECK(light({-1, 0, 0}, mask) == Rgb{});
  }
  CHECK(illumination(world.lights, {1, 0, 0}, light_mask::enhanced_planet, Mode::original) ==
        Rgb{});
}

TEST_CASE("a sun marker aims the sun and the keys and mirrors the dome") {
  World world;
  world.create({.type = object_type::sun_marker});
  CHECK(length(world.sky().sun) == Approx(1000));
  world.update();
  const Mat3& dome = world.sky().dome;
  CHECK(world.sky().sun == Near{{0, 0, -1000}});
  CHECK(dome.forward == Near{{0.9806, -0.0863, -0.1761}});
  CHECK(dot(cross(dome.right, dome.down), dome.forward) == Approx(-1));

  const ObjectId later =
      world.create({.type = object_type::sun_marker, .orientation = rotation_y(radians(90))});
  world.update();
  CHECK(world.sky().sun == Near{{-1000, 0, 0}});
  CHECK(world.sky().sun_sprites == Near{{-1000, 0, 0}});
  CHECK(dome * default_sun_direction() == Near{{-1, 0, 0}});
  for (const Light& light : world.lights) {
    CHECK((light.direction == Near{{-1, 0, 0}}) == (light.kind == LightKind::key));
  }

  world.set_disabled_at_next_jump(later, true);
  world.update();
  CHECK(world.sky().sun == Near{{0, 0, -1000}});
}

TEST_CASE("a nebula marker moves only the patch that is shown") {
  World world;
  const Sky before = world.sky();
  const Mat3 aim = rotation_x(0.5);
  world.create({.type = object_type::nebula_marker, .orientation = aim});
  world.request_nebula(5);
  world.update();
  CHECK(world.sky().narrow_nebula == aim);
  CHECK(world.sky().wide_nebula == before.wide_nebula);
  CHECK(world.sky().sun_sprites == before.sun_sprites);
  CHECK(world.sky().sun == default_sun_direction());
  for (const Light& light : world.lights) {
    if (light.kind != LightKind::fill) continue;
    CHECK(light.direction == aim.forward);
    CHECK(light.colour == Near{{0.92, 0.66, 0.33}});
  }
}

TEST_CASE("effects wait for a jump except for the bombardment") {
  LoggedWorld world;
  SECTION("ice") {
    world.set_effect(0, true);
    CHECK(on_and_asked(world) == Effects{0, 1});
    world.jump();
    CHECK(on_and_asked(world) == Effects{1, 1});
    world.set_effect(32, false);
    CHECK(on_and_asked(world) == Effects{1, 0});
    world.start_mission();
    CHECK(on_and_asked(world) == Effects{0, 0});
  }
  SECTION("the bombardment loses a waiting request") {
    world.set_effect(0, true);
    world.set_effect(2, true);
    CHECK(on_and_asked(world) == Effects{4, 4});
    world.jump();
    CHECK(on_and_asked(world) == Effects{4, 4});
  }
  SECTION("any other is logged") {
    world.set_effect(1, true);
    world.jump();
    CHECK(on_and_asked(world) == Effects{0, 0});
    CHECK_THAT(world.messages.at(0), Catch::Matchers::StartsWith("effect 1 is not implemented"));
  }
}

TEST_CASE("a nebula request waits for a jump and outlasts the mission") {
  LoggedWorld world;
  world.request_nebula(3);
  world.start_mission();
  CHECK(world.environment().nebula_shown == 0);
  world.jump();
  world.start_mission();
  CHECK(world.environment().nebula_shown == 3);
  CHECK(world.messages.empty());

  for (const int nebula : {7, -1}) show_nebula(world, nebula);
  CHECK(world.environment().nebula_shown == 3);
  CHECK(world.messages.size() == 2);
}

TEST_CASE("an object is disabled or enabled once at the next jump") {
  World world;
  const ObjectId ship = world.create({.type = 1});
  world.set_disabled_at_next_jump(ship, true);
  CHECK_FALSE(world.find(ship)->disabled);
  world.jump();
  CHECK(world.find(ship)->disabled);
  world.find(ship)->disabled = false;
  world.jump();
  CHECK_FALSE(world.find(ship)->disabled);

  world.set_disabled_at_next_jump(ship, true);
  world.start_mission();
  const ObjectId next = world.create({.type = 1});
  world.set_disabled_at_next_jump(ship, true);
  world.jump();
  CHECK(world.find(ship) == nullptr);
  CHECK_FALSE(world.find(next)->disabled);
}

TEST_CASE("the planet table is the game's") {
  for (const int type : {0x5F, 0x69, 0xC9, 0xD3}) CHECK(is_planet_type(type));
  for (const int type : {0x5E, 0x6A, 0xC8, 0xD4}) CHECK_FALSE(is_planet_type(type));

  const PlanetTable table;
  const auto check = [&](int type, int twin, Rgb colour, double outer) {
    for (const PlanetKind* row : {table.find(type), table.find(twin)}) {
      REQUIRE(row != nullptr);
      CHECK(row->spin == -0.07);
      CHECK(row->ring_colour == colour);
      CHECK(row->inner_edge == 0.85);
      CHECK(row->outer_edge == outer);
    }
  };
  check(0x5F, 0xC9, {0.1F, 0.15F, 0.2F}, 0.95);
  check(0x61, 0xCB, {0.15F, 0.2F, 0.2F}, 0.95);
  check(0x64, 0xCE, {0.2F, 0.2F, 0.15F}, 1.005);
  check(0x69, 0xD3, {0.2F, 0.2F, 0.15F}, 1.005);
  CHECK(table.rows().size() == 8);
}

TEST_CASE("the planet table holds 64 rows") {
  PlanetTable table;
  for (int type = 1000; table.rows().size() < 64; ++type) table.set({.type = type});
  CHECK_THROWS_AS(table.set({.type = 2000}), Error);
  table.set({.type = object_type::neptune, .spin = 1});
  CHECK(table.find(object_type::neptune)->spin == 1);
}

TEST_CASE("planets spin and lean whether disabled or not") {
  World world;
  world.planet_table.set({.type = 500, .spin = 0.1, .tilt = 0.4, .tilt_heading = radians(90)});
  const ObjectId neptune = world.create({.type = object_type::neptune, .disabled = true});
  const ObjectId leaning = world.create({.type = 500});
  const ObjectId modded = world.create({.type = 501, .base_type = object_type::neptune});

  world.advance_to(500);
  CHECK(-world.drawn_orientation(leaning).down == Near{{0.3894, -0.9211, 0}});
  CHECK(world.drawn_orientation(leaning).forward == Near{{-0.4416, -0.1867, 0.8776}});
  CHECK(world.live_entry(leaning)->turn == Approx(2 * std::numbers::pi - 0.5));
  world.advance_to(1000);
  CHECK(world.live_entry(neptune)->turn == Approx(0.7));
  CHECK(world.drawn_orientation(neptune).forward == Near{{0.6442, 0, 0.7648}});
  CHECK(world.drawn_orientation(modded) == world.drawn_orientation(neptune));
}

TEST_CASE("64 planets are live and each removes only its own entry") {
  LoggedWorld world;
  CHECK(world.live_entry(world.create({.type = object_type::saturn})) == nullptr);
  std::vector<ObjectId> ids(65);
  for (ObjectId& id : ids) id = world.create({.type = object_type::venus});
  CHECK(world.live_planets().size() == 64);
  CHECK(world.live_entry(ids[64]) == nullptr);
  CHECK(world.messages.size() == 1);

  world.destroy(ids[64]);
  CHECK(world.live_planets().size() == 64);
  world.destroy(ids[10]);
  CHECK(world.live_planets().size() == 63);
  CHECK(world.live_entry(ids[10]) == nullptr);
  CHECK(world.live_entry(ids[63]) != nullptr);
  CHECK(world.live_entry(world.create({.type = object_type::venus})) != nullptr);
  world.end_mission();
  CHECK(world.live_planets().empty());
}

}  // namespace
}  // namespace sunbake::test
