#include "cli/view/edit/widgets.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "text/escape.hpp"

namespace sunbake::view {
namespace {

using pipeline::full_scale;

float gain_of(const Rgba& typed) {
  return std::max({typed[0], typed[1], typed[2], full_scale}) / full_scale;
}

ImU32 shown_colour(const Rgba& typed, AlphaMode alpha) {
  const Rgba light =
      typed * ((alpha == AlphaMode::straight ? typed[alpha_channel] / full_scale : 1) / full_scale);
  return ImGui::ColorConvertFloat4ToU32({light[0], light[1], light[2], 1});
}

}  // namespace

void heading(const char* text) {
  ImGui::Spacing();
  ImGui::TextDisabled("%s", text);
}

void paragraph(const std::string& text) {
  ImGui::TextWrapped("%s", printable(text).c_str());
}

bool choice_button(const std::string& label, bool is_chosen) {
  for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered})
    ImGui::PushStyleColor(part, ImGui::GetStyleColorVec4(is_chosen ? ImGuiCol_ButtonActive : part));
  const bool is_pressed = ImGui::Button(label.c_str());
  ImGui::PopStyleColor(2);
  return is_pressed;
}

void same_line_if_room(const std::string& label) {
  ImGui::SameLine();
  const float width = ImGui::CalcTextSize(label.c_str()).x + 2 * ImGui::GetStyle().FramePadding.x;
  if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

bool slider(const char* label, float& value, float least, float most, const char* format) {
  const bool is_wide = least > 0 && most >= 50 * least;
  return ImGui::SliderFloat(
      label, &value, least, most, format,
      ImGuiSliderFlags_AlwaysClamp | (is_wide ? ImGuiSliderFlags_Logarithmic : 0));
}

bool slider(const char* label, int& value, int least, int most, const char* format) {
  const bool is_wide = least > 0 && most >= 10 * least;
  return ImGui::SliderInt(
      label, &value, least, most, format,
      ImGuiSliderFlags_AlwaysClamp | (is_wide ? ImGuiSliderFlags_Logarithmic : 0));
}

bool colour_picker(const char* label, Rgba& typed, bool has_alpha) {
  const float gain = gain_of(typed);
  const Rgba unit{gain * full_scale, gain * full_scale, gain * full_scale, full_scale};
  Rgba picked = max(typed / unit, {});
  const ImGuiColorEditFlags flags =
      ImGuiColorEditFlags_DisplayHex |
      (has_alpha ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha);
  if (!ImGui::ColorEdit4(label, picked.channels.data(), flags)) return false;
  for (int c = 0; c < (has_alpha ? 4 : 3); ++c) typed[c] = std::round(picked[c] * unit[c]);
  return true;
}

bool gain_slider(Rgba& typed) {
  const float old = gain_of(typed);
  float gain = old;
  if (!slider("Past white", gain, 1, 8, "x %.2f")) return false;
  const float brightest = std::max({typed[0], typed[1], typed[2], 1.0F});
  for (int c = 0; c < 3; ++c) typed[c] = std::round(typed[c] * gain * full_scale / brightest);
  return true;
}

void GradientBar::show(Stops& stops, float radius, AlphaMode alpha) {
  if (!is_dragging_) span_ = std::max(radius, stops.empty() ? 0 : stops.back().radius);
  const float unit = ImGui::GetFontSize();
  const float grip = 0.4F * unit;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = std::max(ImGui::GetContentRegionAvail().x - 2 * grip, 1.0F);
  const float foot = corner.y + 2.2F * unit;
  const auto x_of = [&](float at) { return corner.x + grip + width * at / span_; };

  ImGui::InvisibleButton("stops", {width + 2 * grip, 3.4F * unit});
  const float mouse = ImGui::GetMousePos().x;
  const float pointed = std::clamp((mouse - x_of(0)) / width, 0.0F, 1.0F) * span_;
  const auto nearest = std::ranges::min_element(
      stops, {}, [&](const TypedStop& stop) { return std::abs(stop.radius - pointed); });
  const bool is_on_stop =
      nearest != stops.end() && std::abs(x_of(nearest->radius) - mouse) <= grip + 1;
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && is_on_stop)
    stops.erase(nearest);
  else if (ImGui::IsItemClicked())
    chosen = is_on_stop ? nearest - stops.begin() : add_stop(stops, pointed);
  is_dragging_ =
      ImGui::IsItemActive() && (is_dragging_ || ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2));
  chosen = std::min(chosen, std::max<std::size_t>(stops.size(), 1) - 1);
  if (is_dragging_ && !stops.empty()) move_stop(stops, chosen, pointed);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  float from = 0;
  ImU32 inner = stops.empty() ? IM_COL32_BLACK : shown_colour(stops.front().colour, alpha);
  const auto fill_to = [&](float to, ImU32 outer) {
    list.AddRectFilledMultiColor({x_of(from), corner.y}, {x_of(to), foot}, inner, outer, outer,
                                 inner);
    from = to;
  };
  for (const TypedStop& stop : stops) {
    fill_to(stop.radius, shown_colour(stop.colour, alpha));
    inner = shown_colour(stop.outside.value_or(stop.colour), alpha);
  }
  fill_to(span_, inner);
  list.AddRect({x_of(0), corner.y}, {x_of(span_), foot}, ImGui::GetColorU32(ImGuiCol_Border));
  const auto draw_grip = [&](const TypedStop& stop, ImGuiCol outline) {
    const float x = x_of(stop.radius);
    const std::array<ImVec2, 5> points{{{x, foot - grip},
                                        {x + grip, foot + grip},
                                        {x + grip, foot + unit},
                                        {x - grip, foot + unit},
                                        {x - grip, foot + grip}}};
    list.AddConvexPolyFilled(points.data(), points.size(), shown_colour(stop.colour, alpha));
    list.AddPolyline(points.data(), points.size(), ImGui::GetColorU32(outline), ImDrawFlags_Closed,
                     outline == ImGuiCol_ButtonActive ? 2.5F : 1);
  };
  for (const TypedStop& stop : stops) draw_grip(stop, ImGuiCol_TextDisabled);
  if (!stops.empty()) draw_grip(stops[chosen], ImGuiCol_ButtonActive);
}

}  // namespace sunbake::view
