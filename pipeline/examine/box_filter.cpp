#include "pipeline/api/swatch.hpp"

#include <vector>

namespace sunbake::pipeline {
namespace {

/// Calls `add(j, weight)` for each of `to` texels that texel `i` of `from` overlaps, with the share
/// of `j` that it covers.
void spread(int i, int from, int to, const auto& add) {
  const int start = i * to;  // In units of 1 / (from * to) of the side.
  const int end = start + to;
  for (int j = start / from; j * from < end; ++j) {
    const int overlap = std::min(end, (j + 1) * from) - std::max(start, j * from);
    add(j, static_cast<float>(overlap) / from);
  }
}

}  // namespace

Image box_filter(Size from, const RowSource& rows, Size to) {
  Image result(to);
  std::vector<Rgba> row(from.width);
  std::vector<Rgba> resized(to.width);
  for (int y = 0; y < from.height; ++y) {
    rows(y, row);
    std::ranges::fill(resized, Rgba{});
    for (int x = 0; x < from.width; ++x)
      spread(x, from.width, to.width, [&](int j, float weight) { resized[j] += row[x] * weight; });
    spread(y, from.height, to.height, [&](int j, float weight) {
      for (int x = 0; x < to.width; ++x) result(x, j) += resized[x] * weight;
    });
  }
  return result;
}

Image box_filter(const Image& image, Size to) {
  const auto rows = [&](int y, std::span<Rgba> row) {
    std::ranges::copy(image.row(y), row.begin());
  };
  return box_filter(image.size(), rows, to);
}

Size with_longer_side(Size size, int side) {
  const int longer = longer_side(size);
  const auto scaled = [&](int length) {
    return std::max(1, (length * side + longer / 2) / longer);
  };
  return {scaled(size.width), scaled(size.height)};
}

int longer_side(Size size) {
  return std::max(size.width, size.height);
}

}  // namespace sunbake::pipeline
