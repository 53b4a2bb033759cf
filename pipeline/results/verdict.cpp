#include "pipeline/results/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include "text/figures.hpp"

namespace sunbake::pipeline {
namespace {

std::string level_text(const CheckResult& check, std::size_t level) {
  return fmt::format("level {} ({})", level, size_text(check.levels[level].size));
}

std::string light_failure(const CheckResult& check, const CheckLimits& limits) {
  if (check.clipped > 0 && !limits.clip) {
    return fmt::format(
        "{} of the light is above what this file can hold, and is cut off; half floats "
        "hold up to 65504 times white, in ktx2, dds or exr, and --clip allows the loss",
        percent(check.clipped));
  }
  constexpr std::array names{"red", "green", "blue", "alpha"};
  const std::size_t level = worst_level(check);
  const LevelResult& worst = check.levels[level];
  const std::string place =
      level_text(check, level) +
      (worst.cell ? ", in the source's cell of " + rect_text(*worst.cell) : "");
  if (check.source_light.at(worst.channel) == 0) {
    return fmt::format("{} is lit on {}, and the source has none", names.at(worst.channel), place);
  }
  return fmt::format("light is off by {} in {} on {}; the tolerance is {:g}%",
                     signed_percent(worst.error), names.at(worst.channel), place,
                     100 * limits.tolerance);
}

std::string border_failure(const CheckResult& check) {
  const auto lit = std::ranges::find(check.levels, false, &LevelResult::border_passed);
  return fmt::format("the border is lit on {}, and the source's is black",
                     level_text(check, lit - check.levels.begin()));
}

std::string likeness_failure(const CheckResult& check, const CheckLimits& limits) {
  return fmt::format("drawn back, the bake differs from its source by {}; --likeness allows {:g}%",
                     percent(check.unlikeness), 100 * limits.likeness);
}

std::string patch_failure(const CheckResult& check, const CheckLimits& limits) {
  return fmt::format(
      "around texel ({}, {}) of the source, the bake differs from it by {}; --likeness allows "
      "{:g}%",
      check.worst_patch_at.x, check.worst_patch_at.y, percent(check.worst_patch),
      100 * limits.likeness);
}

// A wrong level also differs from the one below it, so the first is the one to name.
std::string mips_failure(const CheckResult& check) {
  for (std::size_t level = 0; level < check.levels.size(); ++level) {
    if (const std::optional<Rect>& place = check.levels[level].mismatch) {
      return fmt::format("{} is not the level above it halved, around its texel ({}, {})",
                         level_text(check, level), place->x, place->y);
    }
  }
  return "the levels do not follow from each other";
}

std::string chain_failure(const CheckResult& check) {
  return fmt::format("the mips stop at {}: there are {} levels of {}",
                     size_text(check.levels.back().size), check.levels.size(),
                     full_level_count(check.levels.front().size));
}

// Colour, alpha and their product cannot all be exact along an edge that is made sharper.
constexpr double noticeable_plain_error = 0.03;

Warning plain_colour_warning(const CheckResult& check) {
  return {"plain-colour", fmt::format("a game that ignores alpha would get light that is off by "
                                      "{}; for such a game, bake with --alpha separate",
                                      signed_percent(check.plain_colour_error))};
}

}  // namespace

void add_warning(Outcome& outcome, const Warning& warning) {
  if (std::ranges::count(outcome.warnings, warning.code, &Warning::code) > 0) return;
  outcome.warnings.push_back(warning);
}

void drop_accepted(std::vector<Warning>& warnings, const Settings& settings) {
  std::erase_if(warnings, [&](const Warning& warning) {
    return std::ranges::count(settings.accept, warning.code) > 0;
  });
}

void add_source(Outcome& outcome, const LoadedSource& loaded) {
  outcome.source_size = loaded.stored_size;
  outcome.faded_light = loaded.source.faded_light;
  for (const Warning& warning : loaded.warnings) add_warning(outcome, warning);
}

void add_measured(Outcome& outcome, const std::filesystem::path& file, OutputState state,
                  CheckResult check, const CheckLimits& limits, Unlikeness unlikeness) {
  outcome.limits = limits;
  std::vector<std::string> failures;
  if (!check.light_passed) failures.push_back(light_failure(check, limits));
  if (!check.border_passed) failures.push_back(border_failure(check));
  const auto add_unlike = [&](const std::string& message) {
    if (unlikeness == Unlikeness::fails) failures.push_back(message);
    if (unlikeness == Unlikeness::warns) add_warning(outcome, {"unlike-source", message});
  };
  if (!check.likeness_passed) add_unlike(likeness_failure(check, limits));
  if (!check.patch_passed) add_unlike(patch_failure(check, limits));
  if (!check.mips_passed) failures.push_back(mips_failure(check));
  if (!check.chain_passed) failures.push_back(chain_failure(check));
  if (check.clipped > 0 && limits.clip)
    add_warning(outcome,
                {"clipped-high", "--clip removed " + percent(check.clipped) + " of the light"});
  if (check.may_be_added && !check.plain_colour_held &&
      std::abs(check.plain_colour_error) > noticeable_plain_error)
    add_warning(outcome, plain_colour_warning(check));
  check.drawn_back = {};  // Outcomes are kept to the end of the run, and pictures must not be.
  const Size size = check.levels.front().size;
  outcome.outputs.push_back({file, state, std::move(check), std::move(failures), size});
}

std::string_view name_of(Redraw redraw) {
  constexpr std::array names{"rings",  "rings+detail", "enlarged", "cells",     "safe",
                             "recipe", "filter",       "copy",     "ring-file", "guided"};
  return names.at(static_cast<std::size_t>(redraw));
}

std::size_t worst_level(const CheckResult& check) {
  const auto badness = [](const LevelResult& level) {
    return std::pair(!level.light_passed, std::abs(level.error));
  };
  return std::ranges::max_element(check.levels, {}, badness) - check.levels.begin();
}

std::optional<double> rounding_error(const LevelResult& level, const CheckResult& check,
                                     const CheckLimits& limits) {
  if (!level.light_passed || check.clipped > 0 || std::abs(level.error) <= limits.tolerance)
    return std::nullopt;
  return 255 * (level.light.at(level.channel) - check.source_light.at(level.channel));
}

}  // namespace sunbake::pipeline
