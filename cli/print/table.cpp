#include "cli/print/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "pipeline/api/causes.hpp"
#include "pipeline/api/verdict.hpp"
#include "text/escape.hpp"
#include "text/figures.hpp"

namespace sunbake::cli {
namespace {

using namespace pipeline;

constexpr std::size_t most_rows = 20;

using Row = std::vector<std::string>;

// The last column is not padded, so it alone may hold names, whose width is not their length.
std::string aligned(const std::vector<Row>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const Row& row : rows) {
    text += fmt::format("{:<{}}  ", row.front(), widths.front());
    for (std::size_t i = 1; i + 1 < row.size(); ++i) {
      text += fmt::format("{:>{}}  ", row[i], widths[i]);
    }
    text += row.back() + '\n';
  }
  return text;
}

constexpr const char* footnote =
    "N/255: the difference from the source, on a level too small for its pixel format to come "
    "nearer\n";

// The figure that the level was judged by.
std::string error_text(const LevelResult& level, const CheckResult& check,
                       const CheckLimits& limits) {
  const std::optional<double> rounding = rounding_error(level, check, limits);
  return rounding ? fmt::format("{:+.2f}/255", *rounding) : signed_percent(level.error);
}

const char* verdict_of(const LevelResult& level) {
  if (!level.light_passed) return "FAIL: light";
  if (!level.border_passed) return "FAIL: border";
  return level.mismatch ? "FAIL: mip" : "ok";
}

std::string verdict_of(const Output& output, const Outcome& outcome) {
  if (output.state == OutputState::stale || output.state == OutputState::missing)
    return std::string(name_of_state(output.state));
  if (!output.passed()) return "FAIL";
  std::string codes;
  for (const Warning& warning : outcome.warnings) {
    if (!cause_of(warning).remedy.empty()) codes += (codes.empty() ? "" : ",") + warning.code;
  }
  return codes.empty() ? "ok" : "warn: " + codes;
}

constexpr std::size_t redrawn_column = 3;

/// Of the full-size picture, unless some level fails.
std::string light_text(const CheckResult& check) {
  const double error = check.levels[check.light_passed ? 0 : worst_level(check)].error;
  return fmt::format("{:+.2f}%", std::round(1e4 * error) / 100 + 0.0);
}

Row row_of(const Output& output, const Outcome& outcome) {
  const auto or_dash = [](Size size) { return size.area() > 0 ? size_text(size) : "-"; };
  return {verdict_of(output, outcome),
          or_dash(outcome.source_size.value_or(Size())),
          or_dash(output.size),
          std::string(redraw_text(outcome)),
          output.check ? light_text(*output.check) : "-",
          printable(output.file.string())};
}

}  // namespace

std::string_view name_of_state(OutputState state) {
  constexpr std::array names{"baked",   "checked", "up-to-date", "stale",
                             "missing", "planned", "left-out"};
  return names.at(static_cast<std::size_t>(state));
}

std::string_view redraw_text(const Outcome& outcome) {
  if (!outcome.redraw) return "-";
  const bool is_same_size = !outcome.outputs.empty() && outcome.outputs.front().scale == 1;
  const bool says_larger = outcome.redraw == Redraw::enlarged || outcome.redraw == Redraw::safe;
  return is_same_size && says_larger ? "same size" : name_of(*outcome.redraw);
}

std::string results_table(const Results& results, bool verbose) {
  std::vector<Row> rows{{"result", "source", "baked", "redrawn", "light", "file"}};
  bool any_redrawn = false;
  for (const Outcome& outcome : results.outcomes) {
    any_redrawn |= outcome.redraw.has_value();
    for (const Output& output : outcome.outputs) {
      if (output.state != OutputState::up_to_date && output.state != OutputState::left_out &&
          output.state != OutputState::planned)
        rows.push_back(row_of(output, outcome));
    }
  }
  if (rows.size() == 1 || (rows.size() > 1 + most_rows && !verbose)) return "";
  if (!any_redrawn) {
    for (Row& row : rows) row.erase(row.begin() + redrawn_column);
  }
  return aligned(rows);
}

std::string plan_table(const Results& results) {
  std::vector<Row> rows{{"source", "scale", "size", "video memory", "file"}};
  for (const Outcome& outcome : results.outcomes) {
    for (const Output& output : outcome.outputs) {
      if (output.state != OutputState::planned) continue;
      rows.push_back({size_text(outcome.source_size.value_or(Size())), std::to_string(output.scale),
                      size_text(output.size), bytes_text(output.video_bytes),
                      printable(output.file.string())});
    }
  }
  return rows.size() > 1 ? aligned(rows) : "";
}

std::string levels_table(const CheckResult& check, const CheckLimits& limits) {
  const auto row = [](std::string name, Size size, const Light& light, std::string error,
                      std::string verdict) {
    Row cells{std::move(name), size.area() > 0 ? size_text(size) : ""};
    for (const double mean : light) cells.push_back(fmt::format("{:.3f}", 255 * mean));
    cells.push_back(std::move(error));
    cells.push_back(std::move(verdict));
    return cells;
  };
  std::vector<Row> rows{{"level", "size", "red", "green", "blue", "alpha", "light", "result"},
                        row("source", {}, check.source_light, "", "")};
  bool any_rounded = false;
  for (std::size_t i = 0; i < check.levels.size(); ++i) {
    const LevelResult& level = check.levels[i];
    any_rounded |= rounding_error(level, check, limits).has_value();
    rows.push_back(row(std::to_string(i), level.size, level.light, error_text(level, check, limits),
                       verdict_of(level)));
  }
  return aligned(rows) + (any_rounded ? footnote : "");
}

}  // namespace sunbake::cli
