#include "model/cells.hpp"

#include <utility>

namespace sunbake::baking {

std::vector<Rect> rects_of(std::span<const Cell> cells) {
  std::vector<Rect> rects(cells.size());
  std::ranges::transform(cells, rects.begin(), &Cell::rect);
  return rects;
}

std::optional<Rect> on_level(const Rect& cell, Size source, Size level) {
  bool whole = true;
  const auto scaled = [&](int distance, int from, int to) {
    whole &= distance * to % from == 0;
    return distance * to / from;
  };
  const Rect rect{scaled(cell.x, source.width, level.width),
                  scaled(cell.y, source.height, level.height),
                  {scaled(cell.size.width, source.width, level.width),
                   scaled(cell.size.height, source.height, level.height)}};
  return whole ? std::optional(rect) : std::nullopt;
}

bool cells_fit(std::span<const Rect> cells, Size size) {
  if (cells.empty()) return true;
  Grid<std::uint8_t> taken(size);
  for (const Rect& cell : cells) {
    if (std::min({cell.x, cell.y, cell.size.width - 1, cell.size.height - 1}) < 0 ||
        cell.size.width > size.width - cell.x || cell.size.height > size.height - cell.y) {
      return false;
    }
    for (int y = cell.y; y < cell.bottom(); ++y) {
      for (std::uint8_t& texel : taken.row(y).subspan(cell.x, cell.size.width)) {
        if (std::exchange(texel, 1) != 0) return false;
      }
    }
  }
  return true;
}

CellRows::CellRows(std::span<const Rect> cells, int height) : rows_(cells.empty() ? 0 : height) {
  for (int index = 0; index < std::ssize(cells); ++index) {
    for (int y = cells[index].y; y < cells[index].bottom(); ++y) rows_[y].push_back(index);
  }
}

}  // namespace sunbake::baking
