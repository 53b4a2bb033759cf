// The artists' subcommands: `inspect` and `report`.
#pragma once

#include "cli/flags.hpp"

namespace sunbake::cli {

void add_artist_commands(CLI::App& app, Action& action);

}  // namespace sunbake::cli
