#include "cli/commands.hpp"

#include "cli/print/console.hpp"
#include "cli/print/json.hpp"
#include "cli/print/messages.hpp"
#include "cli/print/progress_line.hpp"
#include "cli/print/summary.hpp"
#include "cli/print/table.hpp"
#include "pipeline/api/files.hpp"
#include "pipeline/api/watch.hpp"

namespace sunbake::cli {
namespace {

using namespace pipeline;

template <typename Request>
Results call(Results (&function)(const Request&, const RunOptions&), const Request& request,
             const PipelineFlags& flags, std::string_view verb) {
  const ProgressLine progress(verb, flags);
  RunOptions options = progress.run_options();
  options.junit = flags.junit;
  return function(request, options);
}

Status print(std::string_view command, const Results& results, const CommonFlags& flags) {
  const bool in_words = !flags.json && !flags.quiet;
  if (in_words) print_result(results_table(results, flags.verbose) + plan_table(results));
  print_messages(results, flags);
  if (in_words) print_result(summary_of(results));
  if (flags.json) print_json(command, results);
  return results.status();
}

void print_levels(const Results& results) {
  for (const Outcome& outcome : results.outcomes) {
    for (const Output& output : outcome.outputs) {
      if (output.check) print_result(levels_table(*output.check, outcome.limits) + '\n');
    }
  }
}

}  // namespace

Status run(const BakeCommand& command) {
  return print("bake", call(bake, command.request, command.flags, "baking"), command.flags);
}

Status run(const CheckCommand& command) {
  const auto& [request, flags] = command;
  const Results results = call(check, request, flags, "checking");
  // Of two files there is room to show every level.
  if (!results.outcomes.empty() && !holds_files(request.baked) && !flags.json && !flags.quiet)
    print_levels(results);
  return print("check", results, flags);
}

Status run(const ScanCommand& command) {
  const auto& [request, flags] = command;
  const ScanResults results = [&] {
    const ProgressLine progress("scanning", command.flags);
    return scan(command.request, progress.run_options());
  }();
  print_messages(results, flags);
  if (flags.json) print_json(results);
  if (results.passed() && !flags.json && !flags.quiet)
    print_result(summary_of(results, request.manifest));
  return results.status();
}

Status run(const BuildCommand& command) {
  const BuildRequest& request = command.request;
  const auto build_once = [&] {
    const std::string_view verb = request.check_only ? "checking" : "building";
    return print("build", call(build, request, command.flags, verb), command.flags);
  };
  if (command.watch) {
    watch(request, [&] {
      build_once();
      if (!command.flags.quiet) print_note("watching for changes; Ctrl-C stops");
    });
  }
  return build_once();
}

}  // namespace sunbake::cli
