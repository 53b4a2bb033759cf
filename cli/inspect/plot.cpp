#include "cli/inspect/plot.hpp"

#include <fmt/core.h>

#include <cmath>

#include "pipeline/api/ring_terms.hpp"
#include "text/escape.hpp"

namespace sunbake::cli {
namespace {

using namespace pipeline;

constexpr int chart_width = 880;
constexpr int chart_height = 420;
constexpr int left = 58;
constexpr int right = chart_width - 20;
constexpr int top = 46;
constexpr int bottom = chart_height - 50;
constexpr std::size_t max_dots = 1500;  // for each channel

struct Channel {
  int index = 0;
  std::string_view name;
  std::string_view colour;
};

/// Maps radii and 8-bit values to the chart.
struct Axes {
  float max_radius = 1;
  float max_value = 1;

  float x(float radius) const { return left + (right - left) * radius / max_radius; }
  float y(float value) const { return bottom - (bottom - top) * value / max_value; }
};

std::vector<Channel> channels_of(const Source& source) {
  std::vector<Channel> channels{
      {0, "red", "#ff6b6b"}, {1, "green", "#5fd97a"}, {2, "blue", "#6ba6ff"}};
  const auto grey = [](const Rgba& texel) { return texel[0] == texel[1] && texel[1] == texel[2]; };
  if (std::ranges::all_of(source.light.values(), grey)) channels = {{1, "grey", "#e8eaf0"}};
  if (source.alpha != AlphaMode::opaque) channels.push_back({alpha_channel, "alpha", "#d8a8ff"});
  return channels;
}

/// Every texel by its ring's radius, innermost first. Without rings, by distance from the middle.
std::vector<Stop> texels_by_radius(const Image& light, const Shape& shape) {
  const int stride = 1 + std::max(light.width(), light.height()) / 1025;
  std::vector<Stop> texels;
  for (int y = 0; y < light.height(); y += stride) {
    for (int x = 0; x < light.width(); x += stride)
      texels.push_back({ring_radius(shape, x + 0.5F, y + 0.5F), light(x, y)});
  }
  std::ranges::stable_sort(texels, {}, &Stop::radius);
  return texels;
}

/// Frames the lit texels, with some room to spare.
Axes fit_axes(const std::vector<Stop>& texels, const std::vector<Channel>& channels) {
  float reach = 0;
  float peak = 0;
  for (const Stop& texel : texels) {
    for (const Channel& channel : channels) {
      if (texel.colour[channel.index] > 0) reach = texel.radius;
      peak = std::max(peak, texel.colour[channel.index] * full_scale);
    }
  }
  return {std::max(1.0F, std::min(1.1F * reach + 1, texels.back().radius)),
          std::max(4.0F, 1.08F * peak)};
}

/// At most `max_dots` texels, spread evenly along the axis, where most would crowd its far end.
std::vector<Stop> thin_out(const std::vector<Stop>& texels, float max_radius) {
  const auto end = std::ranges::upper_bound(texels, max_radius, {}, &Stop::radius);
  const auto count = static_cast<std::size_t>(end - texels.begin());
  std::vector<Stop> kept;
  std::size_t next = 0;
  for (std::size_t dot = 1; dot <= max_dots && next < count; ++dot) {
    kept.push_back(texels[next]);
    const double share = static_cast<double>(dot) / max_dots;
    next = std::max(next + 1, static_cast<std::size_t>(share * share * count));
  }
  return kept;
}

/// 1, 2 or 5 times a power of ten: the least that cuts `span` into no more than `most` parts.
double tick_step(double span, int most) {
  for (double power = 0.1;; power *= 10) {
    for (const int digit : {1, 2, 5}) {
      if (digit * power * most >= span) return digit * power;
    }
  }
}

std::string label(float x, float y, std::string_view anchor, std::string_view text) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)"
                     "\n",
                     x, y, anchor, xml_text(text));
}

std::string draw_grid(const Axes& axes, const Source& source) {
  std::string lines;
  std::string labels;
  const double radius_step = tick_step(axes.max_radius, 12);
  for (int i = 0; i * radius_step <= axes.max_radius; ++i) {
    lines += fmt::format("M{:.1f} {}V{}", axes.x(i * radius_step), top, bottom);
    labels += label(axes.x(i * radius_step), bottom + 19, "middle", decimal(i * radius_step, 1));
  }
  const double value_step = tick_step(axes.max_value, 7);
  for (int i = 0; i * value_step <= axes.max_value; ++i) {
    lines += fmt::format("M{} {:.1f}H{}", left, axes.y(i * value_step), right);
    labels += label(left - 8, axes.y(i * value_step) + 4, "end", decimal(i * value_step, 1));
  }
  const std::string quantity = fmt::format(
      "{}{} (255 is full)", source.colour_space == ColourSpace::srgb ? "linear light" : "value",
      source.alpha == AlphaMode::straight ? " times alpha" : "");
  labels += label((left + right) / 2.0F, chart_height - 11, "middle", "radius in source texels");
  labels += "<g transform=\"rotate(-90)\">" +
            label((top + bottom) / -2.0F, 18, "middle", quantity) + "</g>\n";
  return fmt::format("<path d=\"{}\" stroke=\"#262b36\"/>\n{}", lines, labels);
}

