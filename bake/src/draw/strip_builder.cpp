#include "draw/strip_builder.hpp"

#include "draw/kernels.hpp"
#include "draw/margin.hpp"
#include "sunbake/edit.hpp"

namespace sunbake::baking {
namespace {

/// Of the two codes around `stored`, the one that leaves the least light owed. A whole code,
/// and so black and white, is never moved.
std::uint8_t settle(const CodeTable& codes, float stored, float opacity, float light, float& owed) {
  constexpr float margin = 1.0F / 1024;
  const float position = codes.position(stored);
  const auto below = static_cast<int>(position + margin);
  const auto above = static_cast<int>(position + 1 - margin);
  owed += light;
  const float halfway = (codes.light(below) + codes.light(above)) / 2;
  const bool up = opacity > 0 ? owed > halfway * opacity : stored > halfway;
  const int code = up ? above : below;
  owed -= codes.light(code) * opacity;
  return static_cast<std::uint8_t>(code);
}

}  // namespace

StripBuilder::StripBuilder(const Model& model, const Frames& frames, const DrawOptions& options,
                           int level)
    : frames_(frames),
      options_(options),
      straight_alpha_(model.alpha == AlphaMode::straight),
      // Level 0 at scale 1 has the source's own texels, and with them whatever margin it had.
      needs_margin_(straight_alpha_ && !model.may_be_added && (level > 0 || options.scale > 1)),
      ceiling_(highest_ceiling(model)),
      colour_space_(model.colour_space),
      level_(level),
      level_size_(level_size(output_size(model.size, options.scale), level)) {
  if (straight_alpha_) straight_row_ = Planes(level_size_.width, 4);
  if (colour_space_ == ColourSpace::srgb) {
    code_row_ = Planes(level_size_.width, light_planes(model.alpha));
  }
}

void StripBuilder::start(int first_row, int end_row) {
  next_row_ = first_row_ = first_row;
  end_row_ = end_row;
  const std::size_t texels = Size{level_size_.width, end_row - first_row}.area();
  if (options_.rounded) rounded_.resize(texels + max_lanes);
  if (options_.unrounded) unrounded_.resize(texels);
}

void StripBuilder::add(const RowWindow& rows) {
  const int y = next_row_++;
  const std::size_t offset = Size{level_size_.width, y - first_row_}.area();
  const Planes& row = finished(rows);
  if (straight_alpha_) kernels().unmultiply_row(row, ceiling_, straight_row_);
  const Planes& stored = straight_alpha_ ? straight_row_ : row;

  if (options_.unrounded)
    kernels().join_row(stored, std::span(unrounded_).subspan(offset, row.width()));
  if (!options_.rounded) return;
  if (too_small_to_dither(level_size_)) {
    round_keeping_mean(y, row, stored, &rounded_[offset]);
  } else {
    dither(y, stored, &rounded_[offset]);
  }
}

Strip StripBuilder::strip() const {
  const Size size{level_size_.width, end_row_ - first_row_};
  return {level_, first_row_, size, std::span(rounded_).first(options_.rounded ? size.area() : 0),
          unrounded_};
}

/// What is done here is done to each level afresh, and does not pass down the chain.
const Planes& StripBuilder::finished(const RowWindow& rows) {
  if (!needs_margin_ && !frames_.would_change(rows)) return rows.here;
  finished_row_ = rows.here;
  frames_.pin(rows, finished_row_);
  if (needs_margin_) fill_margin(rows, frames_, (1 << level_) < options_.scale, finished_row_);
  return finished_row_;
}

void StripBuilder::dither(int y, const Planes& stored, Rgba8* out) {
  if (colour_space_ == ColourSpace::stored) {
    kernels().dither_row(stored, 255, y, out);
    return;
  }
  const CodeTable& codes = CodeTable::of(colour_space_);
  code_row_ = stored;
  for (int c = 0; c < 3; ++c) {
    for (float& value : std::span(code_row_[c], stored.width())) value = codes.position(value);
  }
  kernels().dither_row(code_row_, 1, y, out);
}

void StripBuilder::round_keeping_mean(int y, const Planes& light, const Planes& stored,
                                      Rgba8* out) {
  const CodeTable& colour_codes = CodeTable::of(colour_space_);
  const CodeTable& alpha_codes = CodeTable::of(ColourSpace::stored);
  for (int step = 0; step < light.width(); ++step) {
    const int x = y % 2 == 0 ? step : light.width() - 1 - step;  // the debt passes to a neighbour
    std::uint8_t alpha = 255;
    if (light.count() > 3) {
      const float exact = light[alpha_channel][x];
      alpha = settle(alpha_codes, exact, 1, exact, owed_[alpha_channel]);
    }
    const float opacity = straight_alpha_ ? alpha_codes.light(alpha) : 1;
    for (int c = 0; c < 3; ++c) {
      out[x][c] = settle(colour_codes, stored[c][x], opacity, light[c][x], owed_[c]);
    }
    out[x][alpha_channel] = alpha;
  }
}

}  // namespace sunbake::baking
