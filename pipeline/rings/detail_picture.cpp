#include "pipeline/rings/detail_picture.hpp"

#include <fmt/core.h>

#include <cmath>

#include "pipeline/api/ring_terms.hpp"
#include "pipeline/records/record.hpp"
#include "sunbake/write.hpp"
#include "text/figures.hpp"

namespace sunbake::pipeline {
namespace {

constexpr int full_sample = 65535;
// Exactly 128 in eight bits, so that an editor which saves at that depth lays no veil.
constexpr int zero_sample = 128 * 257;
constexpr float sample_span = full_sample - zero_sample;

}  // namespace

float detail_peak(const Image& detail, AlphaMode alpha) {
  const int channels = channel_count(alpha);
  float peak = 0;
  for (const Rgba& texel : detail.values()) {
    for (int c = 0; c < channels; ++c) peak = std::max(peak, std::abs(texel[c]));
  }
  return peak;
}

Bytes encode_detail(std::span<const PlacedDetail> layers, AlphaMode alpha) {
  Size size;
  for (const PlacedDetail& placed : layers)
    size = {std::max(size.width, placed.part.right()), std::max(size.height, placed.part.bottom())};
  if (std::max(size.width, size.height) > max_source_side) {
    throw Error(
        fmt::format("the detail layer is {}, and the limit is {} texels a side; export one cell "
                    "with --cell, or give --detail round",
                    size_text(size), max_source_side));
  }
  const int channels = channel_count(alpha);
  Grid<Rgba16> samples(size, {zero_sample, zero_sample, zero_sample, zero_sample});
  for (const auto& [layer, part] : layers) {
    for (int y = 0; y < layer->height(); ++y) {
      for (int x = 0; x < layer->width(); ++x) {
        for (int c = 0; c < channels; ++c) {
          samples(part.x + x, part.y + y)[c] = static_cast<std::uint16_t>(
              zero_sample + std::lround((*layer)(x, y)[c] * sample_span));
        }
      }
    }
  }
  return encode_png16(samples, alpha, record_text(Record{Kind::detail}));
}

Image decode_detail(const Picture& picture, const Rect& part, AlphaMode alpha) {
  const int channels =
      picture.alpha == DeclaredAlpha::none || picture.alpha == DeclaredAlpha::undefined
          ? 3
          : channel_count(alpha);
  Image detail(part.size);
  for (int y = 0; y < detail.height(); ++y) {
    for (int x = 0; x < detail.width(); ++x) {
      for (int c = 0; c < channels; ++c) {
        const float sample = std::round(picture.image(part.x + x, part.y + y)[c] * full_sample);
        detail(x, y)[c] = (sample - zero_sample) / sample_span;
        if (!std::isfinite(detail(x, y)[c])) throw Error("the picture holds NaN or infinity");
      }
    }
  }
  return detail;
}

}  // namespace sunbake::pipeline
