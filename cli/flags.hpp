// Flags that several subcommands share. Each binds to a variable that must outlive the parse.
#pragma once

#include <functional>
#include <initializer_list>
#include <string_view>

#include "cli/console.hpp"
#include "cli/settings.hpp"

namespace CLI {
class App;
}

namespace sunbake::cli {

struct RunOptions {
  int threads = 0;  ///< 0 is one for each core.
  bool json = false;
  bool quiet = false;
};

/// What the chosen subcommand does, once the whole command line has been read. An exception from
/// it is printed as one line, with Status::error.
using Action = std::function<Status()>;

/// Adds the flags of these settings, or of them all.
void add_setting_flags(CLI::App& command, Settings& settings,
                       std::initializer_list<std::string_view> names);
void add_setting_flags(CLI::App& command, Settings& settings);

void add_threads_flag(CLI::App& command, RunOptions& run);
void add_json_flag(CLI::App& command, RunOptions& run);
void add_quiet_flag(CLI::App& command, RunOptions& run);

}  // namespace sunbake::cli
