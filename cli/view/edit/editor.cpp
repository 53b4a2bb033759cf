#include "cli/view/edit/editor.hpp"

#include <SDL.h>
#include <epoxy/gl.h>
#include <fmt/core.h>
#include <imgui.h>

#include <utility>

#include "cli/print/console.hpp"
#include "cli/view/canvas.hpp"
#include "cli/view/capture.hpp"
#include "cli/view/edit/dialogs.hpp"
#include "cli/view/edit/gui.hpp"
#include "cli/view/edit/preview.hpp"
#include "cli/view/edit/widgets.hpp"
#include "formats/platform/paths.hpp"
#include "pipeline/api/files.hpp"
#include "pipeline/api/view.hpp"
#include "sunbake/archive.hpp"
#include "text/escape.hpp"
#include "text/figures.hpp"

namespace sunbake::view {
namespace {

namespace fs = std::filesystem;
using Action = std::function<void()>;

std::unique_ptr<Bench> bench_for(const fs::path& file) {
  return pipeline::is_manifest(file) ? flare_bench(file) : ring_bench(RingWork(file));
}

/// Throws the first error or failure.
std::string summary_of(const pipeline::Results& results) {
  if (!results.errors.empty()) throw Error(results.errors.front());
  std::string text;
  for (const pipeline::Outcome& outcome : results.outcomes) {
    if (!outcome.error.empty()) throw Error(outcome.error);
    for (const pipeline::Output& output : outcome.outputs) {
      if (!output.passed()) throw Error(output.file.string() + ": " + output.failures.front());
      text += fmt::format("{}{} ({})", text.empty() ? "baked " : ", ", output.file.string(),
                          size_text(output.size));
    }
  }
  return text;
}

float controls_width() {
  return 28 * ImGui::GetFontSize();
}

class Editor {
 public:
  explicit Editor(const fs::path& file)
      : bench_(file.empty() ? ring_bench(RingWork(templates().front())) : bench_for(file)) {
    if (file.empty()) offer_templates();
  }

  bool has_quit() const { return has_quit_; }

  std::string title() const {
    const Work& work = bench_->work();
    return fmt::format("{}{} - sunbake-view", printable(work.file().filename().string()),
                       work.is_modified() ? "*" : "");
  }

  void frame(const Requests& requests) {
    const ImVec4 ground = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
    glClearColor(ground.x, ground.y, ground.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float bar = ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y;
    const float side = controls_width();
    const float foot = screen.y - bar - ImGui::GetFontSize();
    pane("tools", {0, 0}, {screen.x, bar}, [&] { show_tools(requests); });
    pane("controls", {0, bar}, {side, screen.y - bar}, [&] {
      ImGui::PushItemWidth(-7 * ImGui::GetFontSize());
      if (const Bench::Opener opener = bench_->show_controls()) open(opener);
    });
    pane("preview", {side, bar}, {screen.x - side, foot - bar}, [&] { preview_.show(*bench_); });
    pane("status", {side, foot}, {screen.x - side, screen.y - foot}, [&] {
      ImGui::PushStyleColor(ImGuiCol_Text, is_error_ ? IM_COL32(255, 120, 100, 255)
                                                     : ImGui::GetColorU32(ImGuiCol_Text));
      paragraph(status_);
      ImGui::PopStyleColor();
    });
    show_dialog();
    if (!ImGui::IsAnyItemActive()) bench_->work().commit();
    if (requests.dropped) open([file = *requests.dropped] { return bench_for(file); });
    if (requests.quit) if_saved([this] { has_quit_ = true; });
    // The bench may be replaced only now that its controls are done with it.
    if (const Action action = std::exchange(pending_, {})) showing_errors(action);
  }

 private:
  void pane(const char* name, ImVec2 corner, ImVec2 size, const Action& fill) {
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBackground);
    showing_errors(fill);
    ImGui::End();
  }

  void showing_errors(const Action& action) {
    try {
      action();
    } catch (const Error& error) {
      if (status_ != error.what()) cli::print_error(error.what());
      status_ = error.what();
      is_error_ = true;
    }
  }

  void say(std::string text) {
    cli::print_note(text);
    status_ = std::move(text);
    is_error_ = false;
  }

  void show_tools(const Requests& requests) {
    Work& work = bench_->work();
    const auto tool = [&](const char* label, const char* keys, int key, bool shift,
                          bool is_enabled = true) {
      ImGui::BeginDisabled(!is_enabled);
      const bool is_clicked = ImGui::Button(label);
      if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", keys);
      ImGui::EndDisabled();
      ImGui::SameLine();
      const bool is_typed = requests.control && requests.key == key && requests.shift == shift;
      return is_clicked || (is_typed && !dialog_ && !ImGui::IsAnyItemActive());
    };
    if (tool("New", "Ctrl+N", SDLK_n, false)) offer_templates();
    if (tool("Open", "Ctrl+O, or drop a file here", SDLK_o, false)) offer_files();
    if (tool("Save", "Ctrl+S", SDLK_s, false)) save([] {});
    if (tool("Save as", "Ctrl+Shift+S", SDLK_s, true)) save_as([] {});
    if (tool("Undo", "Ctrl+Z", SDLK_z, false, work.can_undo())) work.undo();
    const bool is_redone = requests.control && requests.shift && requests.key == SDLK_z && !dialog_;
    if (tool("Redo", "Ctrl+Y", SDLK_y, false, work.can_redo()) || is_redone) work.redo();
    if (tool("Bake", "Ctrl+B", SDLK_b, false)) offer_bake();
    if (tool("Quit", "Ctrl+Q", SDLK_q, false)) if_saved([this] { has_quit_ = true; });
  }

