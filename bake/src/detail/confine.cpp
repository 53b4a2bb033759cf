#include "detail/confine.hpp"

#include <limits>
#include <utility>

#include "detail/residual.hpp"
#include "draw/paint_rows.hpp"
#include "numeric/filters.hpp"

namespace sunbake::baking {
namespace {

/// The detail may change by this many times the residual nearby: a ring's crest is about twice its
/// texels.
constexpr float most_change = 2;

/// How far the rings may be overruled in each texel.
Image find_leave(const Image& aim, const Image& rings, Wrapping wrap) {
  constexpr Rgba unlimited = Rgba::all(std::numeric_limits<float>::max());
  const Size size = aim.size();
  if (rings.empty()) return Image(size, unlimited);
  const Image residual =
      max3x3(tabulate(size, [&](int x, int y) { return abs(aim(x, y) - rings(x, y)); }), wrap);
  return tabulate(size, [&](int x, int y) {
    // No texel tells what rings do in the outer half of the outermost ones.
    return is_outermost(x, y, size) ? unlimited : residual(x, y) * most_change;
  });
}

}  // namespace

void confine(Model& model, const Aim& aim, const Image& averaged_rings) {
  const Image leave =
      find_leave(aim.texels(), model.profile.empty() ? Image() : averaged_rings, model.wrap);
  const Rgba spare = with_alpha(Rgba::all(model.profile.empty() ? 0 : byte_step / 2), 0);
  Image detail = std::exchange(model.detail, {});
  const int upsampling = detail.width() / model.size.width;
  const std::vector<Place> columns = places_along(model.size.width, upsampling);
  const std::vector<Place> rows = places_along(model.size.height, upsampling);
  paint_rows(Canvas(model, upsampling), [&](int y, std::span<const Rgba> rings) {
    const Aim::Row bounds(aim, rows[y]);
    const auto changes = leave.row(rows[y].texel);
    const auto values = detail.row(y);
    for (std::size_t x = 0; x < values.size(); ++x) {
      const Place at = columns[x];
      const Rgba value = values[x];
      const Rgba ceiling = bounds.ceiling(at);
      Rgba total = clamp(rings[x] + value, bounds.floor(at), ceiling);
      // Cancelled with room to spare, or what interpolation leaves would be dithered into specks.
      if (brightest_colour(ceiling) <= 0) total -= max(rings[x] - ceiling, {}) * 0.5F + spare;
      // Taking the detail away is always allowed.
      const Rgba& change = changes[at.texel];
      values[x] = clamp(total - rings[x], min(value, {}) - change, max(value, {}) + change);
    }
  });
  model.detail = std::move(detail);
}

}  // namespace sunbake::baking
