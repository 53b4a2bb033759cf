#include "cli/artist/inspect.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/artist/facts.hpp"
#include "cli/artist/plot.hpp"
#include "cli/artist/ring_export.hpp"
#include "cli/artist/typed_colour.hpp"
#include "cli/clashes.hpp"
#include "cli/json.hpp"
#include "cli/parallel.hpp"

namespace sunbake::cli {
namespace {

struct PendingFile {
  Claim claim;
  Bytes bytes;
};

Bytes bytes_of(std::string_view text) {
  const auto bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

std::vector<PendingFile> outputs_for(const InspectOptions& options, const Findings& findings) {
  std::vector<PendingFile> outputs;
  if (!options.plot.empty()) {
    outputs.push_back({{options.plot, "--plot"},
                       bytes_of(plot_profile(findings, options.input.filename().string()))});
  }
  if (!options.rings.empty()) {
    RingExport exported = export_rings(findings.analysis.model, options.rings);
    if (!exported.picture.empty())
      outputs.push_back({{exported.picture, "--rings"}, std::move(exported.picture_bytes)});
    outputs.push_back({{options.rings, "--rings"}, bytes_of(exported.text)});
  }
  return outputs;
}

/// No file is replaced until all are on the disk: a ring file and its picture belong together.
void write_all(const std::vector<PendingFile>& outputs, const Job& job) {
  std::vector<Claim> claims;
  claims.reserve(outputs.size());
  for (const PendingFile& output : outputs) claims.push_back(output.claim);
  refuse_clashes(claims, files_read_by({&job, 1}));
  std::vector<AtomicFile> files;
  files.reserve(outputs.size());
  for (const PendingFile& output : outputs)
    files.emplace_back(output.claim.file).write_at(0, output.bytes);
  for (AtomicFile& file : files) file.commit();
}

std::string as_text(const Job& job, const Findings& findings,
                    const std::vector<PendingFile>& outputs) {
  std::vector<Fact> facts = facts_of(findings);
  for (const Warning& warning : findings.warnings) facts.push_back({"Warning", {warning.message}});
  for (const PendingFile& output : outputs)
    facts.push_back({"Wrote", {output.claim.file.string()}});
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

Json as_json(const Job& job, const Findings& findings, const std::vector<PendingFile>& outputs) {
  const Analysis& analysis = findings.analysis;
  const Model& model = analysis.model;
  Json json{
      {"source", job.source.string()},
      {"size", json_of(model.size)},
      {"depth", depth_json(findings)},
      {"alpha", name_of(model.alpha)},
      {"colorspace", name_of(model.colour_space)},
      {"method", findings.from_ring_file ? Json() : Json(name_of(job.settings.analysis.method))},
      {"fell_back", analysis.fell_back},
      {"centre", model.profile.empty()
                     ? Json()
                     : Json{{"x", tidy(model.shape.centre_x)}, {"y", tidy(model.shape.centre_y)}}},
      {"shape", shape_json(model)},
      {"not_round", tidy(analysis.not_round)},
      {"detail_layer", !model.detail.empty()}};
  for (const char* list : {"rings", "edges", "warnings", "outputs"}) json[list] = Json::array();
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
  for (const Warning& warning : findings.warnings) json["warnings"].push_back(json_of(warning));
  for (const PendingFile& output : outputs) json["outputs"].push_back(output.claim.file.string());
  return json;
}

}  // namespace

Status run_inspect(const InspectOptions& options) {
  const Job job{options.input, texture_name(options.input), options.settings};
  Findings findings;
  std::vector<PendingFile> outputs;
  try {
    for_each_job({&job, 1}, options.run, "inspecting",
                 [&](std::size_t) { findings = examine(job); });
    outputs = outputs_for(options, findings);
  } catch (...) {
    throw Error(describe_exception(job.source));
  }
  write_all(outputs, job);
  if (options.run.json) {
    print_json("inspect", as_json(job, findings, outputs));
  } else if (!options.run.quiet) {
    print_result(as_text(job, findings, outputs));
  }
  return Status::fine;
}

}  // namespace sunbake::cli
