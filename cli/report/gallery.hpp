// What the page reads of one texture once it is chosen: its pictures, and what the baker saw.
#pragma once

#include <span>

#include "cli/print/json.hpp"
#include "cli/report/room.hpp"
#include "pipeline/api/review.hpp"

namespace sunbake::cli {

/// The Gallery of page/data.js. Without `analysed`, it has no facts and no plot.
Json gallery_of(const pipeline::Proof& proof, std::string_view title, bool analysed,
                const Room& room);

/// Crops show nothing that level 0 does not.
void drop_needless_crops(Json& gallery);

/// Drops the heaviest levels until the galleries take at most `bytes`, and any crops that are not
/// then needed. Gives the number of galleries that lack a level that they could have shown.
std::size_t trim_galleries(std::span<Json* const> galleries, std::size_t bytes);

}  // namespace sunbake::cli
