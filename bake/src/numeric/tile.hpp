// The pieces in which a picture is worked on, so that what is held beside it stays small.
#pragma once

#include <vector>

#include "numeric/wrap.hpp"

namespace sunbake::baking {

/// Cuts a picture by its size alone, so that the number of threads changes nothing.
inline std::vector<Rect> tiles_of(Size size) {
  constexpr int longest_side = 128;  // smaller tiles would repeat more work in their margins
  const int across = (size.width + longest_side - 1) / longest_side;
  const int down = (size.height + longest_side - 1) / longest_side;
  std::vector<Rect> tiles;
  for (int i = 0; i < across * down; ++i) {
    const int x = i % across * size.width / across;
    const int y = i / across * size.height / down;
    tiles.push_back(
        {x,
         y,
         {(i % across + 1) * size.width / across - x, (i / across + 1) * size.height / down - y}});
  }
  return tiles;
}

/// A tile with a margin all round. That runs on past an edge which wraps, and stops at any other,
/// so a filter that clamps gives the tile what it would give the whole picture.
class PaddedTile {
 public:
  PaddedTile(const Rect& tile, int margin, Size picture, Wrapping wrap)
      : columns_(tile.x, tile.right(), margin, picture.width, wrap.x),
        rows_(tile.y, tile.bottom(), margin, picture.height, wrap.y) {}

  Size size() const { return {columns_.count(), rows_.count()}; }
  /// The margins that come before the tile.
  int left() const { return columns_.lead; }
  int top() const { return rows_.lead; }
  /// In the picture.
  int column(int x) const { return columns_.positions[x]; }
  int row(int y) const { return rows_.positions[y]; }

  /// A grid of `function(column, row)`.
  template <typename Function>
  auto gather(Function function) const {
    auto grid = Grid<decltype(function(0, 0))>::unfilled(size());
    auto* value = grid.values().data();
    for (const int y : rows_.positions) {
      for (const int x : columns_.positions) *value++ = function(x, y);
    }
    return grid;
  }
  Image crop(const Image& picture) const {
    return gather([&](int x, int y) { return picture(x, y); });
  }

 private:
  struct Axis {
    Axis(int begin, int end, int margin, int length, Wrap wrap)
        : lead(wrap == Wrap::clamp ? std::min(margin, begin) : margin) {
      const int last = wrap == Wrap::clamp ? std::min(end + margin, length) : end + margin;
      for (int i = begin - lead; i < last; ++i) positions.push_back(wrapped(i, length, wrap));
    }
    int count() const { return static_cast<int>(positions.size()); }

    int lead;
    std::vector<int> positions;
  };

  Axis columns_;
  Axis rows_;
};

}  // namespace sunbake::baking
