#include "cli/view/edit/dialogs.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "cli/view/edit/widgets.hpp"
#include "formats/platform/paths.hpp"
#include "pipeline/api/files.hpp"
#include "pipeline/api/options.hpp"
#include "sunbake/archive.hpp"
#include "sunbake/read.hpp"
#include "text/case_fold.hpp"
#include "text/escape.hpp"

namespace sunbake::view {
namespace {

namespace fs = std::filesystem;

bool is_pressed(ImGuiKey key) {
  return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false);
}

bool is_entered() {
  // The key that answered the last question is still down as the next one opens.
  return !ImGui::IsWindowAppearing() &&
         (is_pressed(ImGuiKey_Enter) || is_pressed(ImGuiKey_KeyPadEnter));
}

bool is_cancelled() {
  ImGui::SameLine();
  return ImGui::Button("Cancel") || is_pressed(ImGuiKey_Escape);
}

/// As Explorer copies it, in quotes.
fs::path typed_path(std::string text) {
  std::erase(text, '"');
  return text;
}

/// Folders and archives, each with a slash after it, and then what can be opened.
std::vector<std::string> listing_of(const fs::path& folder) {
  std::vector<std::string> names;
  if (has_archive_extension(folder) && !pipeline::is_folder(folder)) {
    for (const fs::path& file : pipeline::pictures_below(folder))
      names.push_back(file.lexically_relative(folder).string());
  }
  std::error_code unreadable;
  for (const auto& [name, is_folder] : platform::entries_of(folder, unreadable)) {
    if (name.string().starts_with('.')) continue;
    if (is_folder || has_archive_extension(name)) {
      names.push_back(name.string() + '/');
    } else if (has_picture_extension(name) || lower_case(name.extension().string()) == ".toml") {
      names.push_back(name.string());
    }
  }
  std::ranges::sort(names, {}, [](const std::string& name) {
    return std::pair(!name.ends_with('/'), lower_case(name));
  });
  names.insert(names.begin(), "../");
  return names;
}

class FileBrowser {
 public:
  FileBrowser(const fs::path& start, std::function<void(const fs::path&)> take)
      : take_(std::move(take)) {
    const bool is_folder = pipeline::is_folder(start);
    enter(is_folder ? start : start.parent_path());
    if (!is_folder) name_ = start.filename().string();
  }

  bool operator()() {
    paragraph(folder_.string());
    ImGui::SetNextItemWidth(-1);
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::InputTextWithHint("##name", "A name, or a whole path", &name_,
                             ImGuiInputTextFlags_AutoSelectAll);
    std::optional<std::string> chosen = show_listing();
    if ((ImGui::Button("OK") || is_entered()) && !name_.empty()) chosen = name_;
    if (is_cancelled()) return true;
    if (!chosen) return false;
    const fs::path path = platform::whole_path(folder_ / typed_path(*chosen));
    if (!chosen->ends_with('/') && !pipeline::holds_files(path)) {
      take_(path);
      return true;
    }
    if (*chosen == name_) name_.clear();
    enter(path.has_filename() ? path : path.parent_path());
    return false;
  }

 private:
  void enter(const fs::path& folder) {
    listing_ = listing_of(folder);
    folder_ = folder;
  }

  std::optional<std::string> show_listing() {
    std::optional<std::string> chosen;
    if (!ImGui::BeginListBox("##files", {-1, 18 * ImGui::GetFontSize()})) return chosen;
    for (const std::string& name : listing_) {
      const ImVec2 place = ImGui::GetCursorPos();
      ImGui::PushID(&name);
      if (ImGui::Selectable("##", name == name_, ImGuiSelectableFlags_AllowDoubleClick)) {
        if (!name.ends_with('/')) name_ = name;
        if (name.ends_with('/') != ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
          chosen = name;
      }
      ImGui::PopID();
      ImGui::SetCursorPos(place);
      ImGui::TextUnformatted(printable(name).c_str());  // A label would hide what follows "##".
    }
    ImGui::EndListBox();
    return chosen;
  }

  std::function<void(const fs::path&)> take_;
  fs::path folder_;
  std::vector<std::string> listing_;
  std::string name_;
};

void word_menu(const char* label, std::string& word, const std::vector<std::string>& words,
               const char* none) {
  if (!ImGui::BeginCombo(label, word.empty() ? none : word.c_str())) return;
  if (ImGui::Selectable(none, word.empty())) word.clear();
  for (const std::string& each : words) {
    if (ImGui::Selectable(each.c_str(), each == word)) word = each;
  }
  ImGui::EndCombo();
}

}  // namespace

Dialog question(std::string title, std::vector<std::string> lines, std::vector<Answer> answers,
                bool has_default) {
  return {
      std::move(title), [lines = std::move(lines), answers = std::move(answers), has_default] {
        std::ranges::for_each(lines, paragraph);
        ImGui::Spacing();
        for (const Answer& answer : answers) {
          const bool is_first = &answer == &answers.front();
          if (!is_first) ImGui::SameLine();
          if (!ImGui::Button(answer.label.c_str()) && !(is_first && has_default && is_entered()))
            continue;
          answer.act();
          return true;
        }
        return is_cancelled();
      }};
}

Dialog file_dialog(std::string title, const fs::path& start,
                   std::function<void(const fs::path&)> take) {
  return {std::move(title), FileBrowser(start, std::move(take))};
}

pipeline::Settings BakeChoices::settings() const {
  pipeline::Settings chosen;
  for (const auto& [name, word] :
       {std::pair{"for", engine}, {"format", format}, {"scale", scale}}) {
    if (!word.empty()) pipeline::setting_named(name).set(chosen, word);
  }
  return chosen;
}

Dialog bake_dialog(BakeChoices& choices, bool has_source, bool is_loose,
                   std::function<void()> bake) {
  std::vector<std::string> engines;
  for (const pipeline::Preset& preset : pipeline::all_presets()) engines.emplace_back(preset.name);
  std::vector<std::string> formats{"png", "tga", "dds", "ktx2", "jpg"};
  if (has_source) formats.insert(formats.begin(), "same");
  return {
      "Bake", [&choices, engines, formats, is_loose, bake = std::move(bake)] {
        ImGui::PushItemWidth(-12 * ImGui::GetFontSize());
        if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
        ImGui::InputText("Folder or pack", &choices.output, ImGuiInputTextFlags_AutoSelectAll);
        if (is_loose)
          ImGui::InputTextWithHint("Folder in the game", "such as gfx/misc", &choices.subdir);
        word_menu("Engine", choices.engine, engines, "any");
        word_menu("Format", choices.format, formats, "the engine's, or ktx2");
        word_menu("Scale", choices.scale, {"auto", "1", "2", "4", "8"}, "the engine's, or up to 8");
        ImGui::PopItemWidth();
        if (!ImGui::Button("Save and bake") && !is_entered()) return is_cancelled();
        choices.output = typed_path(choices.output).string();
        bake();
        return true;
      }};
}

}  // namespace sunbake::view
