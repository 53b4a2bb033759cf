#include "draw/starburst.hpp"

#include "numeric/colour.hpp"

namespace sunbake::baking {
namespace {

/// A ray's cross-section is (1 - x^2)^2, which is half as high at this x.
constexpr float half_height = 0.5412F;

/// In output texels. It is widened by this and dimmed to match, so that no sample misses a thin
/// one, and its light is the same at any scale.
constexpr float filter_radius = 1.3F;

}  // namespace

Starburst::Starburst(const RingLayer& layer, int scale)
    : centre_{layer.shape.centre_x * scale, layer.shape.centre_y * scale} {
  const Vector turn = direction(layer.shape.angle);
  for (const Ray& ray : layer.rays) {
    const Vector own = direction(ray.angle);
    const float along = own.x * layer.shape.stretch;
    const Vector way{along * turn.x - own.y * turn.y, along * turn.y + own.y * turn.x};
    const float stretch = length(way);
    spikes_.push_back({{way.x / stretch, way.y / stretch},
                       std::max(ray.length * stretch * scale, 1e-3F),
                       ray.width * scale / (2 * half_height),
                       ray.strength});
  }
}

void Starburst::cover(int y, std::span<float> row) const {
  std::ranges::fill(row, spikes_.empty() ? 1.0F : 0.0F);
  const float dy = y + 0.5F - centre_.y;
  for (const auto [axis, length, half_width, strength] : spikes_) {
    const float margin = half_width + filter_radius;
    const Vector tip{axis.x * length, axis.y * length};
    if (dy < std::min(tip.y, 0.0F) - margin || dy > std::max(tip.y, 0.0F) + margin) continue;
    float left = std::min(tip.x, 0.0F) - margin;
    float right = std::max(tip.x, 0.0F) + margin;
    if (std::abs(axis.y) > 1e-3F) {
      const float crossing = dy * axis.x / axis.y;
      left = std::max(left, crossing - margin / std::abs(axis.y));
      right = std::min(right, crossing + margin / std::abs(axis.y));
    }
    const auto column = [&](float dx) {
      return static_cast<int>(std::clamp(centre_.x + dx, 0.0F, static_cast<float>(row.size())));
    };
    for (int x = column(left), end = column(right + 1); x < end; ++x) {
      const float dx = x + 0.5F - centre_.x;
      const float along = dx * axis.x + dy * axis.y;
      const float to_tip = 1 - std::min(std::max(along / length, 0.0F), 1.0F);
      const float own = half_width * to_tip;
      const float widened = square(own) + square(filter_radius);
      const float off_axis = square(dy * axis.x - dx * axis.y) + square(std::min(along, 0.0F));
      const float height = strength * to_tip * (2 - to_tip) * own / std::sqrt(widened);
      row[x] = std::max(row[x], height * square(std::max(1 - off_axis / widened, 0.0F)));
    }
  }
}

}  // namespace sunbake::baking
