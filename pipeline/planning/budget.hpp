// Spending video memory where it shows most.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "sunbake/bake.hpp"

namespace sunbake::pipeline {

/// Textures that share a scale, which is a power of two.
struct Bidder {
  int scale = 1;                         ///< The least that it may have, until the budget is spent.
  int wanted = 1;                        ///< The most.
  std::array<std::uint64_t, 4> bytes{};  ///< At scales 1, 2, 4 and 8.
  ScaleGains gains{};                    ///< How much more would be seen at the next of those.
};

/// Doubles scales, by the most gain for each byte, for as long as that fits. Ties go to the
/// earlier. `fixed` is spent already. Throws Error if even the least scales do not fit.
void spend(std::uint64_t budget, std::uint64_t fixed, std::span<Bidder> bidders);

}  // namespace sunbake::pipeline
