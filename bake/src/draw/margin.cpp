#include "draw/margin.hpp"

#include "draw/kernels.hpp"
#include "numeric/colour.hpp"

namespace sunbake::baking {
namespace {

/// Halfway between two texels, a filter blends half of one's alpha with half of the other's colour.
constexpr float fringe_share = 0.25F;

/// A texel with some alpha is filled too, if it lies beside this many times as much.
constexpr float least_contrast = 16;

void fill_texel(const RowWindow& rows, const Rect& cell, int x, Planes& row) {
  Rgba total;
  float most_alpha = 0;
  const auto gather = [&](const Planes& line) {
    for (int u = std::max(x - 1, cell.x); u < std::min(x + 2, cell.right()); ++u) {
      total += line.texel(u);
      most_alpha = std::max(most_alpha, line[alpha_channel][u]);
    }
  };
  if (rows.y > cell.y) gather(rows.above);
  gather(rows.here);
  if (rows.y + 1 < cell.bottom()) gather(rows.below);
  if (most_alpha * fringe_share <= unseen_light) return;
  const float alpha = row[alpha_channel][x];
  const bool on_border =
      x == cell.x || x + 1 == cell.right() || rows.y == cell.y || rows.y + 1 == cell.bottom();
  if (alpha * least_contrast > most_alpha || (alpha > 0 && on_border)) return;

  const float unseen = unseen_light / (most_alpha * fringe_share);
  for (int c = 0; c < 3; ++c) {
    const float visible = total[c] / total[alpha_channel];
    float& plain = row[first_plain_plane + c][x];
    if (alpha > 0) plain = row[c][x] / alpha;
    const float change = std::clamp(plain, visible - unseen, visible + unseen) - plain;
    // The texel's light changes by one step at most.
    plain += change / std::max(1.0F, std::abs(change) * alpha / byte_step);
    row[c][x] = plain * alpha;
  }
}

}  // namespace

void fill_margin(const RowWindow& rows, const Frames& frames, bool enlarged, Planes& row) {
  const MarginRule rule{.least_around = unseen_light / fringe_share,
                        .share = enlarged ? 1 / least_contrast : 0,
                        .least = enlarged ? 0 : std::nextafter(byte_step, 0.0F)};
  const float* alpha = row[alpha_channel];
  // The first column has nothing on its left for the search to read.
  if (enlarged || alpha[0] <= rule.least) fill_texel(rows, frames.around(0, rows.y), 0, row);
  for (int x = 0; (x = kernels().find_margin(rows, alpha, rule, x + 1)) < row.width();)
    fill_texel(rows, frames.around(x, rows.y), x, row);
}

}  // namespace sunbake::baking
