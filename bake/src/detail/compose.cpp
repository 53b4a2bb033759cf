#include "detail/compose.hpp"

#include <hwy/base.h>

#include "detail/learned/network.hpp"
#include "numeric/parallel.hpp"

namespace sunbake::baking {
namespace {

/// With no network, rings are trusted in full from this roundness on, where they leave a third of
/// the source's contrast, and not at all where they leave all of it.
constexpr float trusted_roundness = 0.75F;

/// An answer, as errors_of() in bake/learn/network.py reads it.
struct Recipe {
  Rgba correction;
  Rgba shares;  ///< Of the rings, the rays, and noise on the first colour axis and on the others.
};

Recipe plain_recipe(float roundness) {
  return {{}, {smoothstep((roundness - 0.5F) / (trusted_roundness - 0.5F)), 0, 0, 0}};
}

Recipe learned_recipe(const Answer& answer, const Normalisation& scale, const ColourAxes& axes) {
  // The first share is a doubt, which counts for less the rounder the place is.
  const Rgba gain{-2 * (1 - scale.roundness), 1, 1, 1};
  return {axes.colour(answer.correction * scale.unit),
          clamp((answer.shares + Rgba::all(0.25F)) * gain + Rgba{1, 0, 0, 0}, {}, {1, 2, 1, 1})};
}

/// The network's answers are not quite symmetrical, which would crease a mirrored edge. So they
/// fade out over the last texel before one.
float edge_fade(int pixel, int length, int upsampling, Wrap wrap) {
  if (wrap != Wrap::mirror) return 1;
  return smoothstep((std::min(pixel, length - 1 - pixel) - 0.5F) / upsampling);
}

struct TileSums {
  ColourSum light;
  ColourSum room;
  ColourSum proposed;  ///< The squares of what the rings add,
  ColourSum kept;      ///< and of what stays of that.
};

class TileComposer {
 public:
  TileComposer(const Proposals& proposals, const PictureTraits& traits, const Rect& tile,
               Image& picture)
      : proposals_(proposals),
        axes_(traits.axes),
        room_(room_for(traits.storage)),
        tile_(tile),
        picture_(picture),
        row_(proposals, tile),
        area_(
            proposals.padded(tile, Network::support(proposals.model.size) + FeatureMaps::support)),
        features_(proposals, traits, area_),
        scales_(Grid<Normalisation>::unfilled(tile.size)) {}

  TileSums compose(Enlarge how) {
    Region needed{area_.top()};
    for (int y = 0; y < tile_.size.height; ++y) {
      Run& run = needed.runs.emplace_back();
      for (int x = 0, u = area_.left(); x < tile_.size.width; ++x, ++u) {
        if (row_.is_settled(x, y)) continue;
        scales_(x, y) = features_.normalisation(u, y + area_.top());
        if (how == Enlarge::learned && !scales_(x, y).is_flat()) run = run.joined({u, u + 1});
      }
    }
    const auto compose_row = proposals_.has_rings() ? row_composer<true>() : row_composer<false>();
    Network network(features_, needed, proposals_.upsampling);
    for (int y = 0; y < tile_.size.height; ++y) {
      network.answer(y + area_.top(), needed.runs[y]);
      for (int part = 0; part < proposals_.upsampling; ++part) {
        row_.move_to(y * proposals_.upsampling + part);
        (this->*compose_row)(y, part, network);
      }
    }
    return sums_;
  }

 private:
  using RowComposer = void (TileComposer::*)(int y, int part_y, const Network& network);

  /// This is the innermost loop, so it is compiled for each case.
  template <bool has_rings>
  RowComposer row_composer() const {
    constexpr std::array by_parts{&TileComposer::compose_parts<has_rings, 1>,
                                  &TileComposer::compose_parts<has_rings, 2>,
                                  &TileComposer::compose_parts<has_rings, 4>};
    return by_parts[proposals_.upsampling / 2];
  }

