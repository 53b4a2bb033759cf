#include <algorithm>

#include "sunbake/image.hpp"
#include "sunbake/runtime/planets.hpp"

namespace sunbake::runtime {

bool is_planet_type(int type) {
  const auto from = [type](int first) {
    return type >= first && type <= first + object_type::venus - object_type::neptune;
  };
  return from(object_type::neptune) || from(object_type::neptune + object_type::low_detail);
}

PlanetTable::PlanetTable() {
  const auto add_twins = [this](int type, Rgb colour, double outer_edge) {
    for (const int twin : {type, type + object_type::low_detail}) {
      set({.type = twin, .spin = -0.07, .ring_colour = colour, .outer_edge = outer_edge});
    }
  };
  add_twins(object_type::neptune, {0.1F, 0.15F, 0.2F}, 0.95);
  add_twins(object_type::uranus, {0.15F, 0.2F, 0.2F}, 0.95);
  add_twins(object_type::jupiter, {0.2F, 0.2F, 0.15F}, 1.005);
  add_twins(object_type::venus, {0.2F, 0.2F, 0.15F}, 1.005);
}

void PlanetTable::set(const PlanetKind& row) {
  const auto existing = std::ranges::find(rows_, row.type, &PlanetKind::type);
  if (existing != rows_.end()) {
    *existing = row;
  } else if (rows_.size() < max_rows) {
    rows_.push_back(row);
  } else {
    throw Error("the planet table is full: it holds " + std::to_string(max_rows) +
                " rows, counting the game's 8");
  }
}

const PlanetKind* PlanetTable::find(int type) const {
  const auto row = std::ranges::find(rows_, type, &PlanetKind::type);
  return row == rows_.end() ? nullptr : &*row;
}

const PlanetKind* PlanetTable::find(int type, std::optional<int> base_type) const {
  const PlanetKind* own = find(type);
  return own == nullptr && base_type ? find(*base_type) : own;
}

bool PlanetTable::is_planet(int type, std::optional<int> base_type) const {
  return is_planet_type(type) || is_planet_type(base_type.value_or(type)) ||
         find(type, base_type) != nullptr;
}

}  // namespace sunbake::runtime
