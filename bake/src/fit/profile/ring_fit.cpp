#include "fit/profile/ring_fit.hpp"

#include <hwy/base.h>

#include "numeric/parallel.hpp"

namespace sunbake::baking {
namespace {

/// A slight pull toward the middle of each range, which settles a band of one flat colour.
constexpr float middle_weight = 0.02F;

/// The least noise assumed, in reaches. It narrows slowly, as a hard range far off gives no pull.
constexpr float widest_softness = 0.5F;
constexpr std::array<float, RingFit::most_polishing> polishing_softness{0.3F,   0.18F, 0.11F,
                                                                        0.065F, 0.05F, 0.05F};

/// How hard one end of a range pushes back, and how fast that grows, `t` deviations outside it:
/// a parabola and a line that follow the normal distribution's hazard function.
struct Push {
  explicit Push(const Rgba& t) {
    const Rgba onset = max(t + Rgba::all(2.2F), {});
    const Rgba curved = min(onset, Rgba::all(3.3F));
    stiffness = curved * (1 / 3.3F);
    force = stiffness * curved * 0.5F + (onset - curved);
  }
  Rgba force;
  Rgba stiffness;
};

/// Sums the samples' share of the normal equations, in floats, which is most of the fit's work.
class SampleSums {
 public:
  SampleSums(std::size_t size, std::size_t rings)
      : ring_weights(rings), products_(size), pulls_(size), widest_(size) {}

  SampleSums& operator+=(const SampleSums& other) {
    for (std::size_t ring = 0; ring < ring_weights.size(); ++ring)
      ring_weights[ring] += other.ring_weights[ring];
    for (std::size_t i = 0; i < pulls_.size(); ++i) {
      for (int back = 0; back < SplineRow::max_count; ++back)
        products_[i][back] += other.products_[i][back];
      pulls_[i] += other.pulls_[i];
      widest_[i] = std::max(widest_[i], other.widest_[i]);
    }
    return *this;
  }

  /// Adds weight / 2 * value^2 - pull * value, where value is the row's, to what is minimised.
  void add(const SplineRow& row, const Rgba& weight, const Rgba& pull) {
    widest_[row.first] = std::max(widest_[row.first], row.count);
    if (row.count <= SplineRow::footprint_count) {
      add_first<SplineRow::footprint_count>(row, weight, pull);
    } else {
      add_first<SplineRow::max_count>(row, weight, pull);
    }
  }

  CurveEquations equations() const {
    const auto size = static_cast<int>(pulls_.size());
    CurveEquations result{.values = std::vector<Doubles>(size)};
    result.matrix.reset(size);
    for (int i = 0; i < size; ++i) {
      for (int a = 0; a < widest_[i]; ++a) result.matrix.widen(i + a, a + 1);
      for (int back = 0; back < SplineRow::max_count; ++back)
        result.matrix.at(i, back) = Doubles(products_[i][back]);
      // Outweighs the floats' rounding, and pins the coefficients that nothing else does.
      result.matrix.at(i, 0) = result.matrix.at(i, 0) * (1 + 1e-6) + 1e-6;
      result.values[i] = Doubles(pulls_[i]);
    }
    return result;
  }

  std::vector<float> ring_weights;

 private:
  template <int count>
  void add_first(const SplineRow& row, Rgba weight, Rgba pull) {
    std::array<float, count> weights;
    std::copy_n(row.weights.begin(), count, weights.begin());
    Rgba* pulls = &pulls_[row.first];
    auto* products = &products_[row.first];
    HWY_UNROLL(12)
    for (int a = 0; a < count; ++a) {
      pulls[a] += pull * weights[a];
      const Rgba scaled = weight * weights[a];
      HWY_UNROLL(12)
      for (int b = 0; b <= a; ++b) products[a][a - b] += scaled * weights[b];
    }
  }

  std::vector<std::array<Rgba, SplineRow::max_count>> products_;
  std::vector<Rgba> pulls_;
  std::vector<int> widest_;
};

int ring_of(const Observation& seen) {
  return static_cast<int>(seen.sight.centre.radius);
}

}  // namespace

RingFit::RingFit(std::span<const Sample> samples, const Rgba& half_step, const Shape& shape)
    : half_step_(half_step), shape_(shape), curve_(0, {}) {
  extend(samples);
}

void RingFit::extend(std::span<const Sample> samples) {
  observations_.reserve(samples.size());
  for (const Sample& sample : samples.subspan(samples_.size()))
    observations_.push_back({sample.range.middle});
  samples_ = samples;
  set_geometry(shape_, curve_.edges());
}

void RingFit::set_geometry(const Shape& shape, std::vector<Edge> edges) {
  shape_ = shape;
  const RingMetric metric(shape);
  float farthest = edges.empty() ? 0 : edges.back().radius;
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    observations_[i].sight.centre = metric.at(samples_[i].position.x, samples_[i].position.y);
    farthest = std::max(farthest, observations_[i].sight.centre.radius);
  }
  curve_ = RingCurve(farthest + 1, std::move(edges));
  for_each_item(samples_.size(), [&](int /*part*/, std::size_t i) {
    Sight& sight = observations_[i].sight;
    sight = curve_.sight(metric, samples_[i].position, sight.centre, point_sampled_);
  });
  const int texels = static_cast<int>(curve_.outer_radius()) + 2;
  noise_.resize(texels, noise_.empty() ? half_step_ : noise_.back());
  prior_.resize(texels);
}

