#include "fit/profile/tidy_profile.hpp"

#include <limits>

namespace sunbake::baking {
namespace {

constexpr int stops_per_texel = 4 * knots_per_texel;  // finer than scale 8 draws

Profile sample_band(const RingCurve& curve, int band) {
  const auto half_width = [&](int edge) {
    return edge < 0 || edge + 1 >= curve.band_count() ? 0 : curve.edges()[edge].width / 2;
  };
  const float middle = (curve.band_start(band) + curve.band_end(band)) / 2;
  const float from = std::min(curve.band_start(band) + half_width(band - 1), middle - 0.01F);
  const float to = std::max(curve.band_end(band) - half_width(band), middle + 0.01F);
  const int steps = static_cast<int>((to - from) * stops_per_texel) + 1;
  Profile stops;
  for (int i = 0; i <= steps; ++i) {
    const float radius = i == steps ? to : from + (to - from) * i / steps;
    stops.push_back({radius, curve.colour(band, radius)});
  }
  return stops;
}

/// The colour that nearly all of a band's own texels have, channel by channel.
void flatten(const RingFit& fit, const Source& source, int band, Profile& stops) {
  std::vector<Rgba> colours;
  for (std::size_t i = 0; i < fit.samples().size(); ++i) {
    const Sight& sight = fit.observations()[i].sight;
    const Vector position = fit.samples()[i].position;
    if (sight.edge < 0 && fit.curve().band_at(sight.centre.radius) == band) {
      colours.push_back(source.light(static_cast<int>(position.x), static_cast<int>(position.y)));
    }
  }
  if (colours.empty()) return;
  for (int c = 0; c < 4; ++c) {
    const float value = colours[colours.size() / 3][c];
    const auto agreeing = std::count_if(colours.begin(), colours.end(),
                                        [&](const Rgba& colour) { return colour[c] == value; });
    const bool curve_agrees = std::all_of(stops.begin(), stops.end(), [&](const Stop& stop) {
      return std::abs(stop.colour[c] - value) < 3 * fit.typical_half_step()[c];
    });
    if (static_cast<double>(agreeing) < 0.97 * static_cast<double>(colours.size()) ||
        (!curve_agrees && static_cast<std::size_t>(agreeing) < colours.size()))
      continue;
    for (Stop& stop : stops) stop.colour[c] = value;
  }
}

/// The least and the greatest sample within a texel of each knot.
class SampleSpread {
 public:
  explicit SampleSpread(const RingFit& fit)
      : least_(static_cast<int>(fit.curve().outer_radius() * knots_per_texel) + 1, Rgba::all(1)),
        greatest_(least_.size()) {
    for (std::size_t i = 0; i < fit.samples().size(); ++i) {
      const auto knot =
          static_cast<int>(fit.observations()[i].sight.centre.radius * knots_per_texel);
      least_[knot] = min(least_[knot], fit.samples()[i].range.middle);
      greatest_[knot] = max(greatest_[knot], fit.samples()[i].range.middle);
    }
  }

  /// Whether the samples around a radius are all black (`end` 0) or all white (1).
  bool all_at(float end, int channel, float radius) const {
    const auto knot = static_cast<int>(radius * knots_per_texel);
    const int last = std::min(knot + knots_per_texel, static_cast<int>(least_.size()) - 1);
    for (int i = std::max(knot - knots_per_texel, 0); i <= last; ++i) {
      if (end == 0 ? greatest_[i][channel] > 0 : least_[i][channel] < 1) return false;
    }
    return true;
  }

