// The program `sunbake`.
#include "cli/command_line.hpp"
#include "cli/signals.hpp"

int main(int argc, char** argv) {
  sunbake::cli::handle_signals();
  return static_cast<int>(sunbake::cli::run_command_line(argc, argv));
}
