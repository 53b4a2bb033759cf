#include "detail/proposals.hpp"

#include "detail/rays/rays.hpp"
#include "detail/rays/tint.hpp"
#include "model/ring_metric.hpp"
#include "numeric/filters.hpp"

namespace sunbake::baking {
namespace {

/// Rings may be wrong by this many times the residual nearby: a crest is about twice its texels.
constexpr float error_per_residual = 2;

Rays rays_in(const Image& residual, const Tint& tint, Vector centre, int upsampling) {
  const Grid<float> amplitude =
      tabulate(residual.size(), [&](int x, int y) { return dot(residual(x, y), tint.measure); });
  Rays rays{centre, tint.colour, {}, fit_rays(amplitude, centre, upsampling)};
  rays.averaged = shrink(rays.finer, upsampling);
  UpsampledRow smooth(rays.averaged, upsampling, {});
  for (int y = 0; y < rays.finer.height(); ++y) {
    smooth.move_to(y);
    float* pixel = rays.finer.row(y).data();
    for (int x = 0; x < residual.width(); ++x) {
      for (int part = 0; part < upsampling; ++part) *pixel++ -= smooth.at(x, part);
    }
  }
  return rays;
}

Model moved_to(const Rect& tile, Model model) {
  model.size = tile.size;
  model.shape.centre_x -= tile.x;
  model.shape.centre_y -= tile.y;
  return model;
}

}  // namespace

Proposals::Proposals(const Source& whole, const Rgba& half_step, const Model& rings, Residual left,
                     int pixels_across, Enlarge how)
    : source(whole),
      model(rings),
      upsampling(pixels_across),
      residual(std::move(left)),
      envelope(source, half_step, model) {
  // Parallel stripes pass for rays from a centre outside the picture, and rays would not tile.
  if (has_rings() && how == Enlarge::learned && upsampling > 1 &&
      centred_within(model.shape, model.size) && model.wrap == Wrapping{}) {
    rays = rays_in(residual.picture, find_tint(residual.picture, half_step, source.depth.grey),
                   {model.shape.centre_x, model.shape.centre_y}, upsampling);
  }
}

LimitRow::Rings::Rings(Model whole, const Rect& tile, int upsampling)
    : model(moved_to(tile, std::move(whole))),
      canvas(model, upsampling),
      painter(canvas),
      painted(canvas.make_light_row()),
      row(painted.width()) {}

LimitRow::LimitRow(const Proposals& proposals, const Rect& tile)
    : upsampling_(proposals.upsampling),
      half_step_(proposals.envelope.half_step()),
      area_(proposals.padded(tile, Envelope::support + 1)),
      texels_(proposals.envelope.around(area_.crop(proposals.source.light))),
      line_(tile.size.width + 2) {
  for (int part = 0; part < upsampling_; ++part) {
    const int offset = 2 * part + 1 - upsampling_;  // from the texel's middle, in half pixels
    phases_[part] = {Rgba::all(std::abs(offset) * 0.5F / upsampling_), std::clamp(offset, -1, 1),
                     std::abs(offset) + 1 == upsampling_};
  }
  if (proposals.has_rings())
    rings_.emplace(proposals.model, tile, upsampling_).error = ring_error(proposals);
}

Image LimitRow::ring_error(const Proposals& proposals) const {
  const Model& model = proposals.model;
  const Image nearby = max3x3(area_.gather(
      [&](int x, int y) { return abs(proposals.residual.picture(x, y)) * error_per_residual; }));
  return tabulate(nearby.size(), [&](int x, int y) {
    // Flat colour is exact, unless it is black, under which rounding may have hidden a faint tail.
    // And no texel tells what rings do in the outer half of the outermost ones.
    const bool is_exact = texels_(x, y).is_fixed && texels_(x, y).floor != black_of(model.alpha);
    return is_exact || is_outermost(area_.column(x), area_.row(y), model.size)
               ? Rgba::all(model.ceiling)
               : nearby(x, y);
  });
}

void LimitRow::move_to(int fine_y) {
  const Phase& phase = phases_[fine_y % upsampling_];
  const int y = fine_y / upsampling_ + area_.top();
  const auto own = texels_.row(y);
  const auto next = texels_.row(std::clamp(y + phase.side, 0, texels_.height() - 1));
  for (int i = 0; i < std::ssize(line_); ++i) {
    const int x = std::clamp(area_.left() + i - 1, 0, texels_.width() - 1);
    line_[i] = phase.between(own[x], next[x]);
  }
  if (!rings_) return;
  rings_->painter.paint(fine_y, rings_->painted);
  kernels().join_row(rings_->painted, rings_->row);
  rings_->error_row = &rings_->error(area_.left(), y);
}

ProposalRow::ProposalRow(const Proposals& proposals, const Rect& tile)
    : LimitRow(proposals, tile),
      proposals_(proposals),
      tile_(tile),
      area_(proposals.padded(tile, UpsampledRow<Rgba>::margin)),
      residual_texels_(area_.crop(proposals.residual.picture)),
      ring_texels_(proposals.has_rings() ? area_.crop(proposals.residual.rings) : Image()),
      residual_(residual_texels_, proposals.upsampling, {}),
      smooth_rings_(ring_texels_, proposals.upsampling, {}) {}

void ProposalRow::move_to(int fine_y) {
  const int parts = proposals_.upsampling;
  LimitRow::move_to(fine_y);
  residual_.move_to(fine_y + area_.top() * parts);
  if (proposals_.has_rings()) smooth_rings_.move_to(fine_y + area_.top() * parts);
  if (!proposals_.rays.finer.empty())
    rays_ = &proposals_.rays.finer(tile_.x * parts, tile_.y * parts + fine_y);
}

}  // namespace sunbake::baking
