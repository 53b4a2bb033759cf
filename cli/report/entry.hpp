// One texture's part of the report.
#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>

#include "cli/print/json.hpp"
#include "cli/report/labels.hpp"
#include "cli/report/room.hpp"
#include "sunbake/pipeline/results.hpp"

namespace sunbake::cli {

// NOLINTNEXTLINE(bugprone-exception-escape): Json's own noexcept constructor sets it off.
struct ReportEntry {
  pipeline::Outcome outcome;
  Json summary;     ///< The Texture of page/data.js, less its `thumbnail` and `gallery`.
  Json gallery;     ///< Null if there is no bake to show.
  Bytes thumbnail;  ///< A PNG, if there is a gallery.
};

ReportEntry make_entry(const pipeline::Subject& subject, const Label& label,
                       pipeline::Outcome found, const std::optional<pipeline::Proof>& proof,
                       const Room& room);

/// For an input that gave no source. `error` is "INPUT: cause".
ReportEntry failed_entry(const std::string& error);

}  // namespace sunbake::cli
