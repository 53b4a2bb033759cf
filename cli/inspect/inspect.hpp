// `sunbake inspect`: what the baker sees in one source.
#pragma once

#include "cli/common_flags.hpp"
#include "pipeline/api/inspect.hpp"

namespace sunbake::cli {

struct InspectCommand {
  pipeline::InspectRequest request;
  CommonFlags flags;
};

pipeline::Status run(const InspectCommand& command);

}  // namespace sunbake::cli