std::string draw_dots(const std::vector<Stop>& dots, const Channel& channel, const Axes& axes) {
  std::string path;
  std::string last;
  for (const Stop& dot : dots) {
    std::string next = fmt::format("M{:.1f} {:.1f}h0", axes.x(dot.radius),
                                   axes.y(dot.colour[channel.index] * full_scale));
    if (next != last) path += next;
    last = std::move(next);
  }
  return fmt::format(
      R"(<path class="texels" d="{}" stroke="{}" stroke-width="3.5" stroke-linecap="round" opacity="0.4"/>)"
      "\n",
      path, channel.colour);
}

std::string draw_curve(const Model& model, const Channel& channel, const Axes& axes) {
  std::string points;
  const auto add = [&](float radius, Rgba light) {
    const float value = std::min(clip(light, model)[channel.index] * full_scale, axes.max_value);
    points += fmt::format("{:.1f},{:.1f} ", axes.x(radius), axes.y(value));
  };
  // Clip finely before thinning, or a curve that runs past full scale would bend too early.
  Profile curve;
  for (int x = left; x <= right; ++x) {
    const float radius = axes.max_radius * (x - left) / (right - left);
    curve.push_back({radius, clip(colour_at(model.profile, radius), model)});
  }
  for (const Stop& stop : simplify(curve, axes.max_value / full_scale / 2000))
    add(stop.radius, stop.colour);
  return fmt::format(
      R"(<polyline class="curve" points="{}" fill="none" stroke="{}" stroke-width="1.5" stroke-linejoin="round"/>)"
      "\n",
      points, channel.colour);
}

std::string edge_style(bool hard) {
  return hard ? R"(stroke="#ffc857" stroke-dasharray="6 3")"
              : R"(stroke="#8b93a5" stroke-dasharray="1 3")";
}

std::string draw_edges(const std::vector<Edge>& edges, const Axes& axes) {
  std::string marks;
  for (const Edge& edge : edges) {
    if (edge.radius > axes.max_radius) continue;
    const bool hard = edge.width == 0;
    marks += fmt::format(
        R"(<path class="edge" d="M{:.1f} {}V{}" {}><title>{} edge at {:.2f}</title></path>)"
        "\n",
        axes.x(edge.radius), top, bottom, edge_style(hard), hard ? "hard" : "smoothed",
        edge.radius);
  }
  return marks;
}

std::string draw_legend(const std::vector<Channel>& channels, const std::vector<Edge>& edges) {
  std::string legend;
  float x = right;
  const auto add = [&](std::string_view name, const std::string& style) {
    x -= 40 + 6.6F * name.size();
    legend += fmt::format(R"(<path d="M{:.0f} 22h18" stroke-width="2" {}/>)", x + 12, style) +
              label(x + 35, 26, "start", name);
  };
  if (std::ranges::any_of(edges, [](const Edge& edge) { return edge.width > 0; }))
    add("smoothed edge", edge_style(false));
  if (std::ranges::any_of(edges, [](const Edge& edge) { return edge.width == 0; }))
    add("hard edge", edge_style(true));
  std::for_each(channels.rbegin(), channels.rend(), [&](const Channel& channel) {
    add(channel.name, fmt::format("stroke=\"{}\"", channel.colour));
  });
  return legend;
}

}  // namespace

std::string plot_profile(const Findings& findings, std::string_view title) {
  const Model& model = findings.analysis.model;
  if (!model.cells.empty()) {
    const Cell& cell = *std::ranges::max_element(
        model.cells, {}, [](const Cell& part) { return !part.model.profile.empty(); });
    return plot_profile(findings_in(findings, cell),
                        fmt::format("{}, cell at ({}, {})", title, cell.x, cell.y));
  }
  const bool has_rings = !model.profile.empty();
  const Shape shape =
      has_rings ? model.shape : Shape{model.size.width / 2.0F, model.size.height / 2.0F};
  const std::vector<Channel> channels = channels_of(findings.source);
  const std::vector<Stop> texels = texels_by_radius(findings.source.light, shape);
  const Axes axes = fit_axes(texels, channels);
  const std::vector<Stop> dots = thin_out(texels, axes.max_radius);

  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img" font-family="sans-serif" font-size="13" fill="#a9b0bf">)"
      "\n<title>Radial profile of {2}</title>\n"
      R"(<rect width="{0}" height="{1}" fill="#14171e"/>)"
      "\n"
      R"(<svg width="360" height="40" fill="#e8eaf0" font-weight="bold">{3}</svg>)"
      "\n",
      chart_width, chart_height, xml_text(title), label(left, 26, "start", title));
  svg += draw_grid(axes, findings.source) + draw_edges(findings.analysis.edges, axes);
  for (const Channel& channel : channels) svg += draw_dots(dots, channel, axes);
  if (has_rings) {
    for (const Channel& channel : channels) svg += draw_curve(model, channel, axes);
  }
  return svg + draw_legend(channels, findings.analysis.edges) + "</svg>\n";
}

}  // namespace sunbake::cli
