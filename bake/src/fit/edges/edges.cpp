#include "fit/edges/edges.hpp"

#include <limits>
#include <optional>

#include "numeric/band_matrix.hpp"
#include "numeric/doubles.hpp"

namespace sunbake::baking {
namespace {

constexpr int most_edges = 32;  // bounds the time that noise can take
constexpr float window = 1.2F;  // texels to either side of an edge that have a say in it

constexpr int least_texels = 10;           // a trial has five unknowns
constexpr float point_trial_width = 0.3F;  // for point samples, as the centre is not yet exact
constexpr float first_step = 0.15F;        // texels, in the search for an edge's radius
constexpr std::array soft_widths{0.3F, 0.55F, 0.8F};
constexpr float gentle_width = 1.3F;

/// A texel within this share of a step from either end is not blended.
constexpr float unblended_share = 0.1F;
/// In reaches. Under this, rounding alone would hide the blending.
constexpr float least_unblended_jump = 16;

constexpr float least_jump = 1.3F;         // levels of the source; one level is a terrace
constexpr double least_evidence = 4;       // squared deviations
constexpr double most_straying = 0.06;     // of the jump, as a root mean square
constexpr double blending_misfit = 0.016;  // likewise

/// The width in texels of an edge that strays the most, and the least width worth drawing.
constexpr float widest_doubt = 1.1F;
constexpr float narrowest_doubt = 0.2F;

struct Candidate {
  float radius = 0;
  Rgba jump;
  float strength = 0;  ///< The jump in levels of the source.
  bool alone = false;  ///< It falls about as far over four texels as over one.
};

/// Places where the curve falls by over a level within a texel, and much less on either side.
std::vector<Candidate> find_candidates(const RingFit& fit) {
  constexpr int steps = 2 * knots_per_texel;  // to a texel
  const RingCurve& curve = fit.curve();
  const Rgba per_level = divide(Rgba::all(0.5F), fit.typical_half_step());
  std::vector<Rgba> colours(static_cast<int>(curve.outer_radius() * steps) + 2 * steps);
  for (std::size_t i = 0; i < colours.size(); ++i)
    colours[i] = curve.colour(0, static_cast<float>(i) / steps);
  const auto drop = [&](int i, int distance) {
    return colours[std::abs(i - distance)] - colours[i + distance];
  };
  const auto size_of = [&](int i, int distance) {
    return magnitude(drop(i, distance) * per_level);
  };

  std::vector<Candidate> candidates;
  for (int i = steps * 2 / 3; i + 2 * steps < static_cast<int>(colours.size()); ++i) {
    const float steepness = size_of(i, 1);
    if (steepness <= size_of(i - 1, 1) || steepness < size_of(i + 1, 1)) continue;
    const float strength = largest(abs(drop(i, steps / 2) * per_level));
    if (strength < least_jump || steepness < size_of(i, 3 * steps / 2) / 5) continue;
    const float spread = size_of(i, 2 * steps) / size_of(i, steps / 2);
    const bool alone = spread > 0.65F && spread < 1.1F;  // under 1 where the curve rings
    candidates.push_back({static_cast<float>(i) / steps, drop(i, steps / 2), strength, alone});
  }
  std::stable_sort(candidates.begin(), candidates.end(),
                   [](const Candidate& a, const Candidate& b) { return a.strength > b.strength; });
  return candidates;
}

/// Between the last texel of one colour and the first of another. A centre that is slightly off
/// puts the two in the wrong order.
struct Gap {
  float last_inside = 0;
  float first_outside = std::numeric_limits<float>::max();

  float middle() const { return (last_inside + first_outside) / 2; }
};

/// The radius in `gap` whose circle comes nearest to the area, and so the light, of its texels.
float radius_keeping_light(const Shape& shape, const Gap& gap) {
  const float radius = gap.middle();
  if (shape.sides > 0 || shape.stretch > 1 || gap.first_outside < gap.last_inside) return radius;
  float texels = 0;
  for (auto y = static_cast<int>(shape.centre_y - radius) - 1; y < shape.centre_y + radius; ++y) {
    const float half =
        std::sqrt(std::max(square(radius) - square(y + 0.5F - shape.centre_y), 0.0F));
    texels += std::floor(shape.centre_x + half - 0.5F) - std::floor(shape.centre_x - half - 0.5F);
  }
  const float clear = std::min(point_edge_width / 2, radius - gap.last_inside);
  return std::min(std::max(std::sqrt(texels / pi), gap.last_inside + clear),
                  gap.first_outside - clear);
}

/// The texels around one candidate. Errors are in units of the variance that rounding gives one.
class EdgeTrial {
 public:
  EdgeTrial(const RingFit& fit, const Candidate& candidate, bool point_sampled)
      : point_sampled_(point_sampled) {
    const Rgba unit = divide(Rgba::all(1), fit.typical_half_step());  // three channels of 1/3 each
    const float side = point_sampled ? 0 : 1;
    const float most_bend =
        fit.shape().sides > 0 ? 0.25F : 1;  // corners need more than one footprint
    expected_jump_ = candidate.jump * unit;
    const Rgba middle = fit.curve().colour(0, candidate.radius);
    for (std::size_t i = 0; i < fit.samples().size(); ++i) {
      const Observation& seen = fit.observations()[i];
      const RingPoint& at = seen.sight.centre;
      if (std::abs(at.radius - candidate.radius) > window || at.bend > most_bend) continue;
      const Rgba& colour = fit.samples()[i].range.middle;
      texels_.push_back({footprint_at(at, side), (colour - middle) * unit});
      smooth_error_ += sum(square((colour - seen.fitted) * unit));
    }
  }

