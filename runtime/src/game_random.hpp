// The game's random numbers: the linear congruential generator of its C library.
#pragma once

#include <cstdint>

namespace sunbake::runtime {

class GameRandom {
 public:
  /// From 0 to 32767.
  int next() {
    state_ = state_ * 214013U + 2531011U;
    return static_cast<int>(state_ >> 16 & 32767U);
  }

  /// From 0 to 1, both included.
  double unit() { return next() / 32767.0; }

 private:
  std::uint32_t state_ = 1;
};

}  // namespace sunbake::runtime
