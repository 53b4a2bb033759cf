#include "cli/view/stage.hpp"

#include <epoxy/gl.h>

#include <cmath>
#include <utility>
#include "text/errors.hpp"

namespace sunbake::view {

using runtime::Mode;

void Stage::open(const Scene& scene) {
  for (const auto& [file, function] : scene.functions) {
    try {
      renderer_.compile(function);
    } catch (const Error& error) {
      throw file_error(file, error.what());
    }
  }
  for (const ScenePlanet& planet : scene.planets) {
    const bool drawn = scene.parts.has(runtime::Part::planets) && !planet.object.texture.empty();
    if (drawn) textures_.get(planet.object.texture);
  }
  views_.clear();
  for (const Mode mode : {Mode::original, Mode::enhanced}) {
    views_.push_back({mode, runtime::Backdrop(textures_, {mode, scene.parts, scene.detail})});
  }
}

void Stage::skip(const Playback& playback, Size screen, const Showing& showing) {
  for (ModeView& view : views_) build(view, playback, screen, showing);
}

void Stage::draw(const Playback& playback, Size screen, const Showing& showing) {
  glViewport(0, 0, screen.width, screen.height);
  const auto divider = static_cast<int>(std::lround(showing.divider * screen.width));
  for (ModeView& view : views_) {
    const runtime::DrawList* list = build(view, playback, screen, showing);
    if (list == nullptr) continue;
    // Original comes first and fills the screen; enhanced then covers its own side.
    const int left = showing.split && view.mode == Mode::enhanced ? divider : 0;
    glEnable(GL_SCISSOR_TEST);
    glScissor(left, 0, screen.width - left, screen.height);
    renderer_.render(*list);
    glDisable(GL_SCISSOR_TEST);
  }
}

const runtime::DrawList* Stage::build(ModeView& view, const Playback& playback, Size screen,
                                      const Showing& showing) {
  const bool resumed = !std::exchange(view.saw_last_frame, showing.has(view.mode));
  if (!view.saw_last_frame) return nullptr;
  runtime::Frame frame = playback.frame(screen);
  if (showing.split) {
    // So that a flare which straddles the divider lines up.
    frame.view_scale = make_projection(frame.camera, screen, Mode::enhanced).scale;
  }
  if (resumed) {
    // Original mode's glow follows a frame late, and the last one that this mode saw is stale.
    frame.cut = true;
    view.backdrop.build(playback.world(), frame);
  }
  return &view.backdrop.build(playback.world(), frame);
}

}  // namespace sunbake::view
