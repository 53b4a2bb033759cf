#include "pipeline/examine/findings.hpp"

#include <cmath>
#include <span>

#include "pipeline/api/ring_terms.hpp"

namespace sunbake::pipeline {
namespace {

constexpr float samples_per_texel = 16;
constexpr float darkest_lit = 0.5F;  // 8-bit steps, as are all brightnesses here

struct Sample {
  float radius = 0;
  float brightness = 0;
};

using Samples = std::span<const Sample>;

/// The least change from this brightness that is more than a wobble.
float visible_change(float brightness) {
  return 1.5F + 0.04F * brightness;
}

float brightness_at(const Model& model, float radius) {
  const Rgba light = clip(colour_at(model.profile, radius), model);
  const Rgba stored = typed_of(light, AlphaMode::premultiplied, model.colour_space);
  const float colour = std::max({stored[0], stored[1], stored[2]});
  return model.alpha == AlphaMode::opaque ? colour : std::max(colour, stored[alpha_channel]);
}

std::vector<Sample> sample_between(const Model& model, float inner, float outer) {
  const int count = std::clamp(static_cast<int>((outer - inner) * samples_per_texel), 1, 1 << 16);
  std::vector<Sample> samples;
  for (int i = 0; i < count; ++i) {
    const float radius = inner + (outer - inner) * (i + 0.5F) / count;
    samples.push_back({radius, brightness_at(model, radius)});
  }
  return samples;
}

/// The length of the first ring: up to the bottom of the first real dip, or all of the samples.
std::size_t first_ring_length(Samples samples) {
  float peak = samples.front().brightness;
  std::size_t bottom = 0;
  for (std::size_t i = 1; i < samples.size(); ++i) {
    const float lowest = samples[bottom].brightness;
    const float here = samples[i].brightness;
    if (peak - lowest > visible_change(lowest) && here - lowest > visible_change(lowest))
      return bottom;
    if (here > peak || here < lowest) bottom = i;
    peak = std::max(peak, here);
  }
  return samples.size();
}

Ring::Kind kind_of(Samples samples) {
  const auto [dimmest, brightest] = std::ranges::minmax(samples, {}, &Sample::brightness);
  const float floor = brightest.brightness - visible_change(brightest.brightness);
  if (dimmest.brightness >= floor) return Ring::Kind::flat;
  if (samples.front().brightness >= floor) return Ring::Kind::fading;
  return samples.back().brightness >= floor ? Ring::Kind::brightening : Ring::Kind::peaked;
}

/// Appends the rings that lie between two edges.
void find_between(const Model& model, float from, float to, std::vector<Ring>& rings) {
  if (to <= from) return;
  const std::vector<Sample> all = sample_between(model, from, to);
  const auto lit = [](const Sample& sample) { return sample.brightness >= darkest_lit; };
  for (Samples rest = all; !rest.empty();) {
    const Samples part = rest.first(first_ring_length(rest));
    rest = rest.subspan(part.size());
    const auto first = std::ranges::find_if(part, lit);
    if (first == part.end()) continue;
    const Samples ring(first, std::find_if(part.rbegin(), part.rend(), lit).base());
    const Ring::Kind kind = kind_of(ring);
    const float brightest = kind == Ring::Kind::flat
                                ? ring[ring.size() / 2].radius
                                : std::ranges::max(ring, {}, &Sample::brightness).radius;
    rings.push_back({.kind = kind,
                     .inner = &ring.front() == &all.front() ? from : ring.front().radius,
                     .outer = &ring.back() == &all.back() ? to : ring.back().radius,
                     .brightest = brightest,
                     .light = clip(colour_at(model.profile, brightest), model)});
  }
}

}  // namespace

std::string_view name_of(Ring::Kind kind) {
  constexpr std::array names{"flat", "fading", "brightening", "peaked"};
  return names.at(static_cast<std::size_t>(kind));
}

float corner_radius(const Model& model) {
  float radius = 0;
  for (const int x : {0, model.size.width}) {
    for (const int y : {0, model.size.height})
      radius = std::max(radius, ring_radius(model.shape, x, y));
  }
  return radius;
}

std::vector<Ring> find_rings(const Analysis& analysis) {
  const Model& model = analysis.model;
  if (model.profile.empty()) return {};
  const float corner = corner_radius(model);
  std::vector<Ring> rings;
  float inner = 0;
  for (const Edge& edge : analysis.edges) {
    // An edge that was smoothed away is part of a gradient, and parts nothing.
    if (edge.width > 0 || edge.radius >= corner) continue;
    find_between(model, inner, edge.radius, rings);
    inner = edge.radius;
  }
  find_between(model, inner, corner, rings);
  return rings;
}

}  // namespace sunbake::pipeline