  template <bool has_rings, int parts>
  void compose_parts(int y, int part_y, const Network& network) {
    const int v = (tile_.y + y) * parts + part_y;
    const Wrapping wrap = proposals_.model.wrap;
    const bool fades = wrap.x == Wrap::mirror || wrap.y == Wrap::mirror;
    const Rgba main_colour = axes_.colour({1, 0, 0, 0});
    Rgba* pixel = &picture_(tile_.x * parts, v);
    Rgba light;
    Rgba room;
    Rgba proposed;
    Rgba kept;
    for (int x = 0; x < tile_.size.width; ++x) {
      if (row_.is_settled(x, y)) {
        const Rgba own = row_.limits(x, 0).floor;
        pixel = std::fill_n(pixel, parts, own);
        light += own * parts;
        continue;
      }
      const Normalisation scale = scales_(x, y);
      const Answer* answers = scale.is_flat() ? nullptr : network.answers(x + area_.left(), part_y);
      std::array<Rgba, parts> values;  // A store to the picture might change anything, so it waits.
      HWY_UNROLL(4)
      for (int part = 0; part < parts; ++part) {
        const auto [correction, shares] = answers != nullptr
                                              ? learned_recipe(answers[part], scale, axes_)
                                              : plain_recipe(scale.roundness);
        const Rgba residual = row_.residual(x, part);
        Rgba change = correction - residual * shares[3] -
                      main_colour * (dot(main_colour, residual) * (shares[2] - shares[3]));
        if (fades) {
          change = change * edge_fade(v, picture_.height(), parts, wrap.y) *
                   edge_fade((tile_.x + x) * parts + part, picture_.width(), parts, wrap.x);
        }
        Rgba rings = proposals_.residual.black;
        if constexpr (has_rings) {
          const Rgba smooth = row_.smooth_rings(x, part);
          const Rgba sharpening = row_.rings(x, part) - smooth;
          rings = smooth + sharpening * shares[0] +
                  proposals_.rays.colour * (row_.rays(x, part) * shares[1]);
          proposed += square(sharpening);
          kept += square(sharpening) * shares[0];
        }
        const Limits limits = row_.limits(x, part);
        const Rgba value = clamp(rings + residual + change, limits.floor, limits.ceiling);
        light += value;
        room += room_(limits, value);
        values[part] = value;
      }
      pixel = std::ranges::copy(values, pixel).out;
    }
    sums_.light += light;
    sums_.room += room;
    sums_.proposed += proposed;
    sums_.kept += kept;
  }

  const Proposals& proposals_;
  ColourAxes axes_;
  Room room_;
  Rect tile_;
  Image& picture_;
  ProposalRow row_;
  PaddedTile area_;
  FeatureMaps features_;
  Grid<Normalisation> scales_;
  TileSums sums_;
};

}  // namespace

Composition compose(const Proposals& proposals, const PictureTraits& traits, Enlarge how) {
  const auto [width, height] = proposals.model.size;
  Image picture = Image::unfilled({width * proposals.upsampling, height * proposals.upsampling});
  const std::vector<Rect> tiles = tiles_of(proposals.model.size);
  std::vector<TileSums> sums(tiles.size());
  parallel_for(static_cast<int>(tiles.size()), [&](int i) {
    sums[i] = TileComposer(proposals, traits, tiles[i], picture).compose(how);
  });
  const auto mean_of = [&, area = static_cast<double>(picture.size().area())](auto part) {
    ColourSum total;
    for (const TileSums& tile : sums) total += tile.*part;
    return total.over(area);
  };
  const float proposed = sum(mean_of(&TileSums::proposed));
  return {std::move(picture), mean_of(&TileSums::light), room_for(traits.storage),
          mean_of(&TileSums::room), proposed > 0 ? sum(mean_of(&TileSums::kept)) / proposed : 0};
}

}  // namespace sunbake::baking
