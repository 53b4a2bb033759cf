#include "draw/painter.hpp"

#include <utility>

#include "numeric/colour.hpp"
#include "numeric/filters.hpp"
#include "numeric/pictures.hpp"
#include "sunbake/bake.hpp"

namespace sunbake::baking {

Canvas::Canvas(const Model& model, int scale)
    : model_(model),
      scale_(scale),
      size_(output_size(model.size, scale)),
      column_ceiling_(size_.width, 1) {
  for (int x = 0; x < size_.width; ++x) column_ceiling_[0][x] = border_ceiling(x, size_.width);
  if (!model.profile.empty()) rings_.emplace(model.shape, model.profile, model.size, scale);
  for (const RingLayer& layer : model.layers) {
    if (layer.profile.empty()) continue;
    ring_layers_.emplace_back(RingTable(layer.shape, layer.profile, model.size, scale),
                              Starburst(layer, scale));
  }
  if (!model.detail.empty()) set_up_detail();
  if (model.alpha == AlphaMode::straight && !model.hidden_colour.empty()) set_up_hidden_colour();
  if (!model.cells.empty()) set_up_cells();
}

void Canvas::set_up_detail() {
  const Image* detail = &model_.detail;
  const Overshoot overshoot = detail->size() == model_.size ? Overshoot::allowed : Overshoot::cut;
  while (detail->width() > size_.width) detail = &(shrunk_detail_ = shrink(*detail, 2));
  detail_.emplace(*detail, channels(), size_, model_.wrap, overshoot);
}

void Canvas::set_up_hidden_colour() {
  const Grid<ColourRange>& ranges = model_.colour_ranges;
  hidden_and_top_alpha_ = tabulate(model_.size, [&](int x, int y) {
    return with_alpha(model_.hidden_colour(x, y),
                      ranges.empty() ? 0 : ranges(x, y).high[alpha_channel]);
  });
  hidden_.emplace(hidden_and_top_alpha_, ranges.empty() ? 3 : 4, size_, model_.wrap,
                  Overshoot::cut);
}

void Canvas::set_up_cells() {
  cells_.resize(model_.cells.size());
  parallel_for(static_cast<int>(cells_.size()),
               [&](int i) { cells_[i] = std::make_unique<Canvas>(model_.cells[i].model, scale_); });
  cell_rows_ = CellRows(rects_of(model_.cells), model_.size.height);
}

float Canvas::border_ceiling(int position, int side) const {
  const bool in_border = std::min(position, side - 1 - position) < wide_border(model_) * scale_;
  return in_border ? 0 : model_.ceiling;
}

Bounds Canvas::bounds(int y) const {
  return {.ceiling = model_.ceiling,
          .alpha_ceiling = model_.alpha_ceiling,
          .straight_alpha = model_.alpha == AlphaMode::straight,
          .may_be_added = model_.may_be_added,
          .column_ceiling = column_ceiling_[0],
          .row_ceiling = border_ceiling(y, size_.height),
          .clear_border = model_.clear_border,
          .offset = model_.offset,
          .ground = model_.ground.value_or(Rgba{})};
}

struct Painter::CellPainter {
  CellPainter(const Canvas& canvas, int planes)
      : painter(canvas), row(canvas.size().width, planes) {}