  void show_dialog() {
    if (next_dialog_) {
      dialog_ = std::exchange(next_dialog_, {});
      ImGui::OpenPopup(dialog_.value_or(Dialog()).title.c_str());
    }
    if (!dialog_) return;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos(
        {(screen.x + controls_width()) / 2, screen.y - 4 * ImGui::GetFontSize()}, ImGuiCond_Always,
        {0.5F, 1});
    ImGui::SetNextWindowSize({44 * ImGui::GetFontSize(), 0});
    if (!ImGui::BeginPopupModal(dialog_->title.c_str(), nullptr, ImGuiWindowFlags_NoResize)) return;
    bool is_answered = true;
    showing_errors([&, &show = dialog_->show] { is_answered = show(); });
    if (is_answered) {
      ImGui::CloseCurrentPopup();
      dialog_.reset();
    }
    ImGui::EndPopup();
  }

  void if_saved(const Action& then) {
    if (!bench_->work().is_modified()) {
      pending_ = then;
      return;
    }
    next_dialog_ =
        question("Save your changes?",
                 {bench_->work().file().filename().string() + " has changes that are not saved."},
                 {{"Save", [this, then] { save(then); }},
                  {"Discard them", [this, then] { pending_ = then; }}},
                 true);
  }

  void open(const Bench::Opener& opener) {
    if_saved([this, opener] {
      bench_ = opener();
      choices_ = {};
      const Work& work = bench_->work();
      say((work.has_file() ? "opened " : "not yet saved as ") + work.file().filename().string());
    });
  }

  void offer_templates() {
    std::vector<Answer> answers;
    for (const Template& start : templates())
      answers.push_back({std::string(start.name), [this, &start] {
                           open([&start] { return ring_bench(RingWork(start)); });
                         }});
    answers.push_back({"Open a file", [this] { offer_files(); }});
    next_dialog_ =
        question("New flare",
                 {"Start from a template, or open or drop a picture, a ring file or a flare file."},
                 answers, true);
  }

  void offer_files() {
    next_dialog_ = file_dialog("Open", last_folder_, [this](const fs::path& file) {
      last_folder_ = archive_around(file).value_or(file.parent_path());
      open([file] { return bench_for(file); });
    });
  }

  void save(const Action& then) {
    bench_->work().has_file() ? save_to(bench_->work().file(), then) : save_as(then);
  }

  void save_as(const Action& then) {
    next_dialog_ = file_dialog(
        "Save as", platform::whole_path(bench_->work().file()),
        [this, then](const fs::path& name) { save_to(bench_->work().with_ending(name), then); });
  }

  void save_to(const fs::path& name, const Action& then) {
    const Action write = [this, name, then] {
      std::string written;
      for (const fs::path& file : bench_->work().save(name))
        written += (written.empty() ? "" : ", ") + file.string();
      say("saved " + written);
      pending_ = then;
    };
    const std::vector<std::string> losses = bench_->work().losses(name);
    if (losses.empty()) return write();
    next_dialog_ =
        question("Save anyway?", losses,
                 {{"Save anyway", write}, {"Save as", [this, then] { save_as(then); }}}, false);
  }

  void offer_bake() {
    const pipeline::Original* original = bench_->original();
    if (choices_.output.empty()) {
      choices_ = {.output = platform::whole_path("baked").string(),
                  .format = original != nullptr    ? "same"
                            : bench_->is_picture() ? "png"
                                                   : "",
                  .subdir = original != nullptr ? original->subdir.generic_string() : ""};
    }
    const bool is_loose = original != nullptr && !archive_around(original->picture);
    next_dialog_ = bake_dialog(choices_, original != nullptr, is_loose, [this, is_loose] {
      if (is_loose) bench_->original()->subdir = choices_.subdir;
      const Action bake = [this] {
        say(summary_of(
            pipeline::bake({bench_->files_to_bake(), choices_.output, choices_.settings()})));
      };
      bench_->work().has_file() && !bench_->work().is_modified() ? bake() : save(bake);
    });
  }

  std::unique_ptr<Bench> bench_;
  Preview preview_;
  std::optional<Dialog> dialog_;
  std::optional<Dialog> next_dialog_;
  Action pending_;
  BakeChoices choices_;
  fs::path last_folder_ = platform::whole_path(".");
  std::string status_ = "Ctrl+click a slider to type its value.";
  bool is_error_ = false;
  bool has_quit_ = false;
};

}  // namespace

void run_editor(const Options& options) {
  if (options.screenshot) {
    check_screenshot_name(*options.screenshot);
    pipeline::claim_screenshots({&*options.screenshot, 1}, "--screenshot", {&options.edited, 1},
                                options.overwrite);
  }
  const Window window = options.screenshot ? Window::off_screen() : Window::on_screen(options.size);
  Gui gui(window, options.screenshot ? std::optional(options.size) : std::nullopt);
  Editor editor(options.edited);
  const auto draw = [&] {
    editor.frame(gui.start_frame());
    Gui::end_frame();
  };
  if (options.screenshot) {
    const Canvas canvas(options.size);
    for (int frame = 0; frame < 3; ++frame) draw();  // ImGui measures before it draws.
    return save_png(*options.screenshot, canvas.pixels());
  }
  while (!editor.has_quit()) {
    draw();
    window.set_title(editor.title());
    window.show_frame();
  }
}

}  // namespace sunbake::view
