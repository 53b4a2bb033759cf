#include "cli/print/progress_line.hpp"

#include <fmt/core.h>

#include <chrono>
#include <optional>

#include "cli/print/console.hpp"
#include "cli/print/time_left.hpp"
#include "formats/platform/terminal.hpp"
#include "text/escape.hpp"

namespace sunbake::cli {
namespace {

using Clock = std::chrono::steady_clock;

void show(std::string_view verb, const pipeline::Progress& progress, Clock::duration gone) {
  const std::string left =
      time_left_text(std::chrono::duration<double>(gone).count(), progress.share_done);
  const std::string line =
      fmt::format("{} {}/{}{}{}  {}", verb, progress.finished, progress.total,
                  left.empty() ? "" : ", ", left, printable(progress.source.filename().string()));
  // A line that wrapped could not be erased.
  print_over_line(fmt::format("{:.{}}", line, platform::terminal_columns().value_or(1) - 1));
}

}  // namespace

ProgressLine::ProgressLine(std::string_view verb, const CommonFlags& flags)
    : options_{.threads = flags.threads} {
  if (flags.quiet) return;
  options_.on_wait = [](const std::filesystem::path& folder) {
    print_note("waiting for another build in " + folder.string());
  };
  if (!platform::terminal_columns()) return;
  // The clock starts with the first source, after any search, or wait for another build.
  options_.on_progress = [verb = std::string(verb), start = std::optional<Clock::time_point>()](
                             const pipeline::Progress& progress) mutable {
    start = start.value_or(Clock::now());
    show(verb, progress, Clock::now() - *start);
  };
}

ProgressLine::~ProgressLine() {
  if (options_.on_progress) print_over_line("");
}

}  // namespace sunbake::cli
