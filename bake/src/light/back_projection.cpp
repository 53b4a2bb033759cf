#include "light/back_projection.hpp"

#include "draw/painter.hpp"
#include "numeric/filters.hpp"
#include "numeric/upsampled_row.hpp"

namespace sunbake::baking {
namespace {

constexpr int most_rounds = 8;
constexpr float stalled = 0.9F;
constexpr float most_push = 3;

/// Without rings the detail layer is the picture, and no pixel is taken below the darkest source
/// texel around it: that would leave a moat beside a bright edge.
void add_enlarged(const Image& change, const Image& source, Model& model) {
  const int parts = model.detail.width() / model.size.width;
  const Image floors = model.profile.empty() ? min3x3(source, model.wrap) : Image();
  const RowBands bands(model.detail.size());
  parallel_for(bands.count(), [&](int band) {
    UpsampledRow row(change, parts, model.wrap);
    for (int v = bands.begin(band); v < bands.end(band); ++v) {
      row.move_to(v);
      Rgba* pixel = model.detail.row(v).data();
      for (int x = 0, y = v / parts; x < model.size.width; ++x, pixel += parts) {
        // A texel that lacks nothing is left alone.
        const Rgba most = change(x, y) * 2;
        if (sum(abs(most)) == 0) continue;
        const Rgba floor = floors.empty() ? Rgba::all(-largest_half_float) : floors(x, y);
        for (int part = 0; part < parts; ++part) {
          const Rgba added = clamp(row.at(x, part), min(most, {}), max(most, {}));
          pixel[part] = max(pixel[part] + added, min(pixel[part], floor));
        }
      }
    }
  });
}

}  // namespace

float back_project(Model& model, const Image& source, const LightGoal& goal) {
  model.offset = {};
  if (model.detail.empty()) model.detail = Image(model.size);
  const int scale = measuring_scale(model, source, goal.scale);
  float last_miss = largest_half_float;
  Rgba last_missing;
  Rgba push = Rgba::all(1);
  for (int round = 0;; ++round) {
    Image lack = downsample(model, scale);
    const Rgba missing = goal.light - mean(lack);
    const float miss = largest(abs(missing) / (goal.light + Rgba::all(1e-6F)));
    if (miss < settled_light || miss > stalled * last_miss || round == most_rounds) return miss;
    last_miss = miss;
    // The secant method: clipping takes a share of each change, so the next makes up for that.
    if (round > 0)
      push =
          clamp(push * last_missing / (last_missing - missing), Rgba::all(1), Rgba::all(most_push));
    last_missing = missing;
    // Only the texels that err as the whole does.
    const Rgba side = missing * largest_half_float * largest_half_float;
    lack = tabulate(model.size, [&](int x, int y) {
      return clamp(source(x, y) - lack(x, y), min(side, {}), max(side, {}));
    });
    const Rgba share = abs(missing) * push / (abs(mean(lack)) + Rgba::all(1e-12F));
    for (Rgba& texel : lack.values()) texel = texel * share;
    add_enlarged(lack, source, model);
    // Clipping seldom takes half of a change, and so small a one is not measured again.
    if (miss < 2 * settled_light) return miss / 2;
  }
}

}  // namespace sunbake::baking
