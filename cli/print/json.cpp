#include "cli/print/json.hpp"

#include <nlohmann/json.hpp>

#include "cli/print/console.hpp"
#include "cli/print/table.hpp"
#include "pipeline/api/verdict.hpp"
#include "text/errors.hpp"

namespace sunbake::cli {
namespace {

using namespace pipeline;

constexpr int json_version = 1;

Json json_of(const std::vector<Warning>& warnings) {
  Json list = Json::array();
  for (const Warning& warning : warnings) list.push_back(cli::json_of(warning));
  return list;
}

Json json_of(const Output& output) {
  return {{"file", output.file.string()},
          {"state", name_of_state(output.state)},
          {"passed", output.passed()},
          {"failures", output.failures},
          {"check", output.check ? cli::json_of(*output.check) : Json()},
          {"size", output.size.area() > 0 ? cli::json_of(output.size) : Json()},
          {"scale", output.scale > 0 ? Json(output.scale) : Json()},
          {"video_bytes", output.scale > 0 ? Json(output.video_bytes) : Json()}};
}

Json json_of(const Outcome& outcome) {
  Json outputs = Json::array();
  for (const Output& output : outcome.outputs) outputs.push_back(json_of(output));
  return {{"source", outcome.source.string()},
          {"source_size", outcome.source_size ? cli::json_of(*outcome.source_size) : Json()},
          {"passed", outcome.status() == Status::fine},
          {"error", outcome.error.empty() ? Json() : Json(outcome.error)},
          {"warnings", json_of(outcome.warnings)},
          {"faded_light_percent", 100 * outcome.faded_light},
          {"tolerance_percent", 100 * outcome.limits.tolerance},
          {"likeness_percent", 100 * outcome.limits.likeness},
          {"redrawn", outcome.redraw ? Json(name_of(*outcome.redraw)) : Json()},
          {"outputs", outputs}};
}

Json json_of(const Footprint& footprint) {
  return {{"disk_bytes", footprint.disk}, {"video_bytes", footprint.video}};
}

Json json_of(const Growth& growth) {
  return {{"before", json_of(growth.before)}, {"after", json_of(growth.after)}};
}

}  // namespace

Json json_of(Size size) {
  return {{"width", size.width}, {"height", size.height}};
}

Json json_of(const Rect& rect) {
  return {{"x", rect.x}, {"y", rect.y}, {"width", rect.size.width}, {"height", rect.size.height}};
}

Json json_of(const Warning& warning) {
  return {{"code", warning.code}, {"message", warning.message}};
}

Json json_of(const CheckResult& result) {
  Json levels = Json::array();
  for (const LevelResult& level : result.levels) {
    levels.push_back({{"size", json_of(level.size)},
                      {"light", level.light},
                      {"error_percent", 100 * level.error},
                      {"light_passed", level.light_passed},
                      {"border_passed", level.border_passed},
                      {"mismatch", level.mismatch ? json_of(*level.mismatch) : Json()},
                      {"cell", level.cell ? json_of(*level.cell) : Json()}});
  }
  return {{"light_passed", result.light_passed},
          {"border_passed", result.border_passed},
          {"likeness_passed", result.likeness_passed},
          {"unlikeness_percent", 100 * result.unlikeness},
          {"source_light", result.source_light},
          {"levels", levels},
          {"patch_passed", result.patch_passed},
          {"worst_patch_percent", 100 * result.worst_patch},
          {"worst_patch_at", json_of(result.worst_patch_at)},
          {"mips_passed", result.mips_passed},
          {"chain_passed", result.chain_passed},
          {"clipped_percent", 100 * result.clipped},
          {"plain_colour_held", result.plain_colour_held},
          {"plain_colour_error_percent", 100 * result.plain_colour_error}};
}

void print_json(std::string_view command, const Json& body) {
  Json document{{"version", json_version},
                {"program", "sunbake " + std::string(version())},
                {"command", command}};
  document.update(body);
  print_result(document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

void print_json_of_exception(std::string_view command, const Json& body) {
  Json document{{"passed", false}, {"errors", exception_lines()}};
  document.update(body);
  print_json(command, document);
}

void print_json(std::string_view command, const Results& results) {
  Json textures = Json::array();
  for (const Outcome& outcome : results.outcomes) textures.push_back(json_of(outcome));
  print_json(command, Json{{"passed", results.passed()},
                           {"errors", results.errors},
                           {"warnings", json_of(results.warnings)},
                           {"textures", textures},
                           {"growth", results.growth ? json_of(*results.growth) : Json()}});
}

void print_json(const ScanResults& results) {
  Json effects = Json::array();
  for (const std::filesystem::path& effect : results.effects) effects.push_back(effect.string());
  print_json("scan", Json{{"passed", results.passed()},
                          {"errors", results.errors},
                          {"warnings", json_of(results.warnings)},
                          {"textures_seen", results.textures},
                          {"effects", effects},
                          {"output", results.output.string()}});
}

}  // namespace sunbake::cli
