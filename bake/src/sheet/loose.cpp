#include "sheet/loose.hpp"

#include <utility>

#include "numeric/colour.hpp"
#include "sheet/one_flare.hpp"

namespace sunbake::baking {
namespace {

/// More than these are a field of stars, and comparing each with each would take long.
constexpr std::size_t most_sprites = 4096;
constexpr std::size_t most_components = 65536;

/// A component that is this many times smaller than the largest is taken for a sparkle of a sprite.
constexpr int most_size_ratio = 16;

/// Where sparkles that lie in no sprite's box hold more than this share of the ink, all is one
/// spray.
constexpr double most_stray_ink = 0.03;

/// The texels between two rectangles along each axis: both are negative if they overlap.
Size gap_between(const Rect& a, const Rect& b) {
  return {std::max(a.x - b.right(), b.x - a.right()), std::max(a.y - b.bottom(), b.y - a.bottom())};
}

/// Each cell needs a line of ground of its own. Across less, one sprite only dips to black.
constexpr int least_gap = 2;

/// This is what keeps a core with the rings around it.
void join_overlapping(std::vector<Component>& sprites) {
  for (std::size_t count = 0; count != sprites.size();) {
    count = sprites.size();
    std::vector<Component> joined;
    for (const Component& sprite : sprites) {
      const auto other = std::ranges::find_if(joined, [&](const Component& earlier) {
        const Size gap = gap_between(sprite.box, earlier.box);
        return gap.width < least_gap && gap.height < least_gap;
      });
      (other != joined.end() ? *other : joined.emplace_back()) += sprite;
    }
    sprites = std::move(joined);
  }
}

/// Returns the share of all the ink that lay outside the sprites' boxes.
double hand_to_nearest(std::span<const Component> sparkles, std::vector<Component>& sprites) {
  const std::vector<Component> bare = sprites;
  std::int64_t stray = 0;
  for (const Component& sparkle : sparkles) {
    const auto nearest = std::ranges::min_element(bare, {}, [&](const Component& sprite) {
      const Size gap = gap_between(sparkle.box, sprite.box);
      return square(std::max(gap.width + 1, 0)) + square(std::max(gap.height + 1, 0));
    });
    sprites[nearest - bare.begin()] += sparkle;
    if (hull(nearest->box, sparkle.box) != nearest->box) stray += sparkle.total;
  }
  std::int64_t total = 0;
  for (const Component& sprite : sprites) total += sprite.total;
  return static_cast<double>(stray) / static_cast<double>(total);
}

/// Widens all the boxes in step, until they meet or have ground for half their length. A glow's
/// faint tail lies there, and the fit needs to see it end.
std::vector<Rect> with_ground(std::span<const Component> sprites, Size size) {
  Grid<std::uint8_t> taken(size);
  const auto take = [&](const Rect& part) {
    if (hull(part, {0, 0, size}) != Rect{0, 0, size}) return false;
    const auto row = [&](int y) { return taken.row(y).subspan(part.x, part.size.width); };
    for (int y = part.y; y < part.bottom(); ++y) {
      if (std::ranges::count(row(y), 1) > 0) return false;
    }
    for (int y = part.y; y < part.bottom(); ++y) std::ranges::fill(row(y), 1);
    return true;
  };
  std::vector<Rect> cells(sprites.size());
  std::ranges::transform(sprites, cells.begin(), &Component::box);
  std::ranges::for_each(cells, take);

  const int longest = std::ranges::max(sprites, {}, &Component::extent).extent();
  for (int step = 0; 2 * step < longest; ++step) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (2 * step >= sprites[i].extent()) continue;
      Rect& cell = cells[i];
      const auto widen = [&](const Rect& line) { cell = take(line) ? hull(cell, line) : cell; };
      widen({cell.x - 1, cell.y, {1, cell.size.height}});
      widen({cell.right(), cell.y, {1, cell.size.height}});
      widen({cell.x, cell.y - 1, {cell.size.width, 1}});
      widen({cell.x, cell.bottom(), {cell.size.width, 1}});
    }
  }
  return cells;
}

}  // namespace

std::vector<Rect> find_loose_sprites(const Ink& ink) {
  const std::vector<Component> components = connected_components(ink, {0, 0, ink.size()});
  if (components.size() < 2 || components.size() > most_components) return {};
  const int longest = std::ranges::max(components, {}, &Component::extent).extent();
  std::vector<Component> sprites;
  std::vector<Component> sparkles;
  for (const Component& component : components) {
    const bool stands_alone =
        component.is_sprite() && component.extent() * most_size_ratio >= longest;
    (stands_alone ? sprites : sparkles).push_back(component);
  }
  if (sprites.size() < 2 || sprites.size() > most_sprites) return {};

  join_overlapping(sprites);
  if (are_one_flare(ink, sprites, {0, 0, ink.size()})) return {};
  if (hand_to_nearest(sparkles, sprites) > most_stray_ink) return {};
  join_overlapping(sprites);
  if (sprites.size() < 2) return {};
  std::ranges::sort(sprites, {},
                    [](const Component& sprite) { return std::pair(sprite.box.y, sprite.box.x); });
  return with_ground(sprites, ink.size());
}

}  // namespace sunbake::baking
