#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "cli/view/edit/bench.hpp"
#include "cli/view/edit/flare_text.hpp"
#include "cli/view/edit/widgets.hpp"
#include "cli/view/pictures/gallery.hpp"
#include "formats/toml/toml_file.hpp"
#include "text/case_fold.hpp"
#include "text/escape.hpp"

namespace sunbake::view {
namespace {

using pipeline::decimal;
using pipeline::full_scale;

/// Controls for the keys of one element. Each writes its change into `text`.
struct ElementControls {
  void set(std::string_view key, std::string_view value) {
    text = with_key(text, index, key, value);
  }

  void number(const char* label, std::string_view key, double usual, float least, float most) {
    auto value = static_cast<float>(table.at_path(key).value_or(usual));
    if (slider(label, value, least, most)) set(key, decimal(value, 2));
  }

  void whole_number(const char* label, std::string_view key, int least, int most) {
    int value = table.at_path(key).value_or(least);
    if (slider(label, value, least, most)) set(key, std::to_string(value));
  }

  void flag(const char* label, std::string_view key, bool usual) {
    bool value = table[key].value_or(usual);
    if (ImGui::Checkbox(label, &value)) set(key, value ? "true" : "false");
  }

  void size() {
    const float most =
        lower_case(table["size_unit"].value_or(std::string())) == "pixels" ? 2048 : 8;
    if (!table["size"].is_array()) return number("Size", "size", 0.1, 0.01F, most);
    auto width = table["size"][0].value_or(0.0F);
    auto height = table["size"][1].value_or(0.0F);
    const bool is_wider = slider("Width", width, 0.01F, most);
    if (slider("Height", height, 0.01F, most) || is_wider)
      set("size", fmt::format("[{}, {}]", decimal(width, 3), decimal(height, 3)));
  }

  void tint() {
    const std::string hex = table["tint"].value_or(std::string("#ffffff"));
    Rgba typed = Rgba::all(full_scale);
    for (int c = 0; c < 3; ++c)
      typed[c] = table["tint"].is_array()
                     ? full_scale * table["tint"][c].value_or(1.0F)
                     : static_cast<float>(std::stoi(hex.substr(1 + 2 * c, 2), nullptr, 16));
    if (colour_picker("Tint", typed, false))
      set("tint", fmt::format("\"#{:02x}{:02x}{:02x}\"", std::lround(typed[0]),
                              std::lround(typed[1]), std::lround(typed[2])));
  }

  void show() {
    heading("Picture");
    std::string texture = table["texture"].value_or(std::string());
    if (ImGui::InputText("Texture", &texture, ImGuiInputTextFlags_EnterReturnsTrue))
      set("texture", toml_string(texture));
    const int cells = table["grid"][0].value_or(8) * table["grid"][1].value_or(8);
    if (table.contains("cell")) whole_number("Cell", "cell", 0, cells - 1);
    flag("Shown", "enabled", true);
    heading("Place: 1 is the light, and 0 the middle");
    number("Place", "place", 1, -3, 3);
    number("Across", "across", 0, -1, 1);
    size();
    number("Rotation", "rotation", 0, -180, 180);
    flag("Turns with the axis", "follow_axis", false);
    heading("Colour");
    tint();
    number("Intensity", "intensity", 1, 0.01F, 8);
    heading("Repeats");
    if (!table.contains("repeat")) {
      if (ImGui::Button("Repeat it")) set("repeat", "{ count = 4, to = -1 }");
      return;
    }
    whole_number("Count", "repeat.count", 1, 64);
    number("Last place", "repeat.to", table["place"].value_or(1.0), -3, 3);
    number("Vary place", "repeat.vary_place", 0, 0, 1);
    number("Vary size", "repeat.vary_size", 0, 0, 1);
    number("Vary light", "repeat.vary_intensity", 0, 0, 1);
    whole_number("Seed", "repeat.seed", 0, 99);
  }

  std::string& text;
  std::size_t index;
  const toml::table& table;
};

class FlareBench : public Bench {
 public:
  explicit FlareBench(const std::filesystem::path& file) : work_(file), options_{.flare = file} {}

  Work& work() override { return work_; }
  bool is_picture() const override { return false; }
  pipeline::Original* original() override { return nullptr; }
  std::vector<std::filesystem::path> files_to_bake() override { return gallery_.pictures(); }

  Opener show_controls() override {
    std::string text = work_.draft();
    const toml::table root = parse_toml(text, work_.file(), std::numeric_limits<int>::max());
    const toml::array& elements = *root["element"].as_array();
    chosen_ = std::min(chosen_, elements.size() - 1);
    heading("Elements");
    const bool is_copied = ImGui::Button("Copy");
    ImGui::SameLine();
    ImGui::BeginDisabled(elements.size() == 1);
    const bool is_removed = ImGui::Button("Remove");
    ImGui::EndDisabled();
    if (ImGui::BeginListBox("##elements", {-1, 0})) {
      for (std::size_t i = 0; i < elements.size(); ++i) {
        const toml::node_view element(elements[i]);
        const std::string label =
            fmt::format("{:>2} at {:>5}  {}", i, decimal(element["place"].value_or(1.0), 2),
                        printable(element["texture"].value_or(std::string())));
        if (ImGui::Selectable(label.c_str(), i == chosen_)) chosen_ = i;
      }
      ImGui::EndListBox();
    }
    ElementControls{text, chosen_, *elements[chosen_].as_table()}.show();
    if (is_copied) text = with_copy_of(text, chosen_++);
    if (is_removed) text = without_element(text, chosen_);
    show(text);
    work_.draft() = text;
    return {};
  }

  std::array<Exhibit, 2> exhibits(Size /*view*/, bool /*alone*/) override {
    show(work_.draft());
    return {Exhibit{&view_, opened_, "As it was opened"},
            Exhibit{&view_, gallery_.flare(), "Edit"}};
  }

 private:
  void show(const std::string& text) {
    if (text == shown_) return;
    gallery_.show(runtime::parse_flare(text, work_.file()));
    shown_ = text;
  }

  FlareWork work_;
  Options options_;
  Gallery gallery_{options_};
  runtime::Flare opened_ = gallery_.flare();
  SunView view_{gallery_.bakes(), runtime::Magnify::bilinear};
  std::string shown_;
  std::size_t chosen_ = 0;
};

}  // namespace

std::unique_ptr<Bench> flare_bench(const std::filesystem::path& file) {
  return std::make_unique<FlareBench>(file);
}

}  // namespace sunbake::view
