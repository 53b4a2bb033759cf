// How close each way of enlarging comes to the picture that a source was made from.
#pragma once

#include <string>
#include <vector>

#include "bake/quality/originals.hpp"
#include "sunbake/bake.hpp"

namespace sunbake::test {

/// One level of an 8-bit texture, as stored.
Image level_of(const Texture& texture, int level = 0);

/// Level 0 of a default bake by this method.
Image baked(const Picture& picture, Method method = Method::fit,
            Enlarge enlarge = Enlarge::learned);

/// Straight alpha's colour times that alpha, which is how it shows over black.
Image multiplied(Image straight);

/// Three-lobed Lanczos enlargement, rounded to 8 bits: what a one-line resize gives.
Image lanczos(const Image& picture, int scale);

/// Over red, green and blue, in decibels.
double psnr(const Image& picture, const Image& original);

/// Means over several seeds and sizes, in decibels.
struct Score {
  std::string name;
  double fit = 0;
  double plain = 0;  ///< The fit without the network.
  double rings = 0;
  double lanczos = 0;
  double least_gain = 0;  ///< The fit's over Lanczos, in the worst case.
};

/// Every family from RGB565, then the round ones from sources made in other ways.
std::vector<std::string> score_names();
Score score(const std::string& name);

}  // namespace sunbake::test
