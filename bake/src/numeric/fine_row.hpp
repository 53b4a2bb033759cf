// Rows of a picture at a whole multiple of its size, with straight lines between its texels.
#pragma once

#include <vector>

#include "numeric/wrap.hpp"

namespace sunbake::baking {

/// Where a finer column, or row, lies among a picture's own.
struct Place {
  int texel = 0;
  int neighbour = 0;  ///< The nearer one, which may be past the edge.
  float share = 0;    ///< Of the way to that.
};

inline std::vector<Place> places_along(int length, int upsampling) {
  std::vector<Place> places;
  places.reserve(length * upsampling);
  for (int texel = 0; texel < length; ++texel) {
    for (int part = 0; part < upsampling; ++part) {
      const float offset = (part + 0.5F) / upsampling - 0.5F;
      places.push_back({texel, offset < 0 ? texel - 1 : texel + 1, std::abs(offset)});
    }
  }
  return places;
}

class FineRow {
 public:
  FineRow(const Image& picture, const Place& row, Wrapping wrap)
      : line_(Image::unfilled({picture.width() + 2, 1})) {
    const auto own = picture.row(row.texel);
    const auto other = picture.row(wrapped(row.neighbour, picture.height(), wrap.y));
    for (int x = 0; x < picture.width(); ++x)
      line_(x + 1, 0) = own[x] + (other[x] - own[x]) * row.share;
    fill_past_ends(line_.values(), 1, wrap.x);
  }

  Rgba operator[](const Place& column) const {
    const Rgba& own = line_(column.texel + 1, 0);
    return own + (line_(column.neighbour + 1, 0) - own) * column.share;
  }

 private:
  Image line_;
};

}  // namespace sunbake::baking
