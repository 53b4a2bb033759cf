#include "pipeline/rings/short_profile.hpp"

#include <cmath>

#include "pipeline/api/ring_terms.hpp"

namespace sunbake::pipeline {
namespace {

// Errors are mean squared differences between two dithered bakes, in 8-bit steps.
constexpr double unnoticed_error = 0.06;  // 60 dB
constexpr double largest_error = 0.4;     // 52 dB
constexpr std::size_t handy_stop_count = 40;

/// The picture at one radius, and the share of its area that lies there.
struct Sample {
  float radius = 0;
  float weight = 0;
  Rgba light;
};

std::vector<Sample> sample_rings(const Model& model) {
  constexpr int grid = 384;
  constexpr float bins_per_texel = 8;
  std::vector<float> radii;
  for (int y = 0; y < grid; ++y) {
    for (int x = 0; x < grid; ++x) {
      radii.push_back(ring_radius(model.shape, (x + 0.5F) * model.size.width / grid,
                                  (y + 0.5F) * model.size.height / grid));
    }
  }
  std::ranges::sort(radii);
  std::vector<Sample> samples;
  for (const float radius : radii) {
    const float middle = (std::floor(radius * bins_per_texel) + 0.5F) / bins_per_texel;
    if (samples.empty() || samples.back().radius != middle) {
      samples.push_back({middle, 0, colour_at(model.profile, middle)});
    }
    samples.back().weight += 1.0F / (grid * grid);
  }
  return samples;
}

/// Chords lie above a glow's curve, so simplifying adds light. This moves each stop by the mean
/// error around it, which takes that back. Black and full scale stay as they are.
Profile restore_light(Profile profile, std::span<const Sample> samples, float ceiling) {
  const auto movable = [ceiling](float value) { return value > 0 && value < ceiling; };
  std::vector<Rgba> owed(profile.size());
  std::vector<float> area(profile.size());
  for (const Sample& sample : samples) {
    const std::size_t outer =
        std::ranges::upper_bound(profile, sample.radius, {}, &Stop::radius) - profile.begin();
    if (outer == 0 || outer == profile.size()) continue;
    const std::size_t inner = outer - 1;
    const float along =
        (sample.radius - profile[inner].radius) / (profile[outer].radius - profile[inner].radius);
    area[inner] += sample.weight * (1 - along);
    area[outer] += sample.weight * along;
    const Rgba drawn = colour_at(profile, sample.radius);
    for (int c = 0; c < 4; ++c) {
      const float error =
          std::clamp(sample.light[c], 0.0F, ceiling) - std::clamp(drawn[c], 0.0F, ceiling);
      const float outer_share = !movable(profile[outer].colour[c])  ? 0
                                : movable(profile[inner].colour[c]) ? along
                                                                    : 1;
      owed[inner][c] += sample.weight * error * (1 - outer_share);
      owed[outer][c] += sample.weight * error * outer_share;
    }
  }
  for (std::size_t i = 0; i < profile.size(); ++i) {
    for (int c = 0; c < 4; ++c) {
      float& value = profile[i].colour[c];
      if (area[i] > 0 && movable(value))
        value = std::clamp(value + owed[i][c] / area[i], 0.0F, ceiling);
    }
  }
  return profile;
}

double dithered_error(const Profile& profile, std::span<const Sample> samples, const Model& model) {
  const auto stored = [&](Rgba light) {
    return typed_of(clip(light, model), AlphaMode::premultiplied, model.colour_space);
  };
  const int channels = channel_count(model.alpha);
  double sum = 0;
  for (const Sample& sample : samples) {
    const Rgba difference = stored(sample.light) - stored(colour_at(profile, sample.radius));
    for (int c = 0; c < channels; ++c) {
      // Under the same dither, a difference of a fraction of a step moves that fraction of texels.
      sum += sample.weight * std::max(std::abs(difference[c]), difference[c] * difference[c]);
    }
  }
  return sum / channels;
}

/// The end colours are held, so a stop there that repeats its neighbour says nothing.
Profile without_idle_ends(Profile profile) {
  const auto same = [&](std::size_t i) { return profile[i].colour == profile[i + 1].colour; };
  while (profile.size() > 1 && same(profile.size() - 2)) profile.pop_back();
  while (profile.size() > 1 && same(0)) profile.erase(profile.begin());
  return profile;
}

}  // namespace

Profile short_profile(const Model& model) {
  const std::vector<Sample> samples = sample_rings(model);
  Profile best = model.profile;
  for (const float steps :
       {0.01F, 0.03F, 0.06F, 0.12F, 0.25F, 0.35F, 0.5F, 0.7F, 1.0F, 1.4F, 2.0F}) {
    Profile shorter =
        restore_light(simplify(model.profile, steps / full_scale), samples, model.ceiling);
    const bool too_long = best.size() > handy_stop_count;
    if (!too_long && steps > 0.5F) break;
    if (dithered_error(shorter, samples, model) > (too_long ? largest_error : unnoticed_error))
      break;
    if (shorter.size() < best.size()) best = std::move(shorter);
  }
  return without_idle_ends(std::move(best));
}

}  // namespace sunbake::pipeline
