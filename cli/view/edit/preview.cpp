#include "cli/view/edit/preview.hpp"

#include <epoxy/gl.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "cli/view/edit/widgets.hpp"
#include "text/escape.hpp"

namespace sunbake::view {
namespace {

constexpr std::array ground_names{"On black", "On grey", "On sky"};
constexpr std::array<std::array<float, 3>, 3> ground_colours{
    {{0, 0, 0}, {0.4F, 0.4F, 0.4F}, {0.25F, 0.42F, 0.65F}}};

/// Of the item that was last laid out, in the framebuffer's pixels, with Y up.
Rect item_viewport() {
  const ImGuiIO& io = ImGui::GetIO();
  const auto pixels = [&](float points) {
    return static_cast<int>(points * io.DisplayFramebufferScale.x);
  };
  const ImVec2 size = ImGui::GetItemRectSize();
  return {pixels(ImGui::GetItemRectMin().x),
          pixels(io.DisplaySize.y - ImGui::GetItemRectMax().y),
          {pixels(size.x), pixels(size.y)}};
}

}  // namespace

void Preview::show(Bench& bench) {
  show_controls(bench);
  const bool alone = alone_ && bench.is_picture();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float width = std::max(std::floor((room.x - gap) / 2), 1.0F);
  const float height = std::clamp(room.y - ImGui::GetTextLineHeightWithSpacing(), 1.0F, width);
  const std::array exhibits =
      bench.exhibits({static_cast<int>(width), static_cast<int>(height)}, alone);
  const float left = ImGui::GetCursorPosX();
  for (const Exhibit& exhibit : exhibits) {
    if (&exhibit != &exhibits.front()) ImGui::SameLine(left + width + gap);
    ImGui::BeginGroup();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushClipRect(corner, {corner.x + width, corner.y + room.y}, true);
    ImGui::TextUnformatted(printable(exhibit.caption).c_str());
    ImGui::PopClipRect();
    ImGui::InvisibleButton(&exhibit == &exhibits.front() ? "original" : "edit", {width, height});
    if (ImGui::IsItemActive() && !alone) {
      const ImVec2 mouse = ImGui::GetMousePos();
      sun_.place = {std::clamp((mouse.x - corner.x) / width, -1.0F, 2.0F),
                    std::clamp((mouse.y - ImGui::GetItemRectMin().y) / height, -1.0F, 2.0F)};
    }
    draw(exhibit, item_viewport(), {alone ? runtime::Vec2{0.5, 0.5} : sun_.place, 1, exposure_});
    ImGui::EndGroup();
  }
}

void Preview::show_controls(const Bench& bench) {
  if (bench.is_picture()) {
    if (choice_button("Alone", alone_)) alone_ = true;
    ImGui::SameLine();
    if (choice_button("As a sun with ghosts", !alone_)) alone_ = false;
    ImGui::SameLine();
  }
  ImGui::SetNextItemWidth(8 * ImGui::GetFontSize());
  ImGui::Combo("##ground", &ground_, ground_names.data(), ground_names.size());
  ImGui::SameLine();
  ImGui::SetNextItemWidth(12 * ImGui::GetFontSize());
  slider("Exposure", exposure_, 0.25F, 32, "x %.2f");
}

void Preview::draw(const Exhibit& exhibit, const Rect& viewport, const Sun& sun) const {
  const auto [x, y, size] = viewport;
  if (size.area() == 0) return;
  glViewport(x, y, size.width, size.height);
  glScissor(x, y, size.width, size.height);
  glEnable(GL_SCISSOR_TEST);
  const auto [red, green, blue] = ground_colours.at(ground_);
  glClearColor(red, green, blue, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  const runtime::DrawList list = exhibit.view->list(exhibit.flare, sun, size);
  for (const auto layer :
       {runtime::Layer::background, runtime::Layer::world, runtime::Layer::overlay})
    exhibit.view->renderer().draw(list, layer);
  glDisable(GL_SCISSOR_TEST);
}

}  // namespace sunbake::view
