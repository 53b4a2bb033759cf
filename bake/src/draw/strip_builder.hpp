// Turns unrounded, premultiplied rows into a strip as files store it.
#pragma once

#include <vector>

#include "draw/frames.hpp"
#include "numeric/codes.hpp"
#include "sunbake/bake.hpp"

namespace sunbake::baking {

/// Noise does not average out over so few texels, so such a level is rounded to keep its mean,
/// and must be built as one strip.
inline bool too_small_to_dither(Size level) {
  return level.area() <= Size{64, 64}.area();
}

class StripBuilder {
 public:
  /// `frames` are the level's, and must outlive the builder.
  StripBuilder(const Model& model, const Frames& frames, const DrawOptions& options, int level);

  void start(int first_row, int end_row);
  int next_row() const { return next_row_; }
  bool wants_row_before(int end) const { return next_row_ < std::min(end, end_row_); }
  /// `rows` lie around next_row().
  void add(const RowWindow& rows);
  Strip strip() const;

 private:
  const Planes& finished(const RowWindow& rows);
  void dither(int y, const Planes& stored, Rgba8* out);
  void round_keeping_mean(int y, const Planes& light, const Planes& stored, Rgba8* out);

  const Frames& frames_;
  DrawOptions options_;
  bool straight_alpha_;
  bool needs_margin_;
  float ceiling_;
  ColourSpace colour_space_;
  int level_;
  Size level_size_;

  int first_row_ = 0;
  int next_row_ = 0;
  int end_row_ = 0;
  std::vector<Rgba8> rounded_;
  std::vector<Rgba> unrounded_;

  Planes finished_row_;
  Planes straight_row_;
  Planes code_row_;
  Rgba owed_;  ///< The light that rounding has so far left out.
};

}  // namespace sunbake::baking
