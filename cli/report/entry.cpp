#include "cli/report/entry.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/inspect/facts.hpp"
#include "cli/report/gallery.hpp"
#include "cli/report/pictures.hpp"
#include "pipeline/api/causes.hpp"
#include "pipeline/api/options.hpp"
#include "pipeline/api/verdict.hpp"
#include "sunbake/pixels.hpp"
#include "text/errors.hpp"
#include "text/escape.hpp"

namespace sunbake::cli {
namespace {

using namespace pipeline;

std::string_view state_of(const Outcome& outcome) {
  if (outcome.status() == Status::error) return "error";
  if (outcome.status() == Status::check_failed) return "fail";
  return needs_a_look(outcome) ? "warning" : "pass";
}

Json summary_of(const Label& label, const std::string& name, const Outcome& outcome) {
  Json failures = Json::array();
  for (const Output& output : outcome.outputs) {
    for (const std::string& failure : output.failures) failures.push_back(printable(failure));
  }
  if (!outcome.error.empty()) failures.push_back(printable(outcome.error));
  // A card has no room for the path that an error starts with.
  const std::string path = outcome.source.string() + ": ";
  const std::size_t at = outcome.error.rfind(path);
  const std::string cause_of_error =
      outcome.error.substr(at == std::string::npos ? 0 : at + path.size());
  Json warnings = Json::array();
  for (const Warning& warning : outcome.warnings) {
    const Cause cause = cause_of(warning);
    warnings.push_back({{"code", warning.code},
                        {"message", printable(warning.message)},
                        {"cause", cause.text},
                        {"isNote", cause.remedy.empty()}});
  }
  return {{"id", label.id},
          {"name", printable(name)},
          {"title", label.title},
          {"folder", label.folder},
          {"state", state_of(outcome)},
          {"failures", failures},
          {"cause", printable(cause_of_error)},
          {"warnings", warnings},
          {"redrawn", outcome.redraw ? Json(name_of(*outcome.redraw)) : Json()},
          {"marking", nullptr},
          {"bake", nullptr}};
}

Json marking_of(const Label& label, const Subject& subject) {
  if (!subject.entry) return nullptr;
  return {{"manifest", label.manifest},
          {"key", subject.key},
          {"entry", *subject.entry},
          {"built", mark_names.at(static_cast<std::size_t>(subject.mark))}};
}

Json levels_of(const CheckResult& check, const CheckLimits& limits) {
  Json levels = Json::array();
  for (const LevelResult& level : check.levels) {
    const std::optional<double> rounding = rounding_error(level, check, limits);
    levels.push_back({{"error", level.error},
                      {"rounding", rounding ? Json(*rounding) : Json()},
                      {"passed", level.light_passed && level.border_passed && !level.mismatch}});
  }
  return levels;
}

Json bake_of(const Proof& proof, const Outcome& outcome, const CheckResult& check) {
  const Source& source = proof.findings.source;
  std::uint64_t video_bytes = 0;
  for (const Output& output : outcome.outputs) video_bytes += output.video_bytes;
  const bool analysed = outcome.redraw.has_value();
  const std::string file = printable(outcome.outputs.front().file.generic_string());
  return {{"file", analysed ? Json() : Json(file)},
          {"shape", analysed ? Json(shape_name(proof.findings.analysis.model)) : Json()},
          {"sourceSize", json_of(source.light.size())},
          {"storedSize", json_of(outcome.source_size.value_or(source.light.size()))},
          {"videoBytes", video_bytes},
          {"isDark", is_dark(source)},
          {"size", json_of(proof.preview.size)},
          {"pixel", name_of(proof.pixel)},
          {"alpha", name_of(source.alpha)},
          {"colorspace", name_of(source.colour_space)},
          {"wrap", {{"x", name_of(source.wrap.x)}, {"y", name_of(source.wrap.y)}}},
          {"blend", is_added(source) ? "added" : "blended"},
          {"change", proof.preview.change},
          {"tolerance", outcome.limits.tolerance},
          {"likeness", outcome.limits.likeness},
          {"unlikeness", check.unlikeness},
          {"worstPatch", check.worst_patch},
          {"levels", levels_of(check, outcome.limits)}};
}

}  // namespace

ReportEntry make_entry(const Subject& subject, const Label& label, Outcome found,
                       const std::optional<Proof>& proof, const Room& room) {
  ReportEntry entry{.outcome = std::move(found)};
  Outcome& outcome = entry.outcome;
  Json bake;
  Json marking;
  try {
    if (proof) {
      entry.thumbnail = thumbnail_of(*proof, room.thumbnail_side);
      entry.gallery =
          gallery_of(*proof, subject.source.filename().string(), outcome.redraw.has_value(), room);
      bake = bake_of(*proof, outcome, outcome.outputs.front().check.value());
      bake["difference"] = {{"rms", entry.gallery["difference"]["rms"]},
                            {"largest", entry.gallery["difference"]["largest"]}};
      marking = marking_of(label, subject);
    }
  } catch (const std::exception&) {
    outcome.error = describe_exception(subject.source);
    entry.gallery = nullptr;
  }
  entry.summary = summary_of(label, subject.name.generic_string(), outcome);
  entry.summary["marking"] = std::move(marking);
  entry.summary["bake"] = std::move(bake);
  return entry;
}

ReportEntry failed_entry(const std::string& error) {
  const std::string input = error.substr(0, error.rfind(": "));
  ReportEntry entry{.outcome = {.source = input, .error = error}};
  entry.summary = summary_of({printable(input), printable(input)}, input, entry.outcome);
  return entry;
}

}  // namespace sunbake::cli
