// The redraw: source -> model -> mip chain. Nothing here opens a file or prints.
//
//   const Source source = prepare(picture);
//   const Texture texture = draw_texture(analyse(source).model);
//
// Work is spread over the caller's TBB arena. The bytes do not depend on threads, CPU or compiler.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "sunbake/model.hpp"
#include "sunbake/source.hpp"
#include "sunbake/texture.hpp"

namespace sunbake {

inline constexpr int default_scale = 8;
inline constexpr int max_scale = 32;

enum class Method {
  fit,     ///< The fine picture that, averaged over each texel and rounded, gives the source.
  rings,   ///< OpenReliant's ring recipe.
  filter,  ///< Catmull-Rom enlargement. At scale 1, level 0 is the source.
};

enum class Detail {
  automatic,  ///< Decide from the pixels.
  round,      ///< Rings alone.
  rays,       ///< Rings, and what they leave: rays and ragged rims.
};

/// How the fit fills in what rings leave.
enum class Enlarge {
  learned,  ///< A small network.
  plain,    ///< Catmull-Rom.
};

struct AnalysisOptions {
  Method method = Method::fit;
  Detail detail = Detail::automatic;
  int scale = default_scale;  ///< The scale at which the light is made exact.
  /// With Method::fit: no rings, rays or sharpening. For a picture whose fit fails the check.
  bool safe = false;
  Enlarge enlarge = Enlarge::learned;
  bool rings = true;   ///< With Method::fit: whether any are looked for.
  float strength = 1;  ///< From a plain enlargement, at 0, to the whole redraw.
};

/// A step in the profile, as found in the source.
struct Edge {
  float radius = 0;  ///< Source texels.
  float width = 0;   ///< Source texels; 0 is hard.
};

/// A model, and what was learnt on the way to it.
struct Analysis {
  Model model;
  std::vector<Edge> edges;
  bool point_sampled = false;  ///< The source's texels are single samples, not averages.
  bool dithered = false;       ///< The source was dithered, and its grain has been left out.
  bool fell_back = false;      ///< No rings fit, so the model is its detail layer alone.
  float not_round = 0;         ///< The share of the source's variance, 0 to 1, that rings leave.
};

/// Finds the model of a source, with its light restored. Throws as output_size() does, and for
/// a Source that breaks the rules of source.hpp.
Analysis analyse(const Source& source, const AnalysisOptions& options = {});

/// The two steps of analyse(), for a caller who chooses the scale between them. The first takes the
/// largest scale that may be chosen.
Analysis find_model(const Source& source, const AnalysisOptions& options = {});
void restore_light(const Source& source, const AnalysisOptions& options, Model& model);

/// For scales 1, 2 and 4: the area, in source texels, that would look different at twice the scale,
/// to a game that filters bilinearly.
using ScaleGains = std::array<float, 3>;
ScaleGains scale_gains(const Model& model);

/// The size of level 0. Throws Error if the scale is out of range or a side passes
/// `max_output_side`; the message gives the largest scale that fits.
Size output_size(Size source, int scale);

struct DrawOptions {
  int scale = default_scale;
  bool mips = true;        ///< Every level down to 1 x 1, or level 0 alone.
  bool rounded = true;     ///< Fill Strip::rounded.
  bool unrounded = false;  ///< Fill Strip::unrounded.
};

/// Called from several threads at once, in any order. The strip's memory is reused afterwards.
using StripSink = std::function<void(const Strip&)>;

/// What draw() makes of this model, as 8-bit RGBA.
TextureInfo texture_info(const Model& model, const DrawOptions& options = {});

/// Hands every row of every level to `sink` once. An exception from the sink ends the drawing
/// and is thrown on. Throws Error for a model that breaks the rules of model.hpp.
void draw(const Model& model, const DrawOptions& options, const StripSink& sink);

/// The whole dithered 8-bit mip chain, in memory.
Texture draw_texture(const Model& model, int scale = default_scale);

/// The model drawn at `scale` and averaged back to its own size: what to check it against when it
/// has no source.
Source as_source(const Model& model, int scale = default_scale);

}  // namespace sunbake
