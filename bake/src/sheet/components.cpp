#include "sheet/components.hpp"

#include <utility>

#include "numeric/colour.hpp"

namespace sunbake::baking {
namespace {

/// A sprite is this many texels long and thick. If its ink were even, that would cover this many,
/// and be this many steps strong.
constexpr int least_extent = 6;
constexpr int least_thickness = 2;
constexpr double least_area = 4;
constexpr int least_strength = 6;

/// Calls `visit(first, end)` for each run of ink that is more than faint, in part of row `y`.
template <typename Visit>
void for_each_run(const Ink& ink, int left, int right, int y, Visit visit) {
  const auto row = ink.row(y);
  for (int x = left; x < right; ++x) {
    const int first = x;
    while (x < right && row[x] > faint_ink) ++x;
    if (x > first) visit(first, x);
  }
}

/// Components that grow, and join, as the rows go by: Tarjan's disjoint sets.
class ComponentSets {
 public:
  int add() {
    components_.emplace_back();
    return parents_.emplace_back(static_cast<int>(parents_.size()));
  }

  Component& operator[](int index) { return components_[root(index)]; }

  int join(int a, int b) {
    const int kept = root(a);
    const int gone = root(b);
    if (kept != gone) components_[parents_[gone] = kept] += std::exchange(components_[gone], {});
    return kept;
  }

  std::vector<Component> take() {
    std::erase_if(components_, [](const Component& component) { return component.total == 0; });
    return std::move(components_);
  }

 private:
  int root(int index) {
    while (parents_[index] != index) index = parents_[index] = parents_[parents_[index]];
    return index;
  }

  std::vector<Component> components_;
  std::vector<int> parents_;
};

}  // namespace

Rect hull(const Rect& a, const Rect& b) {
  if (a.size.area() == 0) return b;
  if (b.size.area() == 0) return a;
  const int x = std::min(a.x, b.x);
  const int y = std::min(a.y, b.y);
  return {x, y, {std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y}};
}

void Component::add_run(const Ink& ink, int first, int end, int y) {
  box = hull(box, {first, y, {end - first, 1}});
  for (int x = first; x < end; ++x) {
    const std::int64_t value = ink(x, y);
    total += value;
    squares += value * value;
    moment_x += value * x;
    moment_y += value * y;
  }
}

Component& Component::operator+=(const Component& other) {
  return *this = {hull(box, other.box), total + other.total, squares + other.squares,
                  moment_x + other.moment_x, moment_y + other.moment_y};
}

bool Component::is_sprite() const {
  return extent() >= least_extent && thickness() >= least_thickness &&
         square(static_cast<double>(total)) >= least_area * static_cast<double>(squares) &&
         squares >= least_strength * total;
}

std::array<double, 2> Component::offset_in(const Rect& frame) const {
  const auto offset = [&](std::int64_t moment, int start, int side) {
    return static_cast<double>(moment) / static_cast<double>(total) + 0.5 - start - side / 2.0;
  };
  return {offset(moment_x, frame.x, frame.size.width),
          offset(moment_y, frame.y, frame.size.height)};
}

bool Component::is_centred_in(const Rect& frame, double share) const {
  if (total == 0) return false;
  const auto [x, y] = offset_in(frame);
  return std::abs(x) <= share * frame.size.width && std::abs(y) <= share * frame.size.height;
}

std::vector<Component> connected_components(const Ink& ink, const Rect& part) {
  struct Run {
    int first;
    int end;
    int component;
  };
  ComponentSets sets;
  std::vector<Run> above;
  std::vector<Run> here;
  for (int y = part.y; y < part.bottom(); ++y) {
    auto next = above.begin();
    for_each_run(ink, part.x, part.right(), y, [&](int first, int end) {
      while (next != above.end() && next->end < first) ++next;
      int component = -1;
      for (auto run = next; run != above.end() && run->first <= end; ++run)
        component = component < 0 ? run->component : sets.join(component, run->component);
      if (component < 0) component = sets.add();
      sets[component].add_run(ink, first, end, y);
      here.push_back({first, end, component});
    });
    above = std::exchange(here, {});
  }
  return sets.take();
}

}  // namespace sunbake::baking