void RingFit::set_point_sampled() {
  point_sampled_ = true;
  set_geometry(shape_, curve_.edges());
}

void RingFit::refit() {
  run({.softness = widest_softness, .distrust = 0.02F, .steady_hue = false});
}

void RingFit::polish(int rounds) {
  const std::vector<Rgba> noise = noise_;  // as found before blunting adds to it
  for (const float softness : std::span(polishing_softness).first(rounds)) {
    prior_.blunt(noise);
    run({.softness = softness, .distrust = 0.6F, .steady_hue = true});
  }
}

void RingFit::run(const Round& round) {
  CurveEquations equations = weigh_samples(round);
  prior_.add_smoothness(curve_, equations);
  if (round.steady_hue) prior_.add_steady_hue(curve_, half_step_, equations);
  equations.matrix.solve(equations.values);
  std::ranges::transform(equations.values, curve_.coefficients.begin(), &Doubles::narrowed);

  for_each_item(observations_.size(), [&](int /*part*/, std::size_t i) {
    observations_[i].fitted = observations_[i].sight.row.apply(curve_.coefficients.data());
  });
  learn_noise();
  prior_.learn(curve_);
}

/// A sample is the curve plus normal noise, rounded. The logarithm of that likelihood is flat
/// within the sample's range and falls away outside; this takes the parabola that touches it.
CurveEquations RingFit::weigh_samples(const Round& round) {
  struct RingNoise {
    Rgba inverse_deviation;
    Rgba plain_weight;  ///< As least squares would have it.
  };
  std::vector<RingNoise> rings;
  rings.reserve(noise_.size());
  for (const Rgba& noise : noise_) {
    const Rgba deviation = max(noise, half_step_ * round.softness);
    rings.push_back({divide(Rgba::all(1), deviation),
                     divide(Rgba::all(1), square(deviation) + square(half_step_) * (1.0F / 3))});
  }

  std::vector parts(parts_for(samples_.size()),
                    SampleSums(curve_.coefficients.size(), rings.size()));
  for_each_item(samples_.size(), [&](int part, std::size_t i) {
    SampleSums& sums = parts[part];
    const Range& range = samples_[i].range;
    Observation& seen = observations_[i];
    const auto& [inverse, plain_weight] = rings[ring_of(seen)];
    const Rgba error = range.middle - seen.fitted;
    const Rgba too_dark = (error - range.half_step) * inverse;
    const Rgba too_bright = (error + range.half_step) * inverse * -1;
    const float trust =
        1 / (1 + round.distrust * square(largest(max(max(too_dark, too_bright), {}))));
    seen.weight = plain_weight * trust;
    sums.ring_weights[ring_of(seen)] += seen.weight[1];

    const Push up(too_dark);
    const Push down(too_bright);
    const Rgba stiffness = (up.stiffness + down.stiffness) * square(inverse) * trust;
    const Rgba inward = seen.weight * middle_weight;
    sums.add(seen.sight.row, stiffness + inward,
             stiffness * seen.fitted + (up.force - down.force) * inverse * trust +
                 inward * range.middle);
  });
  for (std::size_t part = 1; part < parts.size(); ++part) parts[0] += parts[part];
  prior_.set_evidence(parts[0].ring_weights, 1e-3F / square(half_step_[1]));
  return parts[0].equations();
}

void RingFit::learn_noise() {
  std::vector<Rgba> excess(noise_.size() + 2);
  std::vector<float> counts(excess.size());
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    const Range& range = samples_[i].range;
    const int ring = ring_of(observations_[i]);
    const Rgba outside = max(abs(range.middle - observations_[i].fitted) - range.half_step, {});
    // Capped, so that a few rays do not pass for noise all round the ring.
    excess[ring + 1] += noise_known_ ? min(outside, noise_[ring] * 2 + half_step_ * 0.5F) : outside;
    counts[ring + 1] += 1;
  }
  for (std::size_t ring = 0; ring < noise_.size(); ++ring) {
    const auto around = [&](const auto& sums) {
      return sums[ring] + sums[ring + 1] * 2 + sums[ring + 2];
    };
    const Rgba mean = around(excess) * (1 / std::max(around(counts), 1.0F));
    // The mean excess grows as the square of a small deviation, and is 0.8 of a large one.
    const Rgba variance = mean * half_step_ * 3 + square(mean * 1.25F);
    for (int c = 0; c < 4; ++c) noise_[ring][c] = std::sqrt(variance[c]);
  }
  noise_known_ = true;
}

float RingFit::misfit() const {
  const Rgba inverse = divide(Rgba::all(1), half_step_);
  double total = 0;
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    const Range& range = samples_[i].range;
    const Rgba outside =
        max(abs(range.middle - observations_[i].fitted) - range.half_step * 0.5F, {}) * inverse;
    total += magnitude(outside);
  }
  return static_cast<float>(total / static_cast<double>(std::max<std::size_t>(samples_.size(), 1)));
}

}  // namespace sunbake::baking
