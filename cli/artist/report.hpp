// `sunbake report`: one self-contained HTML page on a set of sources and their bakes.
#pragma once

#include <filesystem>
#include <vector>

#include "cli/flags.hpp"

namespace sunbake::cli {

struct ReportOptions {
  std::vector<std::filesystem::path> inputs;  ///< Sources, folders or manifests.
  std::filesystem::path output;
  Settings settings;
  RunOptions run;
};

Status run_report(const ReportOptions& options);

}  // namespace sunbake::cli
