// The ring recipe of the OpenReliant project, stage by stage. Distances are in source texels.
#pragma once

#include <vector>

#include "numeric/angles.hpp"
#include "sunbake/bake.hpp"

namespace sunbake::baking::recipe {

/// One level of each RGB565 channel; alpha counts as green does.
inline constexpr Rgba level{1.0F / 31, 1.0F / 63, 1.0F / 31, 1.0F / 63};

/// Of the points a quarter texel apart within two texels of the middle, the one around which
/// rings vary least in colour.
Vector roundest_centre(const Image& picture);

inline constexpr int bins_per_texel = 8;

struct Bin {
  Rgba colour;
  bool one_colour = false;  ///< Every texel at this distance has it.
};

/// Colour by distance from the centre.
std::vector<Bin> bin_by_distance(const Image& picture, Vector centre);

/// The step between two flat rings.
struct Step {
  float from = 0;  ///< The span that it replaces in the profile.
  float to = 0;
  float radius = 0;  ///< Where a hard edge keeps the span's light.
  Rgba inner;
  Rgba outer;
  bool smooth = false;  ///< One of a run that rounding cut out of a gradient.
};

std::vector<Step> find_steps(const std::vector<Bin>& bins);

/// The bins with their steps drawn in: ramps where smooth, and `edge_width` wide elsewhere.
Profile draw_profile(const std::vector<Bin>& bins, const std::vector<Step>& steps,
                     float edge_width);

/// What `rings` leave of the picture, averaged along the radius and rid of rounding noise.
Image find_rays(const Image& picture, Vector centre, const Profile& rings);

/// All of the above. Fills in the shape, profile and detail of `analysis.model`.
void analyse(const Source& source, Detail detail, Analysis& analysis);

}  // namespace sunbake::baking::recipe
