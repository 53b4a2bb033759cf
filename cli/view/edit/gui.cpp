#include "cli/view/edit/gui.hpp"

#include <SDL.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl.h>

#include <algorithm>

namespace sunbake::view {
namespace {

constexpr int blink_milliseconds = 400;  // of a text cursor
constexpr int settling_frames = 3;       // that ImGui takes to open a dialog and give it the focus
constexpr float tall_window = 1300;      // from which text is twice the size

void set_style() {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowBorderSize = 0;
  style.FrameRounding = style.GrabRounding = style.PopupRounding = 3;
  style.FramePadding = {6, 3};
  // Greys, which tint no picture beside them.
  const auto set = [&](std::initializer_list<ImGuiCol> parts, float grey) {
    for (const ImGuiCol part : parts) style.Colors[part] = {grey, grey, grey, 1};
  };
  set({ImGuiCol_WindowBg, ImGuiCol_PopupBg}, 0.13F);
  set({ImGuiCol_FrameBg, ImGuiCol_Header, ImGuiCol_TitleBgActive}, 0.22F);
  set({ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive}, 0.28F);
  set({ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered}, 0.36F);
  set({ImGuiCol_TextDisabled}, 0.62F);
  for (const ImGuiCol part : {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_ButtonActive,
                              ImGuiCol_CheckMark, ImGuiCol_HeaderActive})
    style.Colors[part] = {0.72F, 0.45F, 0.12F, 1};
  style.Colors[ImGuiCol_SliderGrab].w = 0.6F;  // The value shows through.
  style.Colors[ImGuiCol_ModalWindowDimBg] = {0, 0, 0, 0.5F};
}

}  // namespace

Gui::Gui(const Window& window, std::optional<Size> off_screen) : off_screen_(off_screen) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
  set_style();
  ImGui_ImplSDL2_InitForOpenGL(window.handle(), SDL_GL_GetCurrentContext());
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
}

// ImGui 1.86 sees only the state at each frame, so a frame takes at most one press or release,
// and what is typed ahead waits for the dialog that it is meant for.
Requests Gui::take_events() {
  Requests requests;
  quiet_frames_ = std::min(quiet_frames_ + 1, settling_frames + 1);
  if (quiet_frames_ > settling_frames) SDL_WaitEventTimeout(nullptr, blink_milliseconds);
  const bool is_held = is_settling_ && quiet_frames_ <= settling_frames;
  for (SDL_Event event; !is_held && SDL_PollEvent(&event) != 0;) {
    quiet_frames_ = 0;
    is_settling_ = false;
    ImGui_ImplSDL2_ProcessEvent(&event);
    if (event.type == SDL_QUIT) requests.quit = true;
    if (event.type == SDL_TEXTINPUT) break;
    if (event.type == SDL_MOUSEMOTION) {
      mouse_ = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
      // What a click finds under the mouse is what the frame before it found.
      SDL_Event next;
      if (SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_MOUSEBUTTONUP) == 1 &&
          next.type != SDL_MOUSEMOTION)
        break;
    }
    if (event.type == SDL_DROPFILE) {
      requests.dropped = event.drop.file;
      SDL_free(event.drop.file);
      break;
    }
    if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
      const int button = event.button.button;
      buttons_[button == SDL_BUTTON_LEFT    ? 0
               : button == SDL_BUTTON_RIGHT ? 1
                                            : 2] = event.type == SDL_MOUSEBUTTONDOWN;
      is_settling_ = event.type == SDL_MOUSEBUTTONUP;
      break;
    }
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
      modifiers_ = event.key.keysym.mod;
      if (event.type == SDL_KEYDOWN) requests.key = event.key.keysym.sym;
      // A letter comes as text too, and needs no frame of its own.
      const bool is_text = (modifiers_ & KMOD_CTRL) == 0 && event.key.keysym.sym > ' ' &&
                           event.key.keysym.sym <= '~';
      is_settling_ = !is_text && event.type == SDL_KEYUP;
      if (!is_text) break;
    }
  }
  requests.control = (modifiers_ & KMOD_CTRL) != 0 && (modifiers_ & KMOD_ALT) == 0;
  requests.shift = (modifiers_ & KMOD_SHIFT) != 0;
  return requests;
}

Requests Gui::start_frame() {
  Requests requests = off_screen_ ? Requests() : take_events();
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  ImGuiIO& io = ImGui::GetIO();
  io.MousePos = {mouse_[0], mouse_[1]};
  std::ranges::copy(buttons_, io.MouseDown);
  io.KeyCtrl = requests.control;
  io.KeyShift = requests.shift;
  if (off_screen_)
    io.DisplaySize = {static_cast<float>(off_screen_->width),
                      static_cast<float>(off_screen_->height)};
  io.FontGlobalScale = io.DisplaySize.y >= tall_window ? 2 : 1;
  ImGui::NewFrame();
  return requests;
}

void Gui::end_frame() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace sunbake::view
