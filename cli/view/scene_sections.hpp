// The readers of a scene file's longer sections.
#pragma once

#include "cli/view/fields.hpp"
#include "cli/view/scene.hpp"

namespace sunbake::view {

inline constexpr Range any_tick{0, max_tick};
inline constexpr Range any_angle{-36'000, 36'000};  // a path may turn a hundred times

/// From the keys heading, elevation and roll; those left out are as in `aim`.
Aim read_aim(const Fields& fields, Aim aim);

/// `[[function]]`, `[[planet_kind]]` and `[[planet]]`.
void read_planets(const Fields& root, Scene& scene);

/// `[[event]]`, once the planets that they may name are read.
void read_events(const Fields& root, Scene& scene);

}  // namespace sunbake::view
