#include "pipeline/planning/budget.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <set>

#include "sunbake/image.hpp"
#include "text/figures.hpp"

namespace sunbake::pipeline {

void spend(std::uint64_t budget, std::uint64_t fixed, std::span<Bidder> bidders) {
  const auto step_of = [](const Bidder& bidder) {
    return std::countr_zero<unsigned>(bidder.scale);
  };
  const auto cost_of = [&](const Bidder& bidder) {
    return bidder.bytes[step_of(bidder) + 1] - bidder.bytes[step_of(bidder)];
  };
  std::set<std::pair<double, std::size_t>> bids;  // The best first.
  const auto add_bid = [&](std::size_t index) {
    const Bidder& bidder = bidders[index];
    if (bidder.scale >= bidder.wanted) return;
    // A thin line shows only at a fine scale, and the coarser ones lie on the way there.
    const float gain =
        *std::max_element(bidder.gains.begin() + step_of(bidder), bidder.gains.end());
    bids.emplace(-gain / static_cast<double>(cost_of(bidder) + 1), index);
  };

  std::uint64_t spent = fixed;
  for (std::size_t i = 0; i < bidders.size(); ++i) {
    spent += bidders[i].bytes[step_of(bidders[i])];
    add_bid(i);
  }
  if (spent > budget) {
    throw Error(
        fmt::format("the budget is {}, and the outputs need {} at their smallest scales; "
                    "raise it, leave textures out, or give a smaller --pixel or --max-size",
                    bytes_text(budget), bytes_text(spent)));
  }
  while (!bids.empty()) {
    const std::size_t best = bids.begin()->second;
    bids.erase(bids.begin());
    if (spent + cost_of(bidders[best]) > budget) continue;
    spent += cost_of(bidders[best]);
    bidders[best].scale *= 2;
    add_bid(best);
  }
}

}  // namespace sunbake::pipeline
