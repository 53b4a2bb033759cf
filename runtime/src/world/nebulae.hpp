// The seven nebulae.
#pragma once

#include <array>
#include <string_view>

#include "sunbake/runtime/world.hpp"

namespace sunbake::runtime {

struct NebulaKind {
  std::string_view texture;
  Rgb fill_colour;
  bool narrow = false;  ///< Which of the two patches shows it.
};

inline constexpr std::array<NebulaKind, nebula_count> nebulae{{
    {"neb01", {0.24F, 0.5F, 1}},
    {"neb02", {0, 1, 0.8F}},
    {"neb03", {0.33F, 0.46F, 1}},
    {"neb04", {0.74F, 1, 0.32F}},
    {"neb05", {0, 0.75F, 1}},
    {"neb06", {0.92F, 0.66F, 0.33F}, true},
    {"neb07", {0, 1, 1}},
}};

}  // namespace sunbake::runtime
