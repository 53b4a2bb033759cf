#include "sheet/grid.hpp"

#include <functional>

#include "model/cells.hpp"
#include "sheet/one_flare.hpp"

namespace sunbake::baking {
namespace {

constexpr int least_side = 8;
constexpr int most_elongation = 4;

/// A sprite that was given a cell spans this share of it, and is centred to within this share.
constexpr double least_span = 0.25;
constexpr double most_offset = 0.2;

/// It is no scatter: this share of the cell's ink lies within the box of one component.
constexpr double least_unity = 0.8;

/// Fewer sprites than this could be the lobes of one, so they must not touch.
constexpr std::size_t least_touching = 4;

/// The numbers of strips that one axis may have. A flipbook may leave half of them unused.
std::vector<int> strip_counts(const Projection& projection) {
  const int side = static_cast<int>(projection.ink.size());
  std::vector<int> counts;
  for (int count = 1; count * least_side <= side; ++count) {
    if (side % count != 0 || !projection.parts_cleanly(count)) continue;
    int used = 0;
    for (auto strip = projection.ink.begin(); strip != projection.ink.end(); strip += side / count)
      used += std::any_of(strip, strip + side / count, std::identity()) ? 1 : 0;
    if (2 * used >= count) counts.push_back(count);
  }
  return counts;
}

/// Finest first.
std::vector<Size> likely_grids(const Projections& projections, Size size) {
  std::vector<Size> grids;
  const std::vector<int> row_counts = strip_counts(projections.y);
  for (const int columns : strip_counts(projections.x)) {
    for (const int rows : row_counts) {
      const auto [shorter, longer] = std::minmax({size.width / columns, size.height / rows});
      const Size grid{columns, rows};
      if (grid.area() > 1 && grid.area() <= max_cells && longer <= most_elongation * shorter)
        grids.push_back(grid);
    }
  }
  std::ranges::stable_sort(grids, std::greater(), &Size::area);
  return grids;
}

double mean_of_outline(const Ink& ink, const Rect& cell) {
  int total = 0;
  for (int x = cell.x; x < cell.right(); ++x) total += ink(x, cell.y) + ink(x, cell.bottom() - 1);
  for (int y = cell.y; y < cell.bottom(); ++y) total += ink(cell.x, y) + ink(cell.right() - 1, y);
  return total / (2.0 * (cell.size.width + cell.size.height));
}

/// Whether a cell's `components`, which add up to `all`, are one sprite that was given that cell.
bool fills(const Ink& ink, const Rect& cell, std::span<const Component> components,
           const Component& all) {
  if (components.empty()) return false;
  const Rect box = std::ranges::max(components, {}, [](const Component& component) {
                     return component.box.size.area();
                   }).box;
  Component sprite;
  for (const Component& component : components)
    sprite += hull(box, component.box) == box ? component : Component();
  const auto total = static_cast<double>(all.total);
  return sprite.is_sprite() && sprite.is_centred_in(cell, most_offset) &&
         sprite.extent() >= least_span * std::max(cell.size.width, cell.size.height) &&
         static_cast<double>(sprite.total) >= least_unity * total &&
         is_slight(mean_of_outline(ink, cell), total / static_cast<double>(cell.size.area()));
}

/// A grid laid over a part of the picture.
class Trial {
 public:
  Trial(const Ink& ink, const Rect& frame, Size grid)
      : ink_(ink), frame_(frame), grid_(grid), cells_(grid_cells(frame, grid)) {
    for (const Rect& cell : cells_) {
      const std::vector<Component> components = connected_components(ink, cell);
      Component& all = components_.emplace_back();
      for (const Component& component : components) all += component;
      used_ += components.empty() ? 0 : 1;
      filled_ += fills(ink, cell, components, all) ? 1 : 0;
    }
  }

  const std::vector<Rect>& cells() const { return cells_; }
  std::size_t filled() const { return filled_; }
  bool is_full() const { return filled_ == cells_.size(); }

  /// The first frames of a flipbook may be specks, and the last be scattered or blank.
  bool holds() const {
    if (filled_ < 2 || 2 * filled_ <= used_ || 3 * filled_ < cells_.size() ||
        are_one_flare(ink_, components_, frame_) || are_quarters())
      return false;
    for (int i = 0; i < std::ssize(cells_); ++i) {
      const int column = i % grid_.width;
      const int right = i - column + (column + 1) % grid_.width;
      const int below = (i + grid_.width) % static_cast<int>(cells_.size());
      if (!are_apart(i, right, true) || !are_apart(i, below, false)) return false;
    }
    return true;
  }

 private:
  /// A star's rays may miss the lines between its quarters, but they meet in the middle.
  bool are_quarters() const {
    if (grid_ != Size{2, 2}) return false;
    const Rect& last = cells_.back();
    double mean = 0;
    for (const Component& all : components_)
      mean += static_cast<double>(all.total) / static_cast<double>(frame_.size.area());
    return mean_of_outline(ink_, {last.x - 2, last.y - 2, {4, 4}}) > mean;
  }

  bool are_apart(int first, int second, bool side_by_side) const {
    const Rect& a = cells_[first];
    const Rect& b = cells_[second];
    const int length = side_by_side ? a.size.height : a.size.width;
    double crossing = 0;
    for (int i = 0; i < length; ++i) {
      const int both = side_by_side ? std::min(ink_(a.right() - 1, a.y + i), ink_(b.x, b.y + i))
                                    : std::min(ink_(a.x + i, a.bottom() - 1), ink_(b.x + i, b.y));
      crossing += both > faint_ink ? both : 0;
    }
    if (used_ < least_touching) return crossing == 0;
    const auto mean = [&](int cell) {
      return static_cast<double>(components_[cell].total) / static_cast<double>(a.size.area());
    };
    return is_slight(crossing / length, (mean(first) + mean(second)) / 2);
  }

  const Ink& ink_;
  Rect frame_;
  Size grid_;
  std::vector<Rect> cells_;
  std::vector<Component> components_;
  std::size_t used_ = 0;
  std::size_t filled_ = 0;
};

/// Appends the cell, or its own cells. The evidence must be plain, as one frame may be two puffs.
void add_divided(const Ink& ink, const Rect& cell, std::vector<Rect>& cells) {
  for (const Size grid : likely_grids(project(ink, cell), cell.size)) {
    if (std::min(grid.width, grid.height) < 2) continue;
    const Trial trial(ink, cell, grid);
    if (!trial.is_full() || !trial.holds()) continue;
    for (const Rect& part : trial.cells()) add_divided(ink, part, cells);
    return;
  }
  cells.push_back(cell);
}

}  // namespace

std::vector<Rect> grid_cells(const Rect& frame, Size grid) {
  const Size size{frame.size.width / grid.width, frame.size.height / grid.height};
  std::vector<Rect> cells;
  for (int y = frame.y; y < frame.bottom(); y += size.height) {
    for (int x = frame.x; x < frame.right(); x += size.width) cells.push_back({x, y, size});
  }
  return cells;
}

FoundGrid find_grid(const Ink& ink, const Projections& projections) {
  for (const Size grid : likely_grids(projections, ink.size())) {
    const Trial trial(ink, {0, 0, ink.size()}, grid);
    if (!trial.holds()) continue;
    std::vector<Rect> cells;
    for (const Rect& cell : trial.cells()) add_divided(ink, cell, cells);
    if (cells.size() > max_cells) cells = trial.cells();
    const std::size_t sprites = trial.filled() + cells.size() - trial.cells().size();
    return {std::move(cells), sprites};
  }
  return {};
}

}  // namespace sunbake::baking
