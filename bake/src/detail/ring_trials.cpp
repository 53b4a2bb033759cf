#include "detail/ring_trials.hpp"

#include <atomic>

#include "draw/paint_rows.hpp"
#include "model/ring_metric.hpp"
#include "numeric/filters.hpp"

namespace sunbake::baking {
namespace {

/// A line shows if it passes all that lies around it by this much, or above white by this share.
constexpr float least_ghost = 4 * byte_step;

/// A ghost is no wider than a pixel of the detail layer, so twice as fine finds it.
constexpr int finest_trial = 8;

/// Whether the rings bend so fast anywhere that a picture at this upsampling misses some of them.
bool has_sharp_ring(const Profile& profile, int upsampling) {
  const float pixel = 1.0F / upsampling;
  return std::ranges::any_of(profile, [&](const Stop& stop) {
    const Rgba around =
        colour_at(profile, std::abs(stop.radius - pixel)) + colour_at(profile, stop.radius + pixel);
    return largest(abs(around - stop.colour * 2)) > least_ghost;
  });
}

}  // namespace

bool rings_make_seam(const Model& model, const Rgba& half_step) {
  const RingMetric metric(model.shape);
  const auto rings_at = [&](int x, int y) {
    return colour_at(model.profile, metric.at(x + 0.5F, y + 0.5F).radius);
  };
  const int width = model.size.width;
  const int height = model.size.height;
  Rgba excess;  // summed, since single texels on a hard edge may differ by any amount
  const auto try_outside = [&](int x, int y) {
    const Rgba next = rings_at(wrapped(x, width, model.wrap.x), wrapped(y, height, model.wrap.y));
    excess += abs(rings_at(x, y) - next) - half_step;
  };
  for (int y = 0; y < height && model.wrap.x != Wrap::clamp; ++y) {
    try_outside(-1, y);
    try_outside(width, y);
  }
  for (int x = 0; x < width && model.wrap.y != Wrap::clamp; ++x) {
    try_outside(x, -1);
    try_outside(x, height);
  }
  return largest(excess) > 0;
}

bool rings_leave_ghost(const Model& model, int scale) {
  const int upsampling = model.detail.width() / model.size.width;
  const int tried = std::min(scale, finest_trial);
  // The recipe's rings, which have a wide border, are drawn as they are.
  if (model.profile.empty() || !model.thin_border || tried == upsampling) return false;
  if (!has_sharp_ring(model.profile, upsampling)) return false;
  const Image meant = draw_light(model, upsampling);
  const Image least = min3x3(meant, model.wrap);
  const Image greatest = max3x3(meant, model.wrap);
  // Where the detail layer undoes nothing, a thin line is the rings' own crest.
  const Image least_detail = min3x3(model.detail, model.wrap);
  const Image greatest_detail = max3x3(model.detail, model.wrap);
  std::atomic<bool> found = false;
  const auto coarser = [&](int position) { return (2 * position + 1) * upsampling / (2 * tried); };
  std::vector<int> columns(model.size.width * tried);
  for (int x = 0; x < std::ssize(columns); ++x) columns[x] = coarser(x);
  paint_rows(Canvas(model, tried), [&](int y, std::span<const Rgba> row) {
    const int v = coarser(y);
    Rgba worst;
    for (std::size_t x = 0; x < row.size(); ++x) {
      const int u = columns[x];
      const Rgba within = clamp(row[x], least(u, v), greatest(u, v));
      const Rgba undone = (greatest_detail(u, v) - least_detail(u, v)) * 0.5F;
      const Rgba ghost = min(abs(row[x] - within), undone);
      worst = max(worst, ghost - max(within, Rgba::all(1)) * least_ghost);
    }
    if (largest(worst) > 0) found = true;
  });
  return found;
}

}  // namespace sunbake::baking
