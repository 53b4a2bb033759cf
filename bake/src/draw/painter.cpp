#include "draw/painter.hpp"

#include "numeric/colour.hpp"
#include "numeric/parallel.hpp"
#include "numeric/pictures.hpp"
#include "sunbake/bake.hpp"

namespace sunbake::baking {

Canvas::Canvas(const Model& model, int scale)
    : model_(model),
      scale_(scale),
      size_(output_size(model.size, scale)),
      column_ceiling_(size_.width, 1) {
  if (!model.profile.empty()) rings_.emplace(model, scale);
  for (int x = 0; x < size_.width; ++x) column_ceiling_[0][x] = border_ceiling(x, size_.width);
  if (model.detail.empty()) return;

  while (detail().width() > size_.width) shrunk_detail_ = shrink(detail(), 2);
  first_taps_.resize(padded(size_.width));
  tap_weights_ = Planes(size_.width, 4);
  for (int x = 0; x < padded(size_.width); ++x) {
    const Taps column = taps(std::min(x, size_.width - 1));
    first_taps_[x] = column.first;
    for (int k = 0; k < 4; ++k) tap_weights_[k][x] = column.weights[k];
  }
}

Canvas::Taps Canvas::taps(int position) const {
  // In whole numbers, so that equal sizes give weights of exactly 0 and 1.
  const int fineness = detail().width() / model_.size.width;
  const int numerator = (2 * position + 1) * fineness + scale_;
  const int denominator = 2 * scale_;
  return {numerator / denominator,
          catmull_rom(static_cast<float>(numerator % denominator) / denominator)};
}

float Canvas::border_ceiling(int position, int side) const {
  const bool in_outermost_source_texel = std::min(position, side - 1 - position) < scale_;
  return model_.black_border && in_outermost_source_texel ? 0 : model_.ceiling;
}

Bounds Canvas::bounds(int y) const {
  return {.ceiling = model_.ceiling,
          .straight_alpha = model_.alpha == AlphaMode::straight,
          .column_ceiling = column_ceiling_[0],
          .row_ceiling = border_ceiling(y, size_.height),
          .clear_border = model_.clear_border,
          .offset = model_.offset};
}

Painter::Painter(const Canvas& canvas) : canvas_(canvas) {
  if (canvas.detail().empty()) return;
  detail_row_ = Planes(canvas.detail().width() + 2 * Canvas::detail_margin, canvas.channels());
  enlarged_.fill(Planes(canvas.size().width, canvas.channels()));
}

const Planes& Painter::enlarged_detail(int index) {
  const int slot = index % 4;
  if (enlarged_index_[slot] == index) return enlarged_[slot];

  const Image& detail = canvas_.detail();
  const auto texels = detail.row(std::clamp(index - Canvas::detail_margin, 0, detail.height() - 1));
  for (int c = 0; c < detail_row_.count(); ++c) {
    float* plane = std::fill_n(detail_row_[c], Canvas::detail_margin, texels.front()[c]);
    for (const Rgba& texel : texels) *plane++ = texel[c];
    std::fill_n(plane, Canvas::detail_margin, texels.back()[c]);
  }
  kernels().enlarge_row(detail_row_, canvas_.first_taps_.data(), canvas_.tap_weights_,
                        enlarged_[slot]);
  enlarged_index_[slot] = index;
  return enlarged_[slot];
}

void Painter::paint(int y, Planes& row) {
  if (canvas_.rings_) {
    kernels().paint_rings(*canvas_.rings_, y, row);
  } else {
    row.clear();
  }
  if (!canvas_.detail().empty()) {
    const Canvas::Taps taps = canvas_.taps(y);
    kernels().add_rows({&enlarged_detail(taps.first), &enlarged_detail(taps.first + 1),
                        &enlarged_detail(taps.first + 2), &enlarged_detail(taps.first + 3)},
                       taps.weights, row);
  }
  kernels().bound_row(canvas_.bounds(y), row);
}

Image draw_back(const Model& model, int scale) {
  const Canvas canvas(model, scale);
  Image picture = Image::unfilled(model.size);
  const RowBands bands(model.size);
  parallel_for(bands.count(), [&](int band) {
    Painter painter(canvas);
    Planes row(canvas.size().width, canvas.channels());
    // Summed down each column, then halved along the row for as long as that is whole.
    std::vector<Planes> sums{row};
    int across = scale;
    for (; across % 2 == 0; across /= 2) sums.emplace_back(sums.back().width() / 2, row.count());
    for (int y = bands.begin(band); y < bands.end(band); ++y) {
      painter.paint(y * scale, sums[0]);
      for (int i = 1; i < scale; ++i) {
        painter.paint(y * scale + i, row);
        kernels().accumulate_row(row, sums[0]);
      }
      for (std::size_t i = 1; i < sums.size(); ++i)
        kernels().halve_rows(sums[i - 1], sums[i - 1], sums[i]);
      const Rgba count =
          with_alpha(Rgba::all(scale * across), row.count() == 4 ? scale * across : across);
      int x = 0;
      for (Rgba& texel : picture.row(y)) {
        Rgba total;
        for (int i = 0; i < across; ++i) total += sums.back().texel(x++);
        texel = divide(total, count);
      }
    }
  });
  return picture;
}

}  // namespace sunbake::baking