  int texel_count() const { return static_cast<int>(texels_.size()); }
  double jump_energy() const { return dot(expected_jump_, expected_jump_); }
  double smooth_error() const { return smooth_error_; }

  /// What parts the texels of one side's colour from those of the other's, if none is blended.
  /// Least squares find that less surely, as they lean on the few texels nearest to it.
  std::optional<Gap> gap() const {
    if (texel_count() < least_texels || jump_energy() < square(least_unblended_jump)) return {};
    const auto height = [&](const Texel& texel) { return dot(texel.value, expected_jump_); };
    const auto [lowest, highest] = std::ranges::minmax(texels_, {}, height);
    Gap gap;
    for (const Texel& texel : texels_) {
      const float share = (height(texel) - height(lowest)) / (height(highest) - height(lowest));
      if (share > 1 - unblended_share) {
        gap.last_inside = std::max(gap.last_inside, texel.footprint.middle);
      } else if (share < unblended_share) {
        gap.first_outside = std::min(gap.first_outside, texel.footprint.middle);
      } else {
        return {};
      }
    }
    if (gap.last_inside - gap.first_outside > point_trial_width) return {};
    return gap;
  }

  struct Result {
    Edge edge;
    double error = 0;  ///< Summed squares.
    double jump = 0;   ///< As a share of the candidate's.
  };

  /// The best radius near `edge`'s for its width, by parabolas through ever closer trials.
  Result settle(Edge edge, float step) const {
    Result best = try_edge(edge);
    for (; step > 0.02F; step /= 3) {
      const double before = try_edge({best.edge.radius - step, edge.width}).error;
      const double after = try_edge({best.edge.radius + step, edge.width}).error;
      const double bend = std::max(before + after - 2 * best.error, 1e-12);
      const auto shift = static_cast<float>(std::clamp((before - after) / (2 * bend), -1.5, 1.5));
      const Result moved = try_edge({best.edge.radius + shift * step, edge.width});
      if (moved.error < best.error) best = moved;
    }
    return best;
  }

 private:
  struct Texel {
    Footprint footprint;
    Rgba value;
  };

  /// Least squares for a straight line on each side.
  Result try_edge(Edge edge) const {
    const float width = point_sampled_ ? std::max(edge.width, point_trial_width) : edge.width;
    std::vector<Rgba> terms(texels_.size());  // the weights of both lines' ends and slopes
    std::array<Rgba, 4> products{};
    std::array<Rgba, 4> pulls{};
    for (std::size_t i = 0; i < texels_.size(); ++i) {
      const float inside = texels_[i].footprint.share_inside(edge.radius, width);
      const auto [inner, outer] = texels_[i].footprint.split(inside);
      terms[i] = {inside, 1 - inside, inside * (inner - edge.radius),
                  (1 - inside) * (outer - edge.radius)};
      for (int k = 0; k < 4; ++k) {
        products[k] += terms[i] * terms[i][k];
        pulls[k] += texels_[i].value * terms[i][k];
      }
    }
    BandMatrix<Doubles, 4> matrix;
    matrix.reset(4);
    std::array<Doubles, 4> solution{};
    for (int k = 0; k < 4; ++k) {
      matrix.widen(k, k + 1);
      for (int back = 0; back <= k; ++back)
        matrix.at(k, back) += static_cast<double>(products[k][k - back]);
      matrix.at(k, 0) = matrix.at(k, 0) * (1 + 1e-5) + 1e-5;
      solution[k] = Doubles(pulls[k]);
    }
    matrix.solve(solution);
    std::array<Rgba, 4> lines;
    std::ranges::transform(solution, lines.begin(), &Doubles::narrowed);
    Rgba squares;
    for (std::size_t i = 0; i < texels_.size(); ++i) {
      const Rgba& t = terms[i];
      squares += square(texels_[i].value -
                        (lines[0] * t[0] + lines[1] * t[1] + lines[2] * t[2] + lines[3] * t[3]));
    }
    return {edge, sum(squares), dot(lines[0] - lines[1], expected_jump_) / jump_energy()};
  }

