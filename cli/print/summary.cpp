#include "cli/print/summary.hpp"

#include <fmt/core.h>

#include <functional>
#include <map>

#include "cli/print/table.hpp"
#include "pipeline/api/causes.hpp"
#include "pipeline/api/verdict.hpp"
#include "text/escape.hpp"
#include "text/figures.hpp"

namespace sunbake::cli {
namespace {

using namespace pipeline;

/// "5 baked, 2 up-to-date".
template <typename Kind, typename Name>
std::string tally(const std::map<Kind, std::size_t>& counts, Name name) {
  std::string text;
  for (const auto& [kind, count] : counts)
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, name(kind));
  return text;
}

/// What a table of one row would only repeat.
std::string texture_lines(const Results& results) {
  std::map<int, std::size_t> scales;
  std::map<std::string_view, std::size_t> redraws;
  std::size_t measured = 0;
  std::size_t held = 0;
  for (const Outcome& outcome : results.outcomes) {
    for (const Output& output : outcome.outputs) {
      measured += output.check ? 1 : 0;
      held += output.check && output.check->light_passed ? 1 : 0;
    }
    if (!outcome.redraw || outcome.outputs.empty()) continue;
    ++scales[outcome.outputs.front().scale];
    ++redraws[redraw_text(outcome)];
  }
  std::string text;
  if (results.outcomes.size() == 1) return text;
  if (!redraws.empty()) {
    text += fmt::format("scale:   {}\nredrawn: {}\n",
                        tally(scales, [](int scale) { return fmt::format("at {}x", scale); }),
                        tally(redraws, std::identity()));
  }
  if (measured == 0) return text;
  return text + fmt::format("light:   held in {} of {}\n", held, counted(measured, "file"));
}

std::string growth_line(const Growth& growth) {
  const auto& [before, after] = growth;
  if (before.disk == 0 && after.disk == 0)
    return fmt::format("memory:  {} of video memory would become {}\n", bytes_text(before.video),
                       bytes_text(after.video));
  return fmt::format("size:    {} became {} on disk, and {} became {} in video memory\n",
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
  return texture_lines(results) + (results.growth ? growth_line(*results.growth) : "") +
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
