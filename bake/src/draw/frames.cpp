#include "draw/frames.hpp"

#include "numeric/colour.hpp"
#include "numeric/pictures.hpp"
#include "sunbake/edit.hpp"

namespace sunbake::baking {
namespace {

bool is_framed(const Model& model) {
  return model.ground || (model.black_border && model.thin_border);
}

}  // namespace

Frames::Frames(const Model& model, Size level)
    : level_(level), ceiling_(highest_ceiling(model)), alpha_ceiling_(model.alpha_ceiling) {
  for (const Cell& cell : model.cells) {
    if (const auto rect = on_level(cell.rect(), model.size, level)) cells_.push_back(*rect);
  }
  // A smaller level has no texels to spare for a border.
  if (level.width >= model.size.width && level.height >= model.size.height) add_frames(model);

  std::vector<Rect> rects(framed_.size());
  std::ranges::transform(framed_, rects.begin(), &Frame::rect);
  cell_rows_ = CellRows(cells_, level.height);
  framed_rows_ = CellRows(rects, level.height);
}

/// No texel lies in two frames, so a sheet's own is made of its cells' sides wherever it can be.
void Frames::add_frames(const Model& model) {
  const bool outlined = is_framed(model);
  if (cells_.empty() || cells_.size() < model.cells.size() || !model.detail.empty()) {
    if (outlined) framed_ = {{{0, 0, level_}, ground_of(model)}};
    return;
  }
  const Ground ground = ground_of(model);
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    const Rect& rect = cells_[i];
    if (is_framed(model.cells[i].model)) {
      framed_.push_back({rect, ground_of(model.cells[i].model)});
    } else if (outlined) {
      framed_.push_back({rect, ground, rect.x == 0, rect.y == 0, rect.right() == level_.width,
                         rect.bottom() == level_.height});
    }
  }
}

/// One plane of one row of a frame.
void Frames::pin_line(const RowWindow& rows, int plane, const Frame& frame, float ground,
                      float ceiling, std::span<float> line) {
  const Rect& rect = frame.rect;
  if ((frame.top && rows.y == rect.y) || (frame.bottom && rows.y + 1 == rect.bottom())) {
    std::ranges::fill(line, ground);
    return;
  }
  const auto take = [&](float& inner, float outer) {
    inner = std::clamp(inner + (outer - ground), 0.0F, ceiling);
  };
  const auto take_row = [&](const Planes& outer) {
    for (std::size_t x = 0; x < line.size(); ++x) take(line[x], outer[plane][rect.x + x]);
  };
  if (frame.top && rows.y == rect.y + 1) take_row(rows.above);
  if (frame.bottom && rows.y + 2 == rect.bottom()) take_row(rows.below);
  if (frame.left && line.size() > 1) take(line[1], line.front());
  if (frame.right && line.size() > 1) take(line[line.size() - 2], line.back());
  if (frame.left) line.front() = ground;
  if (frame.right) line.back() = ground;
}

Frames::Ground Frames::ground_of(const Model& model) {
  Ground ground;
  const bool holds_alpha = model.alpha != AlphaMode::opaque && (model.ground || model.clear_border);
  Rgba colour = model.ground.value_or(Rgba{});
  if (model.grade) colour = clamp((*model.grade)(colour), {}, Rgba::all(model.ceiling));
  for (int c = 0; c < (holds_alpha ? 4 : 3); ++c) ground[c] = colour[c];
  if (model.alpha != AlphaMode::straight) return ground;

  const std::optional<Rgba> plain =
      model.hidden_colour.empty() ? Rgba{} : even_border(model.hidden_colour);
  for (int c = 0; plain && c < 3; ++c) ground[first_plain_plane + c] = (*plain)[c];
  return ground;
}

void Frames::pin(const RowWindow& rows, Planes& row) const {
  for (const int index : framed_rows_.crossing(rows.y)) {
    const Frame& frame = framed_[index];
    for (int plane = 0; plane < row.count(); ++plane) {
      const std::optional<float>& ground = frame.ground[plane];
      if (!ground) continue;
      pin_line(rows, plane, frame, *ground, plane == alpha_channel ? alpha_ceiling_ : ceiling_,
               std::span(row[plane] + frame.rect.x, frame.rect.size.width));
    }
  }
}

bool Frames::would_change(const RowWindow& rows) const {
  return std::ranges::any_of(framed_rows_.crossing(rows.y), [&](int index) {
    const Rect& frame = framed_[index].rect;
    if (rows.y < frame.y + 2 || rows.y + 2 >= frame.bottom()) return true;
    for (int plane = 0; plane < rows.here.count(); ++plane) {
      const std::optional<float>& ground = framed_[index].ground[plane];
      const float* line = rows.here[plane];
      if (ground && (line[frame.x] != *ground || line[frame.right() - 1] != *ground)) return true;
    }
    return false;
  });
}

Rect Frames::around(int x, int y) const {
  for (const int index : cell_rows_.crossing(y)) {
    if (x >= cells_[index].x && x < cells_[index].right()) return cells_[index];
  }
  return {0, 0, level_};
}

}  // namespace sunbake::baking
