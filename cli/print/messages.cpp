#include "cli/print/messages.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>

#include "cli/print/console.hpp"
#include "pipeline/api/causes.hpp"

namespace sunbake::cli {
namespace {

using namespace pipeline;

constexpr std::size_t most_named = 3;

/// The sources that have warnings of one code.
struct Group {
  Cause cause;
  std::vector<std::string> sources;
  std::vector<std::string_view> messages;  ///< One for each source.
};

/// The commonest first.
std::vector<Group> groups_of(std::span<const Outcome> outcomes) {
  std::vector<Group> groups;
  for (const Outcome& outcome : outcomes) {
    for (const Warning& warning : outcome.warnings) {
      auto group = std::ranges::find(groups, warning.code,
                                     [](const Group& known) { return known.cause.code; });
      if (group == groups.end()) group = groups.insert(group, {cause_of(warning)});
      // The frames of a GIF have one source.
      if (!group->sources.empty() && group->sources.back() == outcome.source &&
          group->messages.back() == warning.message)
        continue;
      group->sources.push_back(outcome.source.string());
      group->messages.emplace_back(warning.message);
    }
  }
  std::ranges::stable_sort(groups, std::greater{},
                           [](const Group& group) { return group.sources.size(); });
  return groups;
}

void print_group(const Group& group, bool verbose) {
  const auto& [cause, sources, messages] = group;
  const auto tell = [is_note = cause.remedy.empty()](const std::string& text) {
    is_note ? print_note("note: " + text) : print_warning(text);
  };
  if (verbose || sources.size() <= most_named) {
    for (std::size_t i = 0; i < sources.size(); ++i)
      tell(fmt::format("{}: {}", sources[i], messages[i]));
    return;
  }
  tell(fmt::format("{} textures: {}", sources.size(), cause.text));
  if (cause.remedy.empty()) return;
  for (std::size_t i = 0; i < most_named; ++i) print_note("  " + sources[i]);
  print_note(fmt::format("  and {} more; --verbose lists all", sources.size() - most_named));
  print_note(fmt::format("  remedy: {}", cause.remedy));
  print_note(fmt::format("  or, if it is meant: --accept {0}, or accept = \"{0}\" in a manifest",
                         cause.code));
}

void print_run_warnings(std::span<const Warning> warnings, bool verbose) {
  std::map<std::string_view, std::size_t> counts;
  for (const auto& [code, message] : warnings) {
    if (++counts[code] > most_named && !verbose) continue;
    code == "pruned" ? print_note(message) : print_warning(message);
  }
  for (const auto& [code, count] : counts) {
    if (count > most_named && !verbose)
      print_note(fmt::format("  and {} more ({}); --verbose lists all", count - most_named, code));
  }
}

}  // namespace

void print_messages(const Results& results, const CommonFlags& flags) {
  if (!flags.quiet) {
    print_run_warnings(results.warnings, flags.verbose);
    for (const Group& group : groups_of(results.outcomes)) print_group(group, flags.verbose);
  }
  for (const Outcome& outcome : results.outcomes) {
    for (const Output& output : outcome.outputs) {
      for (const std::string& failure : output.failures)
        print_note(fmt::format("failed: {}: {}", output.file.string(), failure));
    }
  }
  for (const Outcome& outcome : results.outcomes) {
    if (!outcome.error.empty()) print_error(outcome.error);
  }
  for (const std::string& error : results.errors) print_error(error);
}

}  // namespace sunbake::cli
