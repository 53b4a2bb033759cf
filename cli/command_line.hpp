// Reading the command line and running what it asks for.
#pragma once

#include "cli/console.hpp"

namespace sunbake::cli {

Status run_command_line(int argc, const char* const* argv);

}  // namespace sunbake::cli
