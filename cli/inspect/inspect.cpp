#include "cli/inspect/inspect.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/inspect/facts.hpp"
#include "cli/inspect/plot.hpp"
#include "cli/print/console.hpp"
#include "cli/print/json.hpp"
#include "cli/print/progress_line.hpp"
#include "pipeline/jobs/clashes.hpp"
#include "pipeline/jobs/parallel.hpp"
#include "pipeline/rings/ring_export.hpp"
#include "pipeline/rings/ring_file.hpp"
#include "pipeline/rings/typed_colour.hpp"
#include "pipeline/settings/table.hpp"
#include "pipeline/sources/names.hpp"
#include "pipeline/steps/settle.hpp"
#include "text/errors.hpp"
#include "text/escape.hpp"

namespace sunbake::cli {
namespace {

using namespace pipeline;

struct PendingFile {
  std::filesystem::path file;
  Bytes bytes;
};

Bytes bytes_of(std::string_view text) {
  const auto bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

std::vector<Claim> claims_of(const InspectCommand& command) {
  std::vector<Claim> claims;
  if (!command.plot.empty()) claims.push_back({command.plot, "--plot", Content::other});
  if (!command.rings.empty()) {
    claims.push_back({command.rings, "--rings", Content::ring_file});
    claims.push_back({detail_picture_path(command.rings), "--rings", Content::picture});
  }
  return claims;
}

std::vector<PendingFile> outputs_for(const InspectCommand& command, const Findings& findings) {
  std::vector<PendingFile> outputs;
  if (!command.plot.empty()) {
    outputs.push_back(
        {command.plot, bytes_of(plot_profile(findings, command.input.filename().string()))});
  }
  if (!command.rings.empty()) {
    RingExport exported = export_rings(findings.analysis.model, command.rings);
    if (!exported.picture.empty())
      outputs.push_back({exported.picture, std::move(exported.picture_bytes)});
    outputs.push_back({command.rings, bytes_of(exported.text)});
  }
  return outputs;
}

/// No file is replaced until all are on the disk: a ring file and its picture belong together.
void write_all(const std::vector<PendingFile>& outputs) {
  std::vector<AtomicFile> files;
  files.reserve(outputs.size());
  for (const PendingFile& output : outputs)
    files.emplace_back(output.file).write_at(0, output.bytes);
  for (AtomicFile& file : files) file.commit();
}

std::string as_text(const Job& job, const Findings& findings,
                    const std::vector<PendingFile>& outputs) {
  std::vector<Fact> facts = facts_of(findings);
  for (const Warning& warning : findings.warnings) facts.push_back({"Warning", {warning.message}});
  for (const PendingFile& output : outputs) facts.push_back({"Wrote", {output.file.string()}});
  std::string text = printable(job.source.string()) + "\n";
  for (const Fact& fact : facts) {
    for (const std::string& line : fact.lines) {
      text += fmt::format("  {:<10} {}\n", &line == &fact.lines.front() ? fact.label : "",
                          printable(line));
    }
  }
  return text;
}

/// Without the stray digits that a float gains on becoming a double.
double tidy(double number) {
  return std::round(number * 1e4) / 1e4 + 0.0;
}

Json depth_json(const Findings& findings) {
  constexpr std::array widenings{"none", "repeated", "scaled", "shifted", "palette"};
  const Depth& depth = findings.source.depth;
  return {{"bits", std::vector(depth.bits.begin(),
                               depth.bits.begin() + channel_count(findings.source.alpha))},
          {"widening", widenings.at(static_cast<std::size_t>(depth.widening))},
          {"truncated", depth.truncated},
          {"grey", depth.grey},
          {"dithered", findings.analysis.dithered},
          {"point_sampled", findings.analysis.point_sampled}};
}

Json shape_json(const Model& model) {
  const Shape& shape = model.shape;
  return {{"kind", shape_kind(model)},
          {"sides", shape.sides},
          {"rounding", tidy(shape.rounding)},
          {"stretch", tidy(shape.stretch)},
          {"angle", tidy(shape_degrees(shape))}};
}

/// What a whole picture and a sheet's cell have alike.
Json drawing_json(const Findings& findings) {
  const Analysis& analysis = findings.analysis;
  const Model& model = analysis.model;
  Json json{{"centre", shape_kind(model) == "none" ? Json()
                                                   : Json{{"x", tidy(model.shape.centre_x)},
                                                          {"y", tidy(model.shape.centre_y)}}},
            {"shape", shape_json(model)},
            {"not_round", tidy(analysis.not_round)},
            {"detail_layer", !model.detail.empty()},
            {"border", name_of(border_of(model))},
            {"thin_border", model.thin_border},
            {"ground", model.ground ? Json(hex_colour(*model.ground, model)) : Json()},
            {"wrap", {{"x", name_of(model.wrap.x)}, {"y", name_of(model.wrap.y)}}},
            {"rings", Json::array()},
            {"edges", Json::array()}};
  for (const Ring& ring : findings.rings) {
    json["rings"].push_back({{"kind", name_of(ring.kind)},
                             {"inner", tidy(ring.inner)},
                             {"outer", tidy(ring.outer)},
                             {"brightest", tidy(ring.brightest)},
                             {"colour", hex_colour(ring.light, model)}});
  }
  for (const Edge& edge : analysis.edges) {
    json["edges"].push_back(
        {{"radius", tidy(edge.radius)}, {"hard", edge.width == 0}, {"width", tidy(edge.width)}});
  }
  return json;
}

Json as_json(const Job& job, const Findings& findings, const std::vector<PendingFile>& outputs) {
  const Model& model = findings.analysis.model;
  Json json{
      {"passed", true},
      {"errors", Json::array()},
      {"source", job.source.string()},
      {"size", json_of(model.size)},
      {"depth", depth_json(findings)},
      {"alpha", name_of(model.alpha)},
      {"colorspace", name_of(model.colour_space)},
      {"method", findings.from_ring_file ? Json() : Json(name_of(job.settings.analysis.method))},
      {"fell_back", findings.analysis.fell_back}};
  json.update(drawing_json(findings));
  for (const char* list : {"cells", "warnings", "outputs"}) json[list] = Json::array();
  for (const Cell& cell : model.cells)
    json["cells"]
        .emplace_back(json_of(cell.rect()))
        .update(drawing_json(findings_in(findings, cell)));
  for (const Warning& warning : findings.warnings) json["warnings"].push_back(json_of(warning));
  for (const PendingFile& output : outputs) json["outputs"].push_back(output.file.string());
  return json;
}

void inspect(const InspectCommand& command) {
  const Job job{command.input, texture_name(command.input), command.settings};
  refuse_clashes(claims_of(command), files_read_by({&job, 1}));

  Findings findings;
  std::vector<PendingFile> outputs;
  try {
    const ProgressLine progress("inspecting", command.flags);
    for_each_job({&job, 1}, progress.run_options(),
                 [&](std::size_t) { findings = examine(settled(job)); });
    outputs = outputs_for(command, findings);
  } catch (const std::exception&) {
    throw Error(describe_exception(job.source));
  }
  write_all(outputs);
  if (command.flags.json) {
    print_json("inspect", as_json(job, findings, outputs));
  } else if (!command.flags.quiet) {
    print_result(as_text(job, findings, outputs));
  }
}

}  // namespace

Status run(const InspectCommand& command) {
  try {
    inspect(command);
    return Status::fine;
  } catch (const std::exception&) {
    if (command.flags.json)
      print_json_of_exception("inspect", {{"source", command.input.string()}});
    throw;
  }
}

}  // namespace sunbake::cli
