#include "cli/print/console.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "formats/platform/launch.hpp"
#include "formats/platform/terminal.hpp"
#include "text/escape.hpp"

namespace sunbake::cli {
namespace {

void print_message(std::string_view label, std::string_view message) {
  platform::write_text(stderr, fmt::format("sunbake: {}{}\n", label, printable(message)));
}

}  // namespace

void print_result(std::string_view text) {
  platform::write_text(stdout, text);
}

void print_error(std::string_view message) {
  print_message("error: ", message);
}

void print_warning(std::string_view message) {
  print_message("warning: ", message);
}

void print_note(std::string_view message) {
  print_message("", message);
}

void print_over_line(std::string_view text) {
  platform::erase_line();
  platform::write_text(stderr, text);
}

void hold_console_open() {
  if (!platform::has_own_console()) return;
  print_note("press Enter to close this window");
  std::getchar();
}

}  // namespace sunbake::cli
