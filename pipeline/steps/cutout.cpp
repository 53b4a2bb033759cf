// After Castano, "Computing Alpha Mipmaps" (2010).
#include "pipeline/steps/cutout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <mutex>

#include "sunbake/pixels.hpp"
#include "text/figures.hpp"

namespace sunbake::pipeline {
namespace {

/// Alphas are counted by their leading bits, which tell faint ones apart as finely as strong ones.
constexpr int dropped_bits = 15;
constexpr std::size_t alpha_bins = (std::bit_cast<std::uint32_t>(1.0F) >> dropped_bits) + 1;

float alpha_of_bin(std::size_t bin) {
  return std::bit_cast<float>(static_cast<std::uint32_t>(bin << dropped_bits));
}

/// The highest alpha from which at least this many texels are there, and which is above 0.
float outline_for(std::span<const std::uint32_t> counts, double wanted) {
  float outline = 2;
  double passed = 0;
  for (std::size_t bin = counts.size() - 1; bin > 0 && passed + 0.5 < wanted; --bin) {
    passed += counts[bin];
    if (counts[bin] > 0) outline = alpha_of_bin(bin);
  }
  return outline;
}

/// Of the texels of one level: their mean alpha, and the share that pass.
std::pair<double, double> alpha_and_coverage(const Texture& texture, int level, float test) {
  const Image texels = decode_level<Rgba>(texture, level);
  double total = 0;
  double passed = 0;
  for (const Rgba& texel : texels.values()) {
    total += texel[alpha_channel];
    passed += texel[alpha_channel] > test ? 1 : 0;
  }
  const auto area = static_cast<double>(texels.size().area());
  return {total / area, passed / area};
}

Rgba8 key_texel(const ColourKey& key) {
  const auto [red, green, blue] = key.colour.value_or(std::array<std::uint8_t, 3>{});
  return {red, green, blue, 255};
}

}  // namespace

bool Cutout::is_needed(const BakeRecord& record) {
  return record.is_keyed || record.settings.keep_coverage > 0;
}

Cutout::Cutout(const BakeRecord& record, const Model& model, DrawOptions drawing)
    : test_(record.settings.keep_coverage.value_or(0)) {
  if (record.is_keyed) key_ = key_texel(record.settings.colour_key.value_or(ColourKey()));
  const TextureInfo info = texture_info(model, drawing);
  std::vector counts(info.levels, std::vector<std::uint32_t>(alpha_bins));
  std::mutex mutex;
  drawing.unrounded = true;
  draw(model, drawing, [&](const Strip& strip) {
    const std::scoped_lock lock(mutex);
    for (const Rgba& texel : strip.unrounded) {
      const float alpha = texel[alpha_channel] > 0 ? std::min(texel[alpha_channel], 1.0F) : 0.0F;
      ++counts[strip.level][std::bit_cast<std::uint32_t>(alpha) >> dropped_bits];
    }
  });

  // A keyed picture covers as much as its alpha did, which keeps its light.
  double coverage = 0;
  for (std::size_t bin = 1; bin < alpha_bins; ++bin) {
    const float alpha = alpha_of_bin(bin);
    coverage += counts[0][bin] * static_cast<double>(key_ ? alpha : alpha > test_ ? 1 : 0);
  }
  coverage /= static_cast<double>(info.size.area());
  for (int level = 0; level < info.levels; ++level)
    outlines_.push_back(outline_for(
        counts[level], coverage * static_cast<double>(level_size(info.size, level).area())));
}

Strip Cutout::cut(const Strip& strip, std::vector<Rgba8>& rounded,
                  std::vector<Rgba>& unrounded) const {
  if (strip.level == 0 && !key_) return strip;
  rounded.assign(strip.rounded.begin(), strip.rounded.end());
  unrounded.assign(strip.unrounded.begin(), strip.unrounded.end());
  const float outline = outlines_[strip.level];
  // A code to either side, since engines differ on whether the threshold itself passes.
  const float lowest_there = std::floor(255 * test_) + 1;
  const float highest_gone = std::ceil(255 * test_) - 1;
  for (std::size_t i = 0; i < unrounded.size(); ++i) {
    float& alpha = unrounded[i][alpha_channel];
    const bool is_there = alpha >= outline;
    if (key_) {
      rounded[i] = is_there ? Rgba8{rounded[i][0], rounded[i][1], rounded[i][2], 255} : *key_;
      continue;
    }
    const float scaled = std::round(std::min(alpha * test_ / outline, 1.0F) * 255);
    const float code = is_there ? std::max(scaled, lowest_there) : std::min(scaled, highest_gone);
    alpha = code / 255;
    if (!rounded.empty()) rounded[i][alpha_channel] = static_cast<std::uint8_t>(code);
  }
  return {strip.level, strip.first_row, strip.size, rounded, unrounded};
}

void clear_key(const ColourKey& key, std::span<Rgba8> texels) {
  std::ranges::replace(texels, key_texel(key), Rgba8{});
}

void clear_key(const ColourKey& key, Texture& texture) {
  for (Bytes& level : texture.levels)
    clear_key(key, {reinterpret_cast<Rgba8*>(level.data()), level.size() / sizeof(Rgba8)});
  texture.info.alpha = AlphaMode::straight;
}

bool mips_keep_coverage(const Texture& source) {
  constexpr std::size_t least_texels = 16;
  const auto [alpha, coverage] = alpha_and_coverage(source, 0, 0.5F);
  bool is_raised = false;
  for (int level = 1; level < source.info.levels; ++level) {
    const auto area = static_cast<double>(level_size(source.info.size, level).area());
    if (area < least_texels || coverage * area < 2) break;
    const auto [own_alpha, own_coverage] = alpha_and_coverage(source, level, 0.5F);
    if (own_coverage < coverage / 2) return false;
    is_raised |= own_alpha > 1.25 * alpha + 4.0 / 255;  // which no plain filter does
  }
  return is_raised;
}

std::string coverage_failure(const Texture& texture, float test) {
  constexpr double spare_texels = 2;
  const double coverage = alpha_and_coverage(texture, 0, test).second;
  for (int level = 1; level < texture.info.levels; ++level) {
    const Size size = level_size(texture.info.size, level);
    const double own = alpha_and_coverage(texture, level, test).second;
    if (own + spare_texels / static_cast<double>(size.area()) >= coverage / 2) continue;
    return fmt::format("on level {} ({}), {} of the texels pass the alpha test, and {} on level 0",
                       level, size_text(size), percent(own), percent(coverage));
  }
  return {};
}

}  // namespace sunbake::pipeline
