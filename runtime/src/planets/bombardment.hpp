// Planet Bombard: ten flashes that burst round three spots on Titan.
#pragma once

#include <array>
#include <span>

#include "game_random.hpp"
#include "planets/placed_planet.hpp"

namespace sunbake::runtime {

/// How much a flash has grown, and its grey, `age` ticks after it burst.
double flash_scale(double age);
double flash_grey(double age);

class Bombardment {
 public:
  struct Flash {
    double side = 0;  ///< As it bursts.
    bool showing = false;
    double time = 0;  ///< When it burst, or when it next will.
    Mat3 place;       ///< In Titan's frame; forward points to it.
  };

  Bombardment();

  std::span<const Flash> flashes() const { return flashes_; }

  /// For a new mission.
  void reset();

  /// Bursts and ends the flashes that are due.
  void step(double now);

  /// Steps, if the effect is on and Titan is in sight. Only enhanced mode then draws anything.
  void draw(DrawList& list, const View& view, const World& world);

 private:
  Mat3 random_place();

  GameRandom random_;
  std::array<Flash, 10> flashes_;
};

}  // namespace sunbake::runtime
