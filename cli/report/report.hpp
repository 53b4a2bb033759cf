// `sunbake report`: a page on a set of sources and their bakes.
#pragma once

#include <filesystem>

#include "cli/common_flags.hpp"
#include "pipeline/api/review.hpp"

namespace sunbake::cli {

struct ReportCommand {
  pipeline::ReviewRequest request;
  std::filesystem::path output;  ///< A folder, or one HTML file.
  CommonFlags flags;
};

pipeline::Status run(const ReportCommand& command);

}  // namespace sunbake::cli
