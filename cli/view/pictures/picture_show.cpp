#include "cli/view/pictures/picture_show.hpp"

#include <epoxy/gl.h>

#include <algorithm>

#include "cli/view/overlay.hpp"

namespace sunbake::view {

using runtime::Vec2;

PictureShow::PictureShow(const Options& options, Gallery& gallery)
    : gallery_(gallery),
      sources_(gallery.sources(), runtime::Magnify::bilinear),
      bakes_(gallery.bakes(), runtime::Magnify::catmull_rom),
      sun_(options.sun.value_or(Vec2{0.4, 0.3})) {
  if (options.showing.mode == runtime::Mode::original) layout_ = Layout::source;
  if (options.bake_alone) layout_ = Layout::bake;
  if (options.showing.split) {
    layout_ = Layout::split;
    divider_ = std::clamp(sun_.x, 0.0, 1.0);
  }
}

void PictureShow::advance(const Input& input, double /*seconds*/) {
  const Vec2 pixels = (input.look + input.sun) * (1 / degrees_a_pixel);
  sun_ = {std::clamp(sun_.x + pixels.x / view_.width, -1.0, 2.0),
          std::clamp(sun_.y - pixels.y / view_.height, -1.0, 2.0)};
  zoom_ = std::clamp(zoom_ * std::pow(1.25, input.wheel), 1.0 / 16, 16.0);
  divider_ = std::clamp(divider_ + input.divider, 0.0, 1.0);
}

void PictureShow::obey(Command command) {
  if (command == Command::next) gallery_.next();
  if (command == Command::switch_mode) {
    layout_ = layout_ == Layout::bake ? Layout::source : Layout::bake;
  }
  if (command == Command::split) {
    layout_ = layout_ == Layout::side_by_side ? Layout::split : Layout::side_by_side;
    divider_ = std::clamp(sun_.x, 0.0, 1.0);
  }
}

void PictureShow::draw(Size screen) {
  const bool halves = layout_ == Layout::side_by_side;
  view_ = {halves ? (screen.width + 1) / 2 : screen.width, screen.height};
  const double first_share = divider().value_or(layout_ == Layout::source ? 1 : 0);
  const auto first_of_bake = static_cast<int>(std::lround(first_share * screen.width));
  if (first_of_bake > 0) draw_side(sources_, {0, 0, view_}, 0);
  if (first_of_bake < screen.width) {
    draw_side(bakes_, {halves ? first_of_bake : 0, 0, view_}, first_of_bake);
  }

  glViewport(0, 0, screen.width, screen.height);
  Overlay overlay(screen);
  const double line = overlay.line_height();
  const auto caption = [&](const std::string& text, double left) {
    overlay.text({left, screen.height - 1.5 * line}, text, runtime::Rgb::grey(0.7));
  };
  const auto& [source, bake] = gallery_.captions();
  if (layout_ != Layout::bake) caption(source, line);
  if (layout_ != Layout::source) caption(bake, screen.width - line - overlay.text_width(bake));
  bakes_.renderer().draw(overlay.list(), runtime::Layer::overlay);
}

std::string PictureShow::status() const {
  if (layout_ == Layout::source) return "source";
  if (layout_ == Layout::bake) return "bake";
  return layout_ == Layout::split ? "source | bake, split" : "source | bake";
}

std::optional<double> PictureShow::divider() const {
  if (layout_ == Layout::side_by_side) return 0.5;
  return layout_ == Layout::split ? std::optional(divider_) : std::nullopt;
}

void PictureShow::draw_side(SunView& side, const Rect& viewport, int left) {
  const Size view = viewport.size;
  const runtime::DrawList list = side.list(gallery_.flare(), {sun_, zoom_}, view);
  glViewport(viewport.x, viewport.y, view.width, view.height);
  glEnable(GL_SCISSOR_TEST);
  glScissor(left, 0, viewport.right() - left, view.height);
  side.renderer().render(list);
  glDisable(GL_SCISSOR_TEST);
}

}  // namespace sunbake::view