  bool point_sampled_;
  Rgba expected_jump_;
  std::vector<Texel> texels_;
  double smooth_error_ = 0;
};

/// The edge at a candidate, if it fits the texels as well as the smooth curve does, and clearly
/// better than a gentle slope.
std::optional<Edge> confirm(const RingFit& fit, const Candidate& candidate) {
  const EdgeTrial trial(fit, candidate, fit.point_sampled());
  if (trial.texel_count() < least_texels) return std::nullopt;
  if (const auto gap = trial.gap(); gap && fit.point_sampled()) return Edge{gap->middle(), 0};
  const auto hard = trial.settle({candidate.radius, 0}, first_step);
  auto best = hard;
  for (const float width : soft_widths) {
    const auto soft = trial.settle({best.edge.radius, width}, first_step / 3);
    if (soft.error < best.error) best = soft;
  }
  const double noise = std::max(best.error / trial.texel_count(), 1.0);
  const double gentle = trial.settle({best.edge.radius, gentle_width}, first_step / 3).error;
  const bool sudden = gentle - best.error > least_evidence * noise;
  // At a lone step the smooth curve follows a paint program's blending better, but only by ringing.
  const double blending =
      0.05 + (candidate.alone ? square(blending_misfit) * trial.jump_energy() : 0);
  const bool fits = best.error < 1.05 * (trial.smooth_error() + blending * trial.texel_count());
  // A step much taller than the curve's, between lines that lean against it, is a thin ring's
  // flank.
  const bool is_step = best.jump > 0.5 && best.jump < (best.edge.width > 0 ? 1.25 : 1.35);
  // An outline that strays from the shape would leave blots beside a crisp edge.
  const double straying =
      fit.point_sampled() ? 0 : (noise - 1.5) / (square(most_straying) * trial.jump_energy());
  const bool keeps_shape = straying < 1;
  if (!(sudden && fits && is_step && keeps_shape)) return std::nullopt;
  Edge edge = hard.error - best.error < 2 * least_evidence + noise ? hard.edge : best.edge;
  // The more it strays, the softer it is drawn, so that nothing jumps when it is an edge no longer.
  const float doubt_width = widest_doubt * static_cast<float>(straying);
  if (doubt_width > narrowest_doubt) edge.width = std::max(edge.width, doubt_width);
  return edge;
}

}  // namespace

bool has_point_sampled_edge(const RingFit& fit) {
  const std::vector<Candidate> candidates = find_candidates(fit);
  if (candidates.empty()) return false;
  const Edge strongest{candidates.front().radius, 0};
  const EdgeTrial points(fit, candidates.front(), true);
  if (points.gap()) return true;
  const EdgeTrial areas(fit, candidates.front(), false);
  const double error = points.settle(strongest, first_step).error;
  return points.texel_count() >= least_texels && error < points.smooth_error() &&
         error < 0.6 * areas.settle(strongest, first_step).error;
}

std::vector<Edge> parted_edges(const RingFit& fit) {
  std::vector<Edge> edges = fit.curve().edges();
  for (int i = 0; i < std::ssize(edges); ++i) {
    // Not the jump at the edge itself, which misplaced texels may have flattened.
    const Rgba jump = fit.curve().colour(i, edges[i].radius - window / 2) -
                      fit.curve().colour(i + 1, edges[i].radius + window / 2);
    const EdgeTrial trial(fit, {edges[i].radius, jump}, true);
    if (const auto gap = trial.gap()) edges[i] = {radius_keeping_light(fit.shape(), *gap), 0};
  }
  return edges;
}

std::vector<Edge> find_edges(const RingFit& fit) {
  std::vector<Edge> edges;
  int trials = 0;
  for (const Candidate& candidate : find_candidates(fit)) {
    const auto too_close = [&](float radius) {
      return std::any_of(edges.begin(), edges.end(), [&](const Edge& edge) {
        return std::abs(edge.radius - radius) < least_edge_gap;
      });
    };
    if (too_close(candidate.radius)) continue;
    if (++trials > most_edges) break;
    const auto edge = confirm(fit, candidate);
    if (edge && edge->radius > least_edge_gap / 2 && !too_close(edge->radius))
      edges.push_back(*edge);
  }
  std::sort(edges.begin(), edges.end(),
            [](const Edge& a, const Edge& b) { return a.radius < b.radius; });
  return edges;
}

}  // namespace sunbake::baking
