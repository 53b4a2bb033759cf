// Turns unrounded, premultiplied rows into a strip as files store it.
#pragma once

#include <vector>

#include "draw/planes.hpp"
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
  /// `hidden_colour` is used with straight alpha, and must outlive the builder.
  StripBuilder(const Model& model, const Image& hidden_colour, const DrawOptions& options,
               int level);

  void start(int first_row, int end_row);
  /// Rows come in order. Those outside the strip are passed over.
  void add(int y, const Planes& row);
  Strip strip() const;

 private:
  const Planes& unmultiplied(int y, const Planes& row);
  void dither(int y, const Planes& stored, Rgba8* out);
  void round_keeping_mean(int y, const Planes& light, const Planes& stored, Rgba8* out);

  const Image& hidden_colour_;
  DrawOptions options_;
  bool straight_alpha_;
  ColourSpace colour_space_;
  int level_;
  Size level_size_;

  int first_row_ = 0;
  int end_row_ = 0;
  std::vector<Rgba8> rounded_;
  std::vector<Rgba> unrounded_;

  Planes hidden_row_;
  int hidden_row_index_ = -1;
  Planes straight_row_;
  Planes code_row_;
  Rgba owed_;  ///< The light that rounding has so far left out.
};

}  // namespace sunbake::baking
