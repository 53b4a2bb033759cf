#include "cli/view/canvas.hpp"

#include <epoxy/gl.h>

#include <algorithm>
#include "text/figures.hpp"

namespace sunbake::view {

Grid<Rgba8> read_pixels(Size size) {
  Grid<Rgba8> pixels(size);
  glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.values().data());
  for (int y = 0; y < size.height / 2; ++y) {
    std::ranges::swap_ranges(pixels.row(y), pixels.row(size.height - 1 - y));
  }
  return pixels;
}

Canvas::Canvas(Size size) : size_(size) {
  glGenRenderbuffers(1, &colour_);
  glBindRenderbuffer(GL_RENDERBUFFER, colour_);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, size.width, size.height);
  glGenFramebuffers(1, &framebuffer_);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour_);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw Error("the GPU has no room for " + size_text(size) + "; try a smaller --size");
  }
  glViewport(0, 0, size.width, size.height);
}

Canvas::~Canvas() {
  glDeleteFramebuffers(1, &framebuffer_);
  glDeleteRenderbuffers(1, &colour_);
}

}  // namespace sunbake::view