  Painter painter;
  Planes row;
};

Painter::Painter(const Canvas& canvas) : canvas_(canvas), cells_(canvas.cells_.size()) {
  if (canvas.detail_) detail_.emplace(*canvas.detail_);
  if (!canvas.ring_layers_.empty()) {
    layer_row_ = canvas.make_light_row();
    ray_cover_.resize(canvas.size().width);
  }
  if (canvas.hidden_) hidden_.emplace(*canvas.hidden_);
  if (canvas.model().alpha == AlphaMode::straight) {
    hidden_row_ = Planes(canvas.size().width, canvas.hidden_ ? canvas.hidden_->channels() : 3);
    if (hidden_row_.count() == 4) range_row_ = Planes(canvas.size().width, range_planes);
  }
}

Painter::~Painter() = default;

void Painter::paint(int y, Planes& row) {
  if (canvas_.rings_) kernels().paint_rings(*canvas_.rings_, y, row);
  if (detail_) detail_->put(y, canvas_.rings_ ? Mode::add : Mode::replace, row);
  if (!canvas_.rings_ && !detail_) row.clear();
  if (!canvas_.ring_layers_.empty()) add_ring_layers(y, row);

  if (canvas_.model().alpha == AlphaMode::straight) {
    if (hidden_) hidden_->put(y, Mode::replace, hidden_row_);
    if (hidden_row_.count() == 4) load_ranges(y / canvas_.scale());
    kernels().bound_straight_row(canvas_.bounds(y), hidden_row_, range_row_, row);
  } else {
    kernels().bound_row(canvas_.bounds(y), row);
  }
  if (const auto& matrix = canvas_.model().grade) grade(*matrix, row);
  if (!cells_.empty()) paint_cells(y, row);
}

void Painter::add_ring_layers(int y, Planes& row) {
  for (int c = 0; c < layer_row_.count(); ++c) {
    for (float& value : std::span(row[c], row.width())) value = std::max(value, 0.0F);
  }
  for (const auto& [rings, rays] : canvas_.ring_layers_) {
    kernels().paint_rings(rings, y, layer_row_);
    rays.cover(y, ray_cover_);
    for (int c = 0; c < layer_row_.count(); ++c) {
      const float* added = layer_row_[c];
      float* plane = row[c];
      for (std::size_t x = 0; x < ray_cover_.size(); ++x) plane[x] += added[x] * ray_cover_[x];
    }
  }
}

void Painter::grade(const ColourMatrix& matrix, Planes& row) const {
  const Model& model = canvas_.model();
  const auto grade_planes = [&](int first, const float* alpha) {
    const std::array planes{row[first], row[first + 1], row[first + 2]};
    for (int x = 0; x < row.width(); ++x) {
      const Rgba colour = clamp(matrix({planes[0][x], planes[1][x], planes[2][x], 0}), {},
                                Rgba::all(model.ceiling * (alpha != nullptr ? alpha[x] : 1)));
      for (int c = 0; c < 3; ++c) planes[c][x] = colour[c];
    }
  };
  grade_planes(0, model.alpha == AlphaMode::straight ? row[alpha_channel] : nullptr);
  if (row.count() > first_plain_plane) grade_planes(first_plain_plane, nullptr);
}

void Painter::load_ranges(int source_y) {
  if (std::exchange(range_y_, source_y) == source_y) return;
  const int scale = canvas_.scale();
  for (int c = 0; c < 3; ++c) {
    float* low = range_row_[c];
    float* high = range_row_[3 + c];
    for (const ColourRange& range : canvas_.model().colour_ranges.row(source_y)) {
      low = std::fill_n(low, scale, range.low[c]);
      high = std::fill_n(high, scale, range.high[c]);
    }
  }
  float* solid = range_row_[solid_plane];
  for (const ColourRange& range : canvas_.model().colour_ranges.row(source_y))
    solid = std::fill_n(solid, scale, range.low[alpha_channel] == 1 ? 1.0F : 0.0F);
}

void Painter::paint_cells(int y, Planes& row) {
  const int scale = canvas_.scale();
  const std::span<const int> crossing = canvas_.cell_rows_.crossing(y / scale);
  for (const int index : last_cells_) {
    if (!std::ranges::binary_search(crossing, index)) cells_[index].reset();
  }
  last_cells_ = crossing;
  for (const int index : crossing) {
    if (!cells_[index])
      cells_[index] = std::make_unique<CellPainter>(*canvas_.cells_[index], row.count());
    auto& [painter, part] = *cells_[index];
    const Cell& cell = canvas_.model().cells[index];
    painter.paint(y - cell.y * scale, part);
    for (int c = 0; c < row.count(); ++c)
      std::copy_n(part[c], part.width(), row[c] + cell.x * scale);
  }
}

Image downsample(const Model& model, int scale) {
  const Canvas canvas(model, scale);
  Image picture = Image::unfilled(model.size);
  const RowBands bands(model.size);
  parallel_for(bands.count(), [&](int band) {
    Painter painter(canvas);
    Planes row = canvas.make_light_row();
    // Summed down each column, then halved along the row for as long as that is whole.
    std::vector<Planes> sums{Planes(row.width(), canvas.channels())};
    int across = scale;
    for (; across % 2 == 0; across /= 2)
      sums.emplace_back(sums.back().width() / 2, canvas.channels());
    for (int y = bands.begin(band); y < bands.end(band); ++y) {
      sums[0].clear();
      for (int i = 0; i < scale; ++i) {
        painter.paint(y * scale + i, row);
        kernels().accumulate_row(row, sums[0]);
      }
      for (std::size_t i = 1; i < sums.size(); ++i)
        kernels().halve_rows(sums[i - 1], sums[i - 1], sums[i]);
      const Rgba count =
          with_alpha(Rgba::all(scale * across), canvas.channels() == 4 ? scale * across : across);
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
