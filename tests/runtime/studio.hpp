// A real OpenGL context with no display, and a world to draw in it.
#pragma once

#include "cli/view/window.hpp"
#include "runtime/fixtures.hpp"
#include "sunbake/runtime/renderer.hpp"

namespace sunbake::test {

struct Studio {
  explicit Studio(Textures with = plain_textures());

  /// A settled frame of these parts alone. It lasts until the next call.
  const DrawList& list(Mode mode, Parts parts);

  /// Through Renderer::render, into 8 bits.
  Grid<Rgba8> render(Mode mode, Parts parts, const RenderOptions& options = {});

  /// Through Renderer::draw, over an even grey in floating point, so that nothing is rounded.
  Image draw_over(float grey, const DrawList& drawn);

  view::Window window = view::Window::off_screen();
  Textures textures;
  Renderer renderer{textures};
  World world;
  Frame frame{.screen = {512, 384}};
  std::optional<Backdrop> backdrop;
};

/// A list of one textured rectangle that fills the screen, with uv from `from` to `to`.
DrawList textured_screen(Size size, std::string_view texture, Magnify magnify, Vec2 from = {0, 0},
                         Vec2 to = {1, 1});

/// Of red, green and blue, over all pixels.
Vec3 total_light(const Image& image);

/// The mean place of the light in one channel, in pixels.
Vec2 centroid(const Image& image, int channel);

}  // namespace sunbake::test
