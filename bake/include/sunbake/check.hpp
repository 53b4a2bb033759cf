// Whether a baked texture has its source's light, looks like it, and keeps its border black.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "sunbake/source.hpp"
#include "sunbake/texture.hpp"

namespace sunbake {

struct CheckLimits {
  double tolerance = 0.01;  ///< Of each channel's light, as a share of the source's.
  double likeness = 0.03;   ///< The largest CheckResult::unlikeness that passes.
};

/// The mean of red, green, blue and alpha, in the terms of Source::light.
using Light = std::array<double, 4>;

struct LevelResult {
  Size size;
  Light light{};
  int channel = 0;  ///< The worst: of those that fail, if any does.
  /// That channel's, signed, as a share of the source's light. If the source has none, 1 on
  /// failing.
  double error = 0;
  /// Each channel is within the tolerance, or within one 8-bit step over the shorter side.
  bool light_passed = true;
  /// The outermost texels are black, or need not be: the source's are lit, or it is the larger.
  bool border_passed = true;
};

struct CheckResult {
  Light source_light{};
  std::vector<LevelResult> levels;
  Image drawn_back;  ///< Level 0 averaged down to the source's size.
  /// How far `drawn_back` is from the source, beyond its rounding and grain, over its contrast.
  double unlikeness = 0;

  bool light_passed = true;   ///< On every level.
  bool border_passed = true;  ///< On every level.
  bool likeness_passed = true;

  bool passed() const { return light_passed && border_passed && likeness_passed; }
};

/// Adds up a texture strip by strip. Its alpha and colour space are taken to be the source's.
class Checker {
 public:
  /// `source` must outlive the checker. Throws Error unless `size` is a whole multiple of its size.
  Checker(const Source& source, Size size, int levels);
  ~Checker();
  Checker(Checker&&) noexcept;
  Checker& operator=(Checker&&) noexcept;

  /// Measures Strip::rounded, or Strip::unrounded if that is empty. Safe from several threads.
  void add(const Strip& strip);

  /// Call once, after every row has been added.
  CheckResult finish(const CheckLimits& limits = {});

 private:
  struct Sums;
  std::unique_ptr<Sums> sums_;
};

}  // namespace sunbake
