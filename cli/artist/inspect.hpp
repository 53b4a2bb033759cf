// `sunbake inspect`: what the baker sees in one source.
#pragma once

#include <filesystem>

#include "cli/flags.hpp"

namespace sunbake::cli {

struct InspectOptions {
  std::filesystem::path input;
  std::filesystem::path plot;   ///< Empty: none is written.
  std::filesystem::path rings;  ///< Empty: none is written.
  Settings settings;
  RunOptions run;
};

Status run_inspect(const InspectOptions& options);

}  // namespace sunbake::cli
