#include "cli/inspect/inspect.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/inspect/facts.hpp"
#include "cli/inspect/plot.hpp"
#include "cli/print/console.hpp"
#include "cli/print/json.hpp"
#include "cli/print/progress_line.hpp"
#include "pipeline/api/options.hpp"
#include "pipeline/api/ring_terms.hpp"
#include "text/escape.hpp"

namespace sunbake::cli {
namespace {

using namespace pipeline;

std::string as_text(const InspectRequest& request, const Inspection& inspection) {
  const Findings& findings = inspection.findings;
  std::vector<Fact> facts = facts_of(findings);
  for (const Warning& warning : findings.warnings) facts.push_back({"Warning", {warning.message}});
  for (const auto& file : inspection.written) facts.push_back({"Wrote", {file.string()}});
  std::string text = printable(request.input.string()) + "\n";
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

Json as_json(const InspectRequest& request, const Inspection& inspection) {
  const Findings& findings = inspection.findings;
  const Model& model = findings.analysis.model;
  Json json{{"passed", true},
            {"errors", Json::array()},
            {"source", request.input.string()},
            {"size", json_of(model.size)},
            {"depth", depth_json(findings)},
            {"alpha", name_of(model.alpha)},
            {"colorspace", name_of(model.colour_space)},
            {"method",
             findings.from_ring_file ? Json() : Json(name_of(request.settings.analysis.method))},
            {"fell_back", findings.analysis.fell_back}};
  json.update(drawing_json(findings));
  for (const char* list : {"cells", "warnings", "outputs"}) json[list] = Json::array();
  for (const Cell& cell : model.cells)
    json["cells"]
        .emplace_back(json_of(cell.rect()))
        .update(drawing_json(findings_in(findings, cell)));
  for (const Warning& warning : findings.warnings) json["warnings"].push_back(json_of(warning));
  for (const auto& file : inspection.written) json["outputs"].push_back(file.string());
  return json;
}

Inspection inspect_with_progress(const InspectCommand& command) {
  InspectRequest request = command.request;
  request.draw_plot = [&](const Findings& findings) {
    return plot_profile(findings, request.input.filename().string());
  };
  const ProgressLine progress("inspecting", command.flags);
  return inspect(request, progress.run_options());
}

}  // namespace

Status run(const InspectCommand& command) {
  try {
    const Inspection inspection = inspect_with_progress(command);
    if (command.flags.json) {
      print_json("inspect", as_json(command.request, inspection));
    } else if (!command.flags.quiet) {
      print_result(as_text(command.request, inspection));
    }
    return Status::fine;
  } catch (const std::exception&) {
    if (command.flags.json)
      print_json_of_exception("inspect", {{"source", command.request.input.string()}});
    throw;
  }
}

}  // namespace sunbake::cli
