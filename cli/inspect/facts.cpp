#include "cli/inspect/facts.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "pipeline/api/options.hpp"
#include "pipeline/api/ring_terms.hpp"
#include "text/figures.hpp"

namespace sunbake::cli {
namespace {

using namespace pipeline;

using Lines = std::vector<std::string>;

std::string bits_text(const Source& source) {
  const auto& bits = source.depth.bits;
  const int channels = channel_count(source.alpha);
  if (bits[0] == 32) return "floating point";
  if (source.depth.widening == Widening::palette) return "a palette of unevenly spaced values";
  if (std::count(bits.begin(), bits.begin() + channels, bits[0]) == channels) {
    return counted(bits[0], "bit") + " a channel";
  }
  const std::string colour =
      fmt::format("{}, {} and {} bits of red, green and blue", bits[0], bits[1], bits[2]);
  if (channels == 4) return fmt::format("{}, and {} of alpha", colour, bits[alpha_channel]);
  return fmt::format("RGB{}{}{}: {}", bits[0], bits[1], bits[2], colour);
}

std::string depth_text(const Findings& findings) {
  if (findings.from_ring_file) return "exact: this is a ring file";
  const Depth& depth = findings.source.depth;
  std::string text = bits_text(findings.source);
  if (depth.truncated) text += "; rounded down";
  if (depth.widening == Widening::shifted) text += "; white falls short of 255";
  if (findings.analysis.dithered) text += "; dithered";
  if (depth.grey) text += "; grey";
  if (findings.analysis.point_sampled) text += "; not antialiased";
  return text;
}

std::string alpha_text(const Source& source) {
  if (source.alpha == AlphaMode::straight) return "straight: colour counts times alpha";
  if (source.alpha == AlphaMode::premultiplied) return "premultiplied: colour counts as it is";
  if (source.alpha == AlphaMode::separate)
    return "separate: a picture of its own, which does not weigh colour";
  return source.dropped_alpha ? "opaque: the file's fourth channel is not used" : "opaque";
}

std::string border_text(const Model& model) {
  if (model.ground) return "kept at " + hex_colour(*model.ground, model);
  if (!model.black_border) return "lit";
  return fmt::format(
      "kept {}, {}", name_of(border_of(model)),
      model.thin_border ? "in the outermost texels of each level" : "one source texel wide");
}

std::string wrap_text(const Wrapping& wrap) {
  if (wrap.x == wrap.y) return std::string(name_of(wrap.x));
  return fmt::format("{} across, {} down", name_of(wrap.x), name_of(wrap.y));
}

std::string centre_text(const Model& model) {
  const Shape& shape = model.shape;
  const double off =
      std::hypot(shape.centre_x - model.size.width / 2.0, shape.centre_y - model.size.height / 2.0);
  return fmt::format("{:.2f}, {:.2f} ({})", shape.centre_x, shape.centre_y,
                     off < 0.05 ? "the middle" : fmt::format("{:.2f} texels from the middle", off));
}

std::string shape_text(const Model& model) {
  const Shape& shape = model.shape;
  std::string text = shape_name(model);
  if (shape.sides > 0 && shape.rounding > 0)
    text += fmt::format(", corners {:.0f}% round", 100 * shape.rounding);
  if (shape.stretch > 1)
    text += fmt::format(", {} times as long as wide", decimal(shape.stretch, 3));
  const std::string degrees = decimal(shape_degrees(shape), 1);
  if (shape_kind(model) != "circle" && degrees != "0") {
    text += fmt::format(", turned {} degrees clockwise", degrees);
  }
  return text;
}

Lines ring_lines(const Findings& findings) {
  if (findings.rings.empty()) return {"none"};
  Lines lines{fmt::format("{}, by radius in texels", findings.rings.size())};
  for (const Ring& ring : findings.rings) {
    const std::string kind = ring.kind == Ring::Kind::peaked
                                 ? fmt::format("brightest at {:.1f}", ring.brightest)
                                 : std::string(name_of(ring.kind));
    lines.push_back(fmt::format("{:5.1f} to {:5.1f}  {}  {}", ring.inner, ring.outer,
                                hex_colour(ring.light, findings.analysis.model), kind));
  }
  return lines;
}

Lines edge_lines(const std::vector<Edge>& edges) {
  constexpr std::size_t most_listed = 8;
  Lines lines;
  for (const bool hard : {true, false}) {
    std::size_t count = 0;
    std::string radii;
    for (const Edge& edge : edges) {
      if ((edge.width == 0) != hard || ++count > most_listed) continue;
      radii += fmt::format("{}{:.2f}", count == 1 ? "" : ", ", edge.radius);
    }
    if (count > most_listed) radii += fmt::format(" and {} more", count - most_listed);
    if (count > 0)
      lines.push_back(fmt::format("{} {}, at {}", count, hard ? "hard" : "smoothed", radii));
  }
  return lines.empty() ? Lines{"none"} : lines;
}

std::string roundness_text(const Analysis& analysis) {
  const char* fate =
      analysis.model.detail.empty() ? "rings alone are drawn" : "kept as a detail layer";
  const float share = 100 * analysis.not_round;
  if (share < 0.1F && !analysis.model.detail.empty())
    return fmt::format("under 0.1% of the picture; {}", fate);
  return fmt::format("{:.1f}% of the picture; {}", share, fate);
}

Lines cell_lines(const Model& sheet) {
  constexpr std::size_t most_listed = 64;
  Lines lines{fmt::format("{}, each redrawn by itself", sheet.cells.size())};
  for (const Cell& cell : std::span(sheet.cells).first(std::min(most_listed, sheet.cells.size()))) {
    const Model& model = cell.model;
    lines.push_back(fmt::format("{:>2}  {:<22} {}", &cell - sheet.cells.data(),
                                rect_text(cell.rect()), shape_name(model)));
    if (model.profile.empty()) continue;
    lines.back() += fmt::format(" around {:.2f}, {:.2f}{}", model.shape.centre_x,
                                model.shape.centre_y, model.detail.empty() ? "" : ", with detail");
  }
  if (sheet.cells.size() > most_listed)
    lines.push_back(fmt::format("and {} more", sheet.cells.size() - most_listed));
  return lines;
}

}  // namespace

std::vector<Fact> facts_of(const Findings& findings) {
  const Analysis& analysis = findings.analysis;
  const Model& model = analysis.model;
  std::vector<Fact> facts{
      {"Size", {size_text(model.size) + " texels"}},
      {"Depth", {depth_text(findings)}},
      {"Alpha", {alpha_text(findings.source)}},
      {"Border", {border_text(model)}},
  };
  const Wrapping& wrap = model.cells.empty() ? model.wrap : model.cells.front().model.wrap;
  if (wrap != Wrapping{}) facts.push_back({"Wrap", {wrap_text(wrap)}});
  if (!model.cells.empty()) {
    facts.push_back({"Cells", cell_lines(model)});
    return facts;
  }
  if (!model.layers.empty()) facts.push_back({"Layers", {std::to_string(model.layers.size())}});
  if (model.profile.empty() && !model.layers.empty()) return facts;
  if (model.profile.empty()) {
    facts.push_back({"Shape",
                     {analysis.fell_back ? "no rings fit, so it is enlarged as it is"
                                         : "no rings: it is enlarged as it is"}});
    if (analysis.fell_back) facts.push_back({"Not round", {roundness_text(analysis)}});
    return facts;
  }
  facts.push_back({"Centre", {centre_text(model)}});
  facts.push_back({"Shape", {shape_text(model)}});
  facts.push_back({"Rings", ring_lines(findings)});
  facts.push_back({"Edges", edge_lines(analysis.edges)});
  facts.push_back({"Not round", {roundness_text(analysis)}});
  return facts;
}

std::string_view shape_kind(const Model& model) {
  if (model.profile.empty() || !model.cells.empty()) return "none";
  if (model.shape.sides > 0) return "polygon";
  return model.shape.stretch > 1 ? "ellipse" : "circle";
}

std::string shape_name(const Model& model) {
  constexpr std::array polygons{"triangle", "square", "pentagon", "hexagon", "heptagon", "octagon"};
  const int sides = model.shape.sides;
  if (!model.cells.empty()) return counted(model.cells.size(), "cell");
  if (model.profile.empty()) return "no rings";
  if (sides == 0) return std::string(shape_kind(model));
  const std::string name = sides - 3 < std::ssize(polygons)
                               ? polygons.at(sides - 3)
                               : fmt::format("{}-sided polygon", sides);
  return model.shape.rounding > 0 ? "rounded " + name : name;
}

double shape_degrees(const Shape& shape) {
  const bool regular = shape.sides > 0 && shape.stretch == 1;
  const double period = regular ? 360.0 / shape.sides : shape.sides % 2 == 0 ? 180 : 360;
  return std::remainder(shape.angle * 180 / std::numbers::pi, period);
}

std::string hex_colour(Rgba light, const Model& model) {
  const Rgba typed = typed_of(light, model.alpha, model.colour_space);
  std::string text = "#";
  for (int c = 0; c < channel_count(model.alpha); ++c) {
    text += fmt::format("{:02x}", std::lround(std::clamp(typed[c], 0.0F, full_scale)));
  }
  return text;
}

}  // namespace sunbake::cli
