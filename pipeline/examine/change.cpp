#include "pipeline/examine/change.hpp"

#include <cmath>
#include <numeric>

#include "pipeline/api/ring_terms.hpp"

namespace sunbake::pipeline {
namespace {

constexpr int lattice_side = 256;
constexpr float least_lit = 0.5F;  // Of 255.

/// It shares no factor with the scale, so the lattice meets every part of a source texel.
int stride_for(Size baked, int scale) {
  int stride = std::max(1, std::min(baked.width, baked.height) / lattice_side);
  while (std::gcd(stride, scale) != 1) ++stride;
  return stride;
}

int wrapped(int i, int count, Wrap wrap) {
  return wrap == Wrap::repeat ? (i + count) % count : std::clamp(i, 0, count - 1);
}

}  // namespace

ChangeMeter::ChangeMeter(const Source& source, Size baked)
    : source_(source),
      scale_(baked.width / source.light.width()),
      stride_(stride_for(baked, scale_)),
      rows_(baked.height) {}

Rgba ChangeMeter::enlarged(int x, int y) const {
  const Image& light = source_.light;
  const float u = (x + 0.5F) / scale_ - 0.5F;
  const float v = (y + 0.5F) / scale_ - 0.5F;
  const int left = static_cast<int>(std::floor(u));
  const int top = static_cast<int>(std::floor(v));
  const auto at = [&](int i, int j) {
    return light(wrapped(left + i, light.width(), source_.wrap.x),
                 wrapped(top + j, light.height(), source_.wrap.y));
  };
  const auto mix = [](Rgba a, Rgba b, float share) { return a + (b - a) * share; };
  return mix(mix(at(0, 0), at(1, 0), u - left), mix(at(0, 1), at(1, 1), u - left), v - top);
}

void ChangeMeter::add_row(int y, std::span<const Rgba> light) {
  const auto seen = [&](Rgba texel) {
    return typed_of(texel, AlphaMode::premultiplied, source_.colour_space);
  };
  Sum& sum = rows_[y];
  for (int x = stride_ / 2; x < std::ssize(light); x += stride_) {
    const Rgba before = seen(enlarged(x, y));
    const Rgba after = seen(light[x]);
    float brightest = 0;
    float difference = 0;
    for (int c = 0; c < channel_count(source_.alpha); ++c) {
      brightest = std::max({brightest, before[c], after[c]});
      difference = std::max(
          difference, std::abs(std::min(after[c], full_scale) - std::min(before[c], full_scale)));
    }
    if (brightest < least_lit) continue;
    sum.squares += difference * difference;
    ++sum.count;
  }
}

double ChangeMeter::change() const {
  Sum total;
  for (const Sum& row : rows_) total = {total.squares + row.squares, total.count + row.count};
  return total.count > 0 ? std::sqrt(total.squares / total.count) : 0;
}

}  // namespace sunbake::pipeline
