// The program `sunbake`.
#include "cli/command_line.hpp"
#include "formats/platform/heap.hpp"
#include "formats/platform/launch.hpp"
#include "formats/platform/signals.hpp"
#include "pipeline/api/workers.hpp"

int main(int argc, char** argv) {
  sunbake::platform::handle_signals();
  sunbake::platform::keep_freed_memory();
  const sunbake::pipeline::JoinedWorkers workers;
  return static_cast<int>(
      sunbake::cli::run_command_line(sunbake::platform::arguments_of(argc, argv)));
}
