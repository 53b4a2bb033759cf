// Dust: a cube of motes that repeats through space, and shows the camera's speed.
#pragma once

#include <array>

#include "sky/glare.hpp"
#include "sky/streaks.hpp"
#include "view.hpp"

namespace sunbake::runtime {

/// From the eye to the nearest copy of a mote, in whole units.
Vec3 mote_offset(Vec3 mote, Vec3 eye);

/// `share` is the light that its streak leaves to each pixel.
double mote_brightness(double distance, double share);

class Dust {
 public:
  using Motes = std::array<Vec3, 200>;

  Dust();

  const Motes& motes() const { return motes_; }
  void draw(DrawList& list, const View& view, const Glare& glare, bool jumping_in);

 private:
  Motes motes_;
  StreakBuffer streaks_{motes_.size()};
};

}  // namespace sunbake::runtime
