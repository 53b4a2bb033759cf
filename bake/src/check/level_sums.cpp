#include "check/level_sums.hpp"

#include <numeric>

#include "check/check_kernels.hpp"
#include "check/light_check.hpp"
#include "numeric/colour.hpp"

namespace sunbake::baking {
namespace {

/// Dither's pattern is laid over the whole sheet, so a cell gets a part that need not add up.
constexpr double cell_steps = 2;

/// In a fixed order, and in lanes that a compiler can take together.
double sum_of(std::span<const float> values) {
  std::array<double, 8> lanes{};
  for (; values.size() >= lanes.size(); values = values.subspan(lanes.size())) {
    for (std::size_t i = 0; i < lanes.size(); ++i) lanes[i] += values[i];
  }
  return std::accumulate(values.begin(), values.end(),
                         std::accumulate(lanes.begin(), lanes.end(), 0.0));
}

bool lights_border(const Rect& rect, int y, const Planes& row) {
  const bool whole_row = y == rect.y || y + 1 == rect.bottom();
  const int step = whole_row ? 1 : std::max(1, rect.size.width - 1);
  for (int x = rect.x; x < rect.right(); x += step) {
    if (brightest_colour(row.texel(x)) > 0) return true;
  }
  return false;
}

}  // namespace

LevelSums::LevelSums(const Source& source, Size size, std::span<const int> held)
    : source_(source), size_(size) {
  const Size original = source.light.size();
  std::vector<Rect> rects;
  const auto add_region = [&](const Rect& rect, int cell, bool black) {
    regions_.push_back({rect, cell, black, false, std::vector<ColourSum>(rect.size.height)});
    rects.push_back(rect);
  };
  add_region({0, 0, size}, -1, source.border_light == 0 && has_room());
  for (const int cell : held) {
    if (const auto rect = on_level(source.cells[cell], original, size))
      add_region(*rect, cell, false);
  }
  region_rows_ = CellRows(rects, size.height);
}

bool LevelSums::has_room() const {
  return size_.width >= source_.light.width() && size_.height >= source_.light.height();
}

std::vector<Rect> LevelSums::frames() const {
  if (!has_room()) return {};
  std::vector<Rect> frames;
  if (source_.border_light == 0 || even_border(source_.light)) frames.push_back({0, 0, size_});
  for (const Rect& cell : source_.cells) {
    if (const auto rect = on_level(cell, source_.light.size(), size_)) frames.push_back(*rect);
  }
  return frames;
}

void LevelSums::add(int first_row, std::span<const Planes> rows) {
  for (int y = first_row; y < first_row + std::ssize(rows); ++y) {
    for (const int index : region_rows_.crossing(y)) {
      Region& region = regions_[index];
      if (y != first_row && y != region.rect.y) continue;
      const auto rest = rows.subspan(y - first_row);
      add_to(region, y, rest.first(std::min<std::size_t>(rest.size(), region.rect.bottom() - y)));
    }
  }
  const std::scoped_lock lock(mutex_);
  rows_seen_ += static_cast<int>(rows.size());
}

void LevelSums::add_to(Region& region, int first_row, std::span<const Planes> rows) {
  const Rect& rect = region.rect;
  Planes columns(rect.size.width, 4);
  check_kernels().sum_columns(rows, rect.x, columns);
  ColourSum total;
  for (int c = 0; c < 4; ++c)
    total.channels[c] = sum_of({columns[c], static_cast<std::size_t>(columns.width())});
  bool lit = false;
  for (int i = 0; region.must_be_black && i < std::ssize(rows); ++i) {
    lit |= lights_border(rect, first_row + i, rows[i]);
  }
  const std::scoped_lock lock(mutex_);
  region.runs[first_row - rect.y] = total;
  region.border_lit |= lit;
}

LevelResult LevelSums::judge(const Rgba& light, double tolerance, std::span<const Rgba> cell_light,
                             double cell_leeway, const Rgba& grain) const {
  LevelResult result{.size = size_};
  for (const Region& region : regions_) {
    ColourSum total;
    for (const ColourSum& run : region.runs) total += run;
    const Size size = region.rect.size;
    Light found{};
    for (int c = 0; c < 4; ++c) found[c] = total.channels[c] / static_cast<double>(size.area());

    const bool whole = region.cell < 0;
    const double leeway = whole ? 1 : cell_leeway;
    const auto steps =
        static_cast<float>(leeway * (whole ? 1 : cell_steps) / std::min(size.width, size.height));
    const LightError worst =
        compare_light(found, whole ? light : cell_light[region.cell], source_.alpha,
                      source_.colour_space, leeway * tolerance, grain * steps);
    if (whole) result.light = found;
    result.border_passed &= !region.border_lit;
    if (whole || (!worst.passed &&
                  (result.light_passed || std::abs(worst.error) > std::abs(result.error)))) {
      result.channel = worst.channel;
      result.error = worst.error;
      result.light_passed = worst.passed;
      if (!whole) result.cell = source_.cells[region.cell];
    }
  }
  return result;
}

}  // namespace sunbake::baking
