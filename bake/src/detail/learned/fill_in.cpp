#include "detail/learned/fill_in.hpp"

#include "detail/enlarge.hpp"
#include "detail/learned/network.hpp"
#include "numeric/filters.hpp"
#include "numeric/pictures.hpp"

namespace sunbake::baking {
namespace {

/// Larger tiles repeat less work along their edges, and smaller ones share better between threads.
constexpr int longest_tile_side = 128;

/// With no network, rings are trusted in full from this roundness on, where they leave a third of
/// the source's contrast, and not at all where they leave all of it.
constexpr float trusted_roundness = 0.75F;

float plain_ring_share(float roundness) {
  return smoothstep((roundness - 0.5F) / (trusted_roundness - 0.5F));
}

/// The means over the parts of a texel that each of `upsampling` x `upsampling` pixels covers.
Answers coarser(const Answers& answers, int upsampling) {
  const int span = network_upsampling / upsampling;
  const float share = 1.0F / square(span);
  Answers means{};
  for (int y = 0, row = 0; row < upsampling; ++row) {
    for (const int bottom = y + span; y < bottom; ++y) {
      const Answer* answer = &answers[y * network_upsampling];
      for (Answer& mean : std::span(means).subspan(row * upsampling, upsampling)) {
        for (const Answer* end = answer + span; answer != end; ++answer) {
          mean.correction += answer->correction * share;
          mean.shares += answer->shares * share;
        }
      }
    }
  }
  return means;
}

/// The network's answers are not quite symmetrical, which would crease a mirrored edge. So its say
/// fades out over the last texel before one.
float say_at(int pixel, int length, int upsampling, Wrap wrap) {
  if (wrap != Wrap::mirror) return 1;
  return smoothstep((std::min(pixel, length - 1 - pixel) - 0.5F) / upsampling);
}

std::vector<Rect> tiles_of(Size size) {
  const int columns = (size.width + longest_tile_side - 1) / longest_tile_side;
  const int rows = (size.height + longest_tile_side - 1) / longest_tile_side;
  std::vector<Rect> tiles;
  for (int i = 0; i < columns * rows; ++i) {
    const int left = i % columns * size.width / columns;
    const int top = i / columns * size.height / rows;
    tiles.push_back({left,
                     top,
                     {(i % columns + 1) * size.width / columns - left,
                      (i / columns + 1) * size.height / rows - top}});
  }
  return tiles;
}

/// Turns the enlarged residual into the detail layer, a tile at a time.
class TileFiller {
 public:
  /// `rings` and `rays` are the proposals, as fine as `detail`.
  TileFiller(const Evidence& evidence, const Image& rings, const Rays& rays, Image& detail)
      : evidence_(evidence),
        rings_(rings),
        rays_(rays),
        detail_(detail),
        upsampling_(detail.width() / evidence.size().width) {}

  void fill(const Rect& tile, Enlarge how) {
    const auto needs_network = [&](const Yardstick& yardstick) {
      return how == Enlarge::learned && !yardstick.is_flat();
    };
    Region needed{tile.y};
    for (int y = tile.y; y < tile.bottom(); ++y) {
      Run& run = needed.runs.emplace_back();
      for (int x = tile.x; x < tile.right(); ++x) {
        const Yardstick yardstick = evidence_.yardstick(x, y);
        if (needs_network(yardstick)) {
          run = run.joined({x, x + 1});
        } else {
          const float share = plain_ring_share(yardstick.roundness);
          draw_texel(x, y, [share](int, int, int, Rgba&) { return share; });
        }
      }
    }
    run_network(evidence_, needed, [&](int x, int y, const Answers& answers) {
      const Yardstick yardstick = evidence_.yardstick(x, y);
      if (!needs_network(yardstick)) return;
      if (upsampling_ == network_upsampling) return follow(answers, yardstick, x, y);
      follow(coarser(answers, upsampling_), yardstick, x, y);
    });
  }

  /// Sums of the squares of what the rings add.
  double proposed() const { return proposed_; }
  double kept() const { return kept_; }

 private:
  /// Draws a texel as squared_errors() in bake/learn/network.py reads the answers for its pixels.
  void follow(const Answers& answers, const Yardstick& yardstick, int x, int y) {
    const ColourAxes axes = evidence_.axes();
    const Wrapping wrap = evidence_.wrap();
    // The first share is a doubt, which counts for less the rounder the place is.
    const Rgba gain{-2 * (1 - yardstick.roundness), 1, 1, 1};
    draw_texel(x, y, [&](int part, int u, int v, Rgba& pixel) {
      const Answer& answer = answers[part];
      const Rgba shares =
          clamp((answer.shares + Rgba::all(0.25F)) * gain + Rgba{1, 0, 0, 0}, {}, Rgba::all(1));
      const Rgba noise{shares[2], shares[3], shares[3], shares[3]};
      const float say = say_at(u, detail_.width(), upsampling_, wrap.x) *
                        say_at(v, detail_.height(), upsampling_, wrap.y);
      pixel +=
          axes.colour(answer.correction * yardstick.unit - axes.components(pixel) * noise) * say;
      if (!rays_.finer.empty()) pixel += rays_.colour * (rays_.finer(u, v) * shares[1]);
      return shares[0];
    });
  }

  /// `change(part, u, v, pixel)` returns the share of the rings to keep in each pixel of a texel.
  template <typename Change>
  void draw_texel(int x, int y, Change change) {
    Rgba proposed;
    Rgba kept;
    const int left = x * upsampling_;
    const int top = y * upsampling_;
    for (int v = top, part = 0; v < top + upsampling_; ++v) {
      for (int u = left; u < left + upsampling_; ++u) {
        Rgba pixel = detail_(u, v);
        const float share = change(part++, u, v, pixel);
        const Rgba added = rings_.empty() ? Rgba{} : rings_(u, v);
        detail_(u, v) = pixel - added * (1 - share);
        proposed += square(added);
        kept += square(added) * share;
      }
    }
    proposed_ += sum(proposed);
    kept_ += sum(kept);
  }

  const Evidence& evidence_;
  const Image& rings_;
  const Rays& rays_;
  Image& detail_;
  int upsampling_;
  double proposed_ = 0;
  double kept_ = 0;
};

}  // namespace

Filling fill_in(const Source& source, const Rounding& rounding, const Residual& residual,
                const Analysis& analysis, Enlarge how, int upsampling) {
  const Model& model = analysis.model;
  const Image rings =
      model.profile.empty() ? Image() : propose_rings(model, residual.rings, upsampling);
  const Rays rays =
      how == Enlarge::learned
          ? propose_rays(residual.picture, source, rounding.typical_half_step(), model, upsampling)
          : Rays{.averaged = Grid<float>(model.size)};
  const Evidence evidence(source, rounding, residual, rays, analysis.point_sampled);
  Image detail = enlarge(residual.picture, upsampling, model.wrap);

  const std::vector<Rect> tiles = tiles_of(model.size);
  std::vector<TileFiller> fillers(tiles.size(), TileFiller(evidence, rings, rays, detail));
  parallel_for(static_cast<int>(tiles.size()), [&](int i) { fillers[i].fill(tiles[i], how); });
  double proposed = 0;
  double kept = 0;
  for (const TileFiller& filler : fillers) {
    proposed += filler.proposed();
    kept += filler.kept();
  }
  return {std::move(detail), proposed > 0 ? static_cast<float>(kept / proposed) : 0};
}

}  // namespace sunbake::baking
