// `--flip` turns a source over as it is read, so that the redraw and the check know nothing of it.
#pragma once

#include <algorithm>

#include "sunbake/model.hpp"

namespace sunbake::pipeline {

template <typename Value>
void flip(Grid<Value>& grid) {
  for (int y = 0; y < grid.height() / 2; ++y) {
    std::ranges::swap_ranges(grid.row(y), grid.row(grid.height() - 1 - y));
  }
}

inline void flip(Model& model) {
  const auto turn_over = [&](Shape& shape) {
    shape.centre_y = model.size.height - shape.centre_y;
    shape.angle = -shape.angle;
  };
  turn_over(model.shape);
  for (RingLayer& layer : model.layers) {
    turn_over(layer.shape);
    for (Ray& ray : layer.rays) ray.angle = -ray.angle;
  }
  flip(model.detail);
  flip(model.hidden_colour);
  flip(model.colour_ranges);
  for (Cell& cell : model.cells) {
    cell.y = model.size.height - cell.rect().bottom();
    flip(cell.model);
  }
}

}  // namespace sunbake::pipeline
