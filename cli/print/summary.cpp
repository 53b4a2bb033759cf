#include "cli/print/summary.hpp"

#include <fmt/core.h>

#include <map>

#include "cli/print/causes.hpp"
#include "cli/print/table.hpp"
#include "pipeline/api/verdict.hpp"
#include "text/escape.hpp"
#include "text/figures.hpp"

namespace sunbake::cli {
namespace {

using namespace pipeline;

/// "5 baked, 2 up-to-date".
template <typename Kind>
std::string tally(const std::map<Kind, std::size_t>& counts, std::string_view (*name)(Kind)) {
  std::string text;
  for (const auto& [kind, count] : counts)
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, name(kind));
  return text;
}

std::string redraws_line(const Results& results) {
  std::map<Redraw, std::size_t> redraws;
  for (const Outcome& outcome : results.outcomes) {
    if (outcome.redraw && !outcome.outputs.empty()) ++redraws[*outcome.redraw];
  }
  return redraws.empty() ? "" : fmt::format("redrawn: {}\n", tally<Redraw>(redraws, name_of));
}

std::string growth_line(const Growth& growth) {
  const auto& [before, after] = growth;
  if (before.disk == 0 && after.disk == 0)
    return fmt::format("in video memory, {} would become {}\n", bytes_text(before.video),
                       bytes_text(after.video));
  return fmt::format("on disk, {} became {}; in video memory, {} became {}\n",
                     bytes_text(before.disk), bytes_text(after.disk), bytes_text(before.video),
                     bytes_text(after.video));
}

std::string files_line(const Results& results) {
  std::map<OutputState, std::size_t> states;
  std::size_t files = 0;
  for (const Outcome& outcome : results.outcomes) {
    files += outcome.outputs.size();
    for (const Output& output : outcome.outputs) ++states[output.state];
  }
  if (files == 0) return "";
  return fmt::format("{}: {}{}\n", counted(files, "file"), tally(states, name_of_state),
                     troubles_of(results));
}

}  // namespace

std::string summary_of(const Results& results) {
  return redraws_line(results) + (results.growth ? growth_line(*results.growth) : "") +
         files_line(results);
}

std::string summary_of(const ScanResults& results, const std::filesystem::path& manifest) {
  return fmt::format("{} among {}, with {} and {}\nwrote {}; sunbake build bakes it into {}\n",
                     counted(results.effects.size(), "effect"),
                     counted(results.textures, "texture"), counted(results.animations, "animation"),
                     counted(results.grids, "sheet"), printable(manifest.string()),
                     printable(results.output.string()));
}

std::string troubles_of(const Results& results) {
  std::size_t warned = 0;
  std::size_t failed = 0;
  std::size_t errors = results.errors.size();
  for (const Outcome& outcome : results.outcomes) {
    for (const Output& output : outcome.outputs) {
      if (!output.passed()) ++failed;
      if (output.passed() && needs_a_look(outcome)) ++warned;
    }
    if (!outcome.error.empty()) ++errors;
  }
  std::string text;
  if (warned > 0) text += fmt::format("; {} with warnings", warned);
  if (failed > 0) text += fmt::format("; {} failed", failed);
  if (errors > 0) text += fmt::format("; {}", counted(errors, "error"));
  return text;
}

}  // namespace sunbake::cli
