// Whether a baked texture has its source's light, looks like it, keeps its border black, and has
// mips that follow from it. The check uses none of the fit's guesses, Source::depth included.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "sunbake/bake.hpp"
#include "sunbake/source.hpp"
#include "sunbake/texture.hpp"

namespace sunbake {

struct CheckLimits {
  double tolerance = 0.01;  ///< Of each channel's light, as a share of the source's.
  double likeness = 0.03;   ///< The largest `unlikeness` and `worst_patch` that pass.
  bool clip = false;        ///< Whether Source::clipped_light may be missing from the bake.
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
  /// Where, in its own texels, it is farthest from the level above halved, if that is too far.
  std::optional<Rect> mismatch;
  /// If it is a sheet's cell that fails, and not the whole: that cell, in source texels. `channel`
  /// and `error` are then the cell's.
  std::optional<Rect> cell;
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

  /// The most that a few texels together hold what the other picture has nowhere near them, as a
  /// share of the source's range, and where that is in source texels.
  double worst_patch = 0;
  Rect worst_patch_at;
  bool patch_passed = true;

  bool chain_passed = true;  ///< There is one level, or every level down to 1 x 1.
  bool mips_passed = true;   ///< No level has a `mismatch`.

  /// Straight alpha only: the error of level 0's light as a game that ignores alpha sees it, in
  /// the worst channel. No picture can always hold this too, so it is no part of passed().
  double plain_colour_error = 0;
  bool plain_colour_held = true;
  bool may_be_added = false;  ///< The source is black under its clear texels, so that can matter.

  /// The share of `source_light` that the output cannot hold. The levels' errors count it, and
  /// they fail for it unless CheckLimits::clip is set.
  double clipped = 0;

  bool passed() const {
    return light_passed && border_passed && likeness_passed && patch_passed && chain_passed &&
           mips_passed;
  }
};

/// Adds up a texture strip by strip. Its alpha and colour space are taken to be the source's.
class Checker {
 public:
  /// `source` must outlive the checker. Throws Error unless `size` is a whole multiple of its size.
  Checker(const Source& source, Size size, int levels);
  /// As above, and if `texture.pixel` is made of blocks, its mips may be as far off as those are.
  Checker(const Source& source, const TextureInfo& texture);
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

/// One form in which a drawing is kept.
struct Encoding {
  TextureInfo info;
  /// Keeps the strip, and hands `read_back` the texels that a reader will get. It is called as a
  /// StripSink is. If it is unset, the strip is measured as it was drawn.
  std::function<void(const Strip& strip, const StripSink& read_back)> store;
};

/// Draws the model once, and checks it in each encoding.
std::vector<CheckResult> draw_and_check(const Source& source, const Model& model,
                                        const DrawOptions& options,
                                        std::span<const Encoding> encodings,
                                        const CheckLimits& limits = {});

}  // namespace sunbake
