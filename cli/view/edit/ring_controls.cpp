#include "cli/view/edit/ring_controls.hpp"

#include <imgui.h>

#include <algorithm>
#include <numbers>

#include "cli/view/edit/work.hpp"

namespace sunbake::view {
namespace {

using namespace pipeline;

void show_adjustment(Adjustment& adjustment) {
  colour_picker("Tint", adjustment.tint, false);
  slider("Saturation", adjustment.saturation, 0, 2);
  slider("Brightness", adjustment.brightness, 0.05F, 20);
  slider("Zoom", adjustment.zoom, 0.1F, 10);
  slider("Rotate", adjustment.rotate, -180, 180, "%.0f degrees");
}

/// Gives where its centre is to be.
std::array<float, 2> show_shape(Rings& rings, float& zoom, Size size) {
  heading("Shape");
  Shape& shape = rings.shape;
  int sides = std::max(shape.sides, 2);
  if (slider("Sides", sides, 2, max_polygon_sides, sides == 2 ? "round" : "%d"))
    set_sides(rings, sides == 2 ? 0 : sides, zoom);
  ImGui::BeginDisabled(shape.sides == 0);
  slider("Rounding", shape.rounding, 0, 1);
  ImGui::EndDisabled();
  slider("Stretch", shape.stretch, 1, 64);
  constexpr float degree = std::numbers::pi_v<float> / 180;
  float angle = shape.angle / degree;
  if (slider("Angle", angle, -180, 180, "%.0f degrees")) shape.angle = angle * degree;
  std::array centre{shape.centre_x, shape.centre_y};
  ImGui::DragFloat2("Centre", centre.data(), 0.1F, 0,
                    static_cast<float>(std::max(size.width, size.height)), "%.1f",
                    ImGuiSliderFlags_AlwaysClamp);
  return centre;
}

void show_rays(DrawingLayer& layer, float radius) {
  if (!layer.rays) return;
  heading("Rays");
  RayPattern& rays = *layer.rays;
  slider("Count", rays.count, 1, max_rays);
  slider("Width", rays.width, 0.1F, max_ray_width);
  float length =
      rays.length.value_or(layer.rings.stops.empty() ? 0 : layer.rings.stops.back().radius);
  if (slider("Length", length, 0, 3 * radius, "%.1f")) rays.length = length;
  slider("Jitter", rays.jitter, 0, 1);
  slider("Seed", rays.seed, 0, 99);
}

}  // namespace

void RingControls::show(RingDocument& document, std::size_t cell) {
  Drawing& drawing = document.cells.empty() ? document.whole : document.cells[cell];
  heading("The whole picture");
  show_adjustment(drawing.adjustment);
  if (drawing.detail)
    slider("Detail", drawing.detail->strength, 0,
           std::max(2 * full_scale, drawing.detail->strength), "%.0f");
  if (ImGui::Button("Fit the frame")) {
    const float of_sheet = document.cells.empty() ? 1 : document.whole.adjustment.zoom;
    drawing.adjustment.zoom =
        std::clamp(fitting_zoom(part_of(document, cell)) / of_sheet, 1 / max_zoom, max_zoom);
  }
  show_layers(drawing, document.alpha);

  const float radius = std::max(drawing.size.width, drawing.size.height) / 2.0F;
  ImGui::PushID("layer");
  if (layer_ == 0) {
    show_stops(drawing.rings.stops, radius / drawing.rings.shape.stretch, document.alpha);
    const auto [x, y] = show_shape(drawing.rings, drawing.adjustment.zoom, drawing.size);
    move_centre(drawing, x, y);
  } else {
    DrawingLayer& layer = drawing.layers[layer_ - 1];
    show_stops(layer.rings.stops, radius / layer.rings.shape.stretch, document.alpha);
    show_rays(layer, radius);
    const auto [x, y] = show_shape(layer.rings, layer.adjustment.zoom, drawing.size);
    layer.rings.shape.centre_x = x;
    layer.rings.shape.centre_y = y;
    heading("This layer");
    show_adjustment(layer.adjustment);
  }
  ImGui::PopID();
}

void RingControls::show_layers(Drawing& drawing, AlphaMode alpha) {
  heading("Layers");
  std::vector<DrawingLayer>& layers = drawing.layers;
  const std::size_t before = layers.size();
  if (ImGui::Button("Add rays")) add_rays(drawing, alpha);
  ImGui::SameLine();
  if (ImGui::Button("Add a ring")) add_halo(drawing, alpha);
  layer_ = layers.size() > before ? layers.size() : std::min(layer_, layers.size());
  ImGui::SameLine();
  ImGui::BeginDisabled(layer_ == 0);
  if (ImGui::Button("Remove")) layers.erase(layers.begin() + static_cast<std::ptrdiff_t>(--layer_));
  ImGui::EndDisabled();

  if (choice_button("Main rings", layer_ == 0)) layer_ = 0;
  for (std::size_t i = 1; i <= layers.size(); ++i) {
    const std::string label = (layers[i - 1].rays ? "Rays " : "Rings ") + std::to_string(i);
    same_line_if_room(label);
    if (choice_button(label, layer_ == i)) layer_ = i;
  }
}

void RingControls::show_stops(Stops& stops, float radius, AlphaMode alpha) {
  heading("Colours by radius (click the bar to add one)");
  bar_.show(stops, radius, alpha);
  if (stops.empty()) return;
  const bool has_alpha = alpha != AlphaMode::opaque;
  TypedStop stop = stops[bar_.chosen];
  colour_picker("Colour", stop.colour, has_alpha);
  gain_slider(stop.colour);
  float moved = stop.radius;
  const bool is_moved = slider("Radius", moved, 0, std::max(2 * radius, stop.radius));
  bool is_hard = stop.outside.has_value();
  const bool is_toggled = ImGui::Checkbox("Hard edge", &is_hard);
  ImGui::SameLine();
  const bool is_removed = ImGui::Button("Remove stop");
  if (stop.outside) colour_picker("Outside", *stop.outside, has_alpha);

  recolour_stop(stops, bar_.chosen, stop);
  if (is_moved) move_stop(stops, bar_.chosen, moved);
  if (is_toggled) set_hard_edge(stops, bar_.chosen, is_hard);
  if (is_removed) stops.erase(stops.begin() + static_cast<std::ptrdiff_t>(bar_.chosen));
}

}  // namespace sunbake::view