 private:
  std::vector<Rgba> least_;
  std::vector<Rgba> greatest_;
};

/// In each stretch where the channel rounds to `end` (0 or 1), it may only move toward `end` as it
/// goes in from either side. Nothing comes in from the band's own ends.
void settle_toward(float end, float half_step, int channel, const SampleSpread& spread,
                   Profile& stops) {
  const float sign = end == 0 ? 1 : -1;
  const auto count = static_cast<int>(stops.size());
  std::vector<float> heights(count);
  std::vector<bool> rounds_to_end(count);
  for (int i = 0; i < count; ++i) {
    heights[i] = std::max(0.0F, (stops[i].colour[channel] - end) * sign);
    rounds_to_end[i] = heights[i] <= half_step || spread.all_at(end, channel, stops[i].radius);
  }
  const float faintest =
      std::min(half_step / 2, byte_step / 5);  // less would be dithered into rare specks
  std::vector<float> settled(count);
  for (const bool outward : {true, false}) {
    float lowest = 0;
    for (int step = 0; step < count; ++step) {
      const int i = outward ? step : count - 1 - step;
      lowest = rounds_to_end[i] ? std::min(lowest, heights[i]) : heights[i];
      settled[i] = std::max(settled[i], lowest);
    }
  }
  for (int i = 0; i < count; ++i) {
    const float height = std::min(settled[i], std::max(0.0F, settled[i] - faintest) * 2);
    if (rounds_to_end[i]) stops[i].colour[channel] = end + sign * height;
  }
}

/// Rays on black lift the curve, which would show as a veil between
/// them. Where they do, this fades the curve out as soon as most of a ring is black.
void clear_between_rays(const RingFit& fit, const Rgba& black, Profile& stops) {
  const Rgba faint = fit.typical_half_step() * 3;
  const auto rings = static_cast<int>(fit.curve().outer_radius()) + 1;
  std::vector<int> black_lead(rings);  // black samples less the others
  std::vector<int> rays(rings);
  for (std::size_t i = 0; i < fit.samples().size(); ++i) {
    const Observation& seen = fit.observations()[i];
    const Rgba& colour = fit.samples()[i].range.middle;
    const auto ring = static_cast<int>(seen.sight.centre.radius);
    black_lead[ring] += largest(colour - black - fit.typical_half_step()) < 0 ? 1 : -1;
    rays[ring] += seen.sight.edge < 0 && largest(colour - seen.fitted - faint) > 0 ? 1 : 0;
  }
  int first_black = rings;
  int rayed_rings = 0;
  for (; first_black > 0 && black_lead[first_black - 1] >= 0; --first_black) {
    rayed_rings += rays[first_black - 1] > 0 ? 1 : 0;
  }
  const auto& edges = fit.curve().edges();
  if (rayed_rings < 3 || (!edges.empty() && edges.back().radius + 1 > first_black)) return;

  // A curve that is still bright there is the rays' mean, and no glow with a tail to keep.
  const bool has_tail =
      largest(colour_at(stops, first_black) - black - fit.typical_half_step() * 2) < 0;
  const float fade = std::max(4.0F, first_black / 2.0F);
  const float start = has_tail ? first_black : std::max(first_black - 3.0F, 0.0F);
  for (Stop& stop : stops) {
    stop.colour =
        mix(stop.colour, black, smoothstep((stop.radius - start) / (has_tail ? fade : 4)));
  }
}

/// The smallest radius at which the middle of an outermost texel lies.
float frame_radius(const Shape& shape, Size size) {
  const RingMetric metric(shape);
  float least = std::numeric_limits<float>::max();
  for (int x = 0; x < size.width; ++x) {
    least = std::min(
        {least, metric.at(x + 0.5F, 0.5F).radius, metric.at(x + 0.5F, size.height - 0.5F).radius});
  }
  for (int y = 0; y < size.height; ++y) {
    least = std::min(
        {least, metric.at(0.5F, y + 0.5F).radius, metric.at(size.width - 0.5F, y + 0.5F).radius});
  }
  return least;
}

/// A tail too faint for the source to show would be cut square by a black frame. Ends it before.
void end_tail_by(float radius, float half_step, int channel, Profile& stops) {
  const auto last_lit = std::find_if(stops.rbegin(), stops.rend(), [&](const Stop& stop) {
    return stop.colour[channel] > half_step;
  });
  if (last_lit == stops.rend()) return;
  const float span = std::max(radius - last_lit->radius, 1.0F);
  const float left = colour_at(stops, last_lit->radius + span)[channel];
  for (auto stop = stops.rbegin(); stop != last_lit; ++stop) {
    stop->colour[channel] = std::max(
        0.0F, stop->colour[channel] - left * smoothstep((stop->radius - last_lit->radius) / span));
  }
}

}  // namespace

Profile tidy_profile(const RingFit& fit, const Source& source) {
  const RingCurve& curve = fit.curve();
  const Rgba half_step = fit.typical_half_step();
  const SampleSpread spread(fit);
  Profile profile;
  for (int band = 0; band < curve.band_count(); ++band) {
    Profile stops = sample_band(curve, band);
    for (int c = 0; c < 4; ++c) {
      settle_toward(0, half_step[c], c, spread, stops);
      if (source.peak == 1) settle_toward(1, half_step[c], c, spread, stops);
    }
    flatten(fit, source, band, stops);
    profile.insert(profile.end(), stops.begin(), stops.end());
  }
  clear_between_rays(fit, black_of(source.alpha), profile);
  if (source.border_light == 0) {
    const float frame = frame_radius(fit.shape(), source.light.size());
    for (int c = 0; c < 4; ++c) end_tail_by(frame, half_step[c], c, profile);
  }
  if (source.alpha == AlphaMode::straight && source.peak == 1) {
    for (Stop& stop : profile)
      stop.colour = min(stop.colour, Rgba::all(stop.colour[alpha_channel]));
  }
  return simplify(profile, half_step[1] / 256);
}

}  // namespace sunbake::baking
